#include "core/plan/mutex_guard.hpp"

#include "core/execution/waiting.hpp"
#include "core/trace/hooks.hpp"

#include <set>

namespace refsycl::core {
namespace {

constexpr trace::user mutex_user{.name = "use_mutex"};

/// The hold that the command needs. It fails if the task that was to take the mutexes never ran.
class locking {
public:
  explicit locking(task_ptr hold) : hold_(std::move(hold)) {}
  locking(const locking&) = delete;
  locking& operator=(const locking&) = delete;
  ~locking() {
    if (hold_)
      release(hold_, std::make_exception_ptr(sycl::exception{
                         sycl::errc::runtime, "the mutex of the command's buffer was not locked"}));
  }

  void succeed() { release(std::exchange(hold_, nullptr)); }

private:
  task_ptr hold_;
};

} // namespace

// The program may change its memory whenever it has the mutex, so each locking counts as a write on
// the host.
mutex_guard::mutex_guard(const std::vector<requirement>& requirements) {
  for (const auto& need : requirements)
    if (need.storage->source().mutex != nullptr) {
      need.storage->host_memory();
      guarded_.push_back({need.storage, need.offset, need.bytes, true});
    }
}

void mutex_guard::lock_after(graph_edit& edit, prerequisites& before) {
  if (guarded_.empty()) return;
  before_lock_.dependencies = before.dependencies;
  locked_ = std::make_shared<task>();
  for (const auto& need : guarded_) {
    need.storage->gather_conflicts(edit, need, before_lock_.dependencies);
    need.storage->gather_copies(edit, need, nullptr, before_lock_, mutex_user);
  }
  for (const auto& need : guarded_) need.storage->record(edit, need, locked_);
  before.dependencies.push_back(locked_);
  before.needs.push_back(locked_);
}

task_ptr mutex_guard::unlock_after(graph_edit& edit, const task_ptr& command,
                                   const std::shared_ptr<error_sink>& errors) {
  if (guarded_.empty()) return nullptr;
  prerequisites before_unlock{{command}, {}};
  std::set<std::mutex*> mutexes; // In one order for all commands, which rules out deadlock.
  for (const auto& need : guarded_) {
    // @clause{buffer-use-mutex-current} @clause{image-use-mutex}
    need.storage->gather_copies(edit, need, nullptr, before_unlock, mutex_user);
    mutexes.insert(need.storage->source().mutex);
  }
  // @clause{buffer-use-mutex} @clause{buffer-use-mutex-whole-command} @clause{image-use-mutex-held}
  // @clause{image-use-mutex-whole-command}
  const auto hold_mutexes = [mutexes, before_unlock, locked = std::make_shared<locking>(locked_)] {
    std::vector<std::unique_lock<std::mutex>> locks;
    locks.reserve(mutexes.size());
    for (std::mutex* next : mutexes) locks.emplace_back(*next);
    locked->succeed();
    wait_for_results(before_unlock.dependencies);
    require_success(before_unlock.needs);
  };
  auto holder = std::make_shared<task>(work{.host_action = hold_mutexes}, errors);
  for (const auto& need : guarded_) need.storage->record(edit, need, holder);
  if (trace::is_on()) trace::describe_helper(*holder, mutex_user.name);
  edit.add(holder, before_lock_.dependencies);
  return holder;
}

} // namespace refsycl::core
