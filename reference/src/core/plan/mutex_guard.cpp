#include "core/plan/mutex_guard.hpp"

#include <set>

namespace refsycl::core {

// The program may change its memory whenever it has the mutex, so each locking counts as a write on
// the host.
mutex_guard::mutex_guard(const std::vector<requirement>& requirements) {
  for (const auto& need : requirements)
    if (need.storage->source().mutex != nullptr) {
      need.storage->host_memory();
      guarded_.push_back({need.storage, need.offset, need.bytes, true});
    }
}

void mutex_guard::lock_after(graph_edit& edit, task_list& dependencies,
                             const std::shared_ptr<error_sink>& errors) {
  if (guarded_.empty()) return;
  before_lock_ = dependencies;
  locked_ = std::make_shared<task>();
  for (const auto& need : guarded_) {
    need.storage->gather_conflicts(edit, need, before_lock_);
    need.storage->gather_copies(edit, need, nullptr, errors, before_lock_);
  }
  for (const auto& need : guarded_) need.storage->record(edit, need, locked_);
  dependencies.push_back(locked_);
}

task_ptr mutex_guard::unlock_after(graph_edit& edit, const task_ptr& command,
                                   const std::shared_ptr<error_sink>& errors) {
  if (guarded_.empty()) return command;
  task_list before_unlock{command};
  std::set<std::mutex*> mutexes; // In one order for all commands, which rules out deadlock.
  for (const auto& need : guarded_) {
    need.storage->gather_copies(edit, need, nullptr, errors, before_unlock);
    mutexes.insert(need.storage->source().mutex);
  }
  const auto hold_mutexes = [mutexes, before_unlock, locked = locked_] {
    for (std::mutex* next : mutexes) next->lock();
    release(locked);
    wait(before_unlock);
    for (std::mutex* next : mutexes) next->unlock();
  };
  auto holder = std::make_shared<task>(work{{}, {}, hold_mutexes, {}}, errors);
  for (const auto& need : guarded_) need.storage->record(edit, need, holder);
  edit.add(holder, before_lock_);
  return holder;
}

} // namespace refsycl::core
