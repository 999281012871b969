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

  /// The last task in flight, or null.
  task_ptr latest();

  /// Keeps an object until the tasks that are in flight now have ended.
  void keep_while_busy(std::shared_ptr<const void> object);

  const std::shared_ptr<core::context> context;
  core::device& device;
  bool is_timed = false; ///< Whether its events have times. Set before it is shared.
  std::string_view trace_track;

private:
  friend class executor;

  /// Whoever takes a task out of its channel retires it.
  task_ptr take_first_if(const auto& condition) {
    const std::scoped_lock lock{mutex_};
    return take_first_under_lock(condition);
  }

  task_ptr take_first_under_lock(const auto& condition) {
    if (in_flight_.empty() || !condition(*in_flight_.front())) return nullptr;
    auto first = std::move(in_flight_.front());
    in_flight_.pop_front();
    return first;
  }

  std::unique_ptr<backend::channel> driver_;
  std::mutex mutex_;
  std::deque<task_ptr> in_flight_;
  std::uint64_t given_ = 0;         ///< The position of the latest task; the first is 1.
  std::uint64_t watched_until_ = 0; ///< A watcher retires the tasks up to this position.
  bool has_watcher_ = false;
};

/// An event that reports a failure counts as complete: retiring its task collects the error.
sycl::info::event_command_status poll(backend::event& event) noexcept;

inline bool is_over(backend::event& event) noexcept {
  return poll(event) == sycl::info::event_command_status::complete;
}

} // namespace refsycl::core
