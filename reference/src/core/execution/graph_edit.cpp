#include "core/execution/graph_edit.hpp"

#include "core/execution/executor.hpp"
#include "core/observer.hpp"
#include "core/policy.hpp"
#include "core/trace/hooks.hpp"

#include <condition_variable>

namespace refsycl::core {
namespace {

struct shared_state {
  std::mutex mutex;
  std::condition_variable changed;
};

shared_state& shared() {
  static auto* const instance = new shared_state;
  return *instance;
}

/// Set while this thread holds the mutex.
constinit thread_local agenda* open_agenda = nullptr;

} // namespace

// @clause{runtime-thread-safe}
locked_graph::locked_graph(agenda& todo) : task_graph(todo), lock_(shared().mutex) {
  // @clause{queue-release}
  open_agenda = &todo;
}

locked_graph::~locked_graph() { open_agenda = nullptr; }

void locked_graph::wake_sleepers() { shared().changed.notify_all(); }

void locked_graph::sleep() { shared().changed.wait(lock_); }

graph_edit::~graph_edit() {
  graph_.reset();
  executor::run(agenda_);
}

void graph_edit::add(const task_ptr& next, const task_list& dependencies, const task_list& needs) {
  the_observer().added(*next, dependencies);
  if (trace::is_on()) trace::added(*next, dependencies, needs);
  graph_->added(next, dependencies, needs);
}

void graph_edit::dispose(std::shared_ptr<const void> object) {
  if (open_agenda != nullptr) open_agenda->garbage.push_back(std::move(object));
}

void release(const task_ptr& hold, const std::exception_ptr& failure) {
  the_observer().releasing(*hold);
  executor::finish(hold, failure);
}

bool may_forget(const task_ptr& subject) {
  return subject->has_reached(graph::stage::disposed) && the_policy().may_forget(*subject);
}

void forget_latest(task_list& tasks) {
  while (!tasks.empty() && may_forget(tasks.back())) tasks.pop_back();
}

void append_pruning(task_list& tasks, task_ptr next) {
  forget_latest(tasks);
  if (tasks.size() == tasks.capacity()) {
    tasks.erase_if(may_forget);
    tasks.reserve(2 * tasks.size());
  }
  tasks.push_back(std::move(next));
}

} // namespace refsycl::core
