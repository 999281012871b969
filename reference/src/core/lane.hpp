#pragma once

#include "core/context.hpp"
#include "core/task.hpp"

#include <deque>

namespace refsycl::core {

/// A driver's in-order queue, with the tasks that it was given and that nobody has retired yet.
class lane {
public:
  static std::shared_ptr<lane> open(std::shared_ptr<core::context> owner, core::device& target,
                                    bool profiling);
  static std::shared_ptr<lane> open(std::shared_ptr<core::context> owner, core::device& target,
                                    std::unique_ptr<backend::lane> driver);
  /// Every lane of the process.
  static std::vector<std::shared_ptr<lane>> all();

  lane(std::shared_ptr<core::context> owner, core::device& target,
       std::unique_ptr<backend::lane> driver);
  lane(const lane&) = delete;
  lane& operator=(const lane&) = delete;
  ~lane();

  backend::lane& driver() const { return *driver_; }

  const std::shared_ptr<core::context> context;
  core::device& device;

private:
  friend class scheduler;

  std::unique_ptr<backend::lane> driver_;
  std::mutex mutex_;
  std::deque<task_ptr> in_flight_;
  std::uint64_t given_ = 0;         ///< The position of the latest task; the first is 1.
  std::uint64_t watched_until_ = 0; ///< A watcher retires the tasks up to this position.
  bool has_watcher_ = false;
};

} // namespace refsycl::core
