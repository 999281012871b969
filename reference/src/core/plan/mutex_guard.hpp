#pragma once

#include "core/memory/storage.hpp"

namespace refsycl::core {

/// Brackets a command with the mutexes of its `use_mutex` buffers: one host task locks them, lets
/// the command run, and unlocks them once the results are in the program's memory. A mutex belongs
/// to the thread that locked it, so that task lasts for all this time. With no such buffer the
/// guard does nothing.
class mutex_guard {
public:
  explicit mutex_guard(const std::vector<requirement>& requirements);

  /// Has the mutexes locked after `dependencies`, and adds the moment at which they are to those.
  void lock_after(graph_edit& edit, prerequisites& before);

  /// Returns the task that is complete once `command` is, and the mutexes are unlocked, or null if
  /// there are none.
  task_ptr unlock_after(graph_edit& edit, const task_ptr& command,
                        const std::shared_ptr<error_sink>& errors);

private:
  std::vector<requirement> guarded_;
  prerequisites before_lock_;
  task_ptr locked_;
};

} // namespace refsycl::core
