#pragma once

#include "core/execution/task.hpp"
#include "core/system/context.hpp"

#include <deque>

namespace refsycl::core {

/// A driver's in-order queue, with the tasks that it was given and that nobody has retired yet.
class channel {
public:
  static std::shared_ptr<channel> open(std::shared_ptr<core::context> owner, core::device& target,
                                       bool profiling);
  static std::shared_ptr<channel> open(std::shared_ptr<core::context> owner, core::device& target,
                                       std::unique_ptr<backend::channel> driver);
  /// Every channel of the process.
  static std::vector<std::shared_ptr<channel>> all();

  channel(std::shared_ptr<core::context> owner, core::device& target,
          std::unique_ptr<backend::channel> driver);
  channel(const channel&) = delete;
  channel& operator=(const channel&) = delete;
  ~channel();

  backend::channel& driver() const { return *driver_; }

  const std::shared_ptr<core::context> context;
  core::device& device;

private:
  friend class scheduler;

  std::unique_ptr<backend::channel> driver_;
  std::mutex mutex_;
  std::deque<task_ptr> in_flight_;
  std::uint64_t given_ = 0;         ///< The position of the latest task; the first is 1.
  std::uint64_t watched_until_ = 0; ///< A watcher retires the tasks up to this position.
  bool has_watcher_ = false;
};

} // namespace refsycl::core
