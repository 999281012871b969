#pragma once

// The order of tasks, as a state machine: events go in and actions come out. It has no thread,
// lock, clock or driver. The caller feeds it one event at a time, and carries out the actions.

#include "graph/node.hpp"

#include <span>
#include <utility>

namespace refsycl::graph {

template <class Task>
struct actions {
  using list = short_list<std::shared_ptr<Task>>;

  struct launch {
    std::shared_ptr<Task> task;
    /// Started tasks on other channels of its context, for which the driver is to wait.
    list after;
    /// A task that it needs has failed. It keeps its place in the order, and does nothing.
    bool is_cancelled;
  };

  short_list<launch> start; ///< Report `ended` for each, and before that `started` if it does.
  list watch;               ///< Report `ended` for each, even if nobody waits for it.
  list dispose;             ///< Destroy what each kept alive, then report `disposed`.
};

/// The events. Each appends to the actions that the object was made with.
template <class Task>
class task_graph {
public:
  using task_ptr = std::shared_ptr<Task>;
  using tasks = std::span<const task_ptr>;

  explicit task_graph(actions<Task>& todo) : todo_(todo) {}

  /// A task is to follow `dependencies` and `needs`, and to fail if one of the latter does. A task
  /// that is never added stands for something outside the graph, until it has `ended`.
  /// @clause{model-command-starts} @clause{model-out-of-order}
  void added(const task_ptr& next, tasks dependencies, tasks needs = {}) {
    for (const task_ptr& earlier : dependencies) follow(earlier, next);
    for (const task_ptr& earlier : needs) follow(earlier, next);
    // @clause{backend-failed-transfer}
    next->needs_.append(needs.begin(), needs.end());
    if (next->blockers_ == 0) launch(next);
  }

  /// Its channel has it. This may arrive after `ended`, and then changes nothing.
  void started(const task_ptr& subject) {
    if (subject->has_reached(stage::started)) return;
    advance(*subject, stage::started);
    for (task_ptr& next : subject->after_start_.take()) {
      leave_to_driver(subject, *next);
      if (--next->blockers_ == 0) launch(std::move(next));
    }
    if (subject->is_watched_) todo_.watch.push_back(subject);
  }

  /// It comes before the task's `started` or `ended`. The first cause is kept.
  static void failed(Task& subject, const std::exception_ptr& cause) {
    if (cause && !subject.failure_) subject.failure_ = cause;
  }

  void ended(task_ptr subject) {
    for (const task_ptr& needed : subject->needs_)
      if (!needed->has_reached(stage::complete)) hold_until_complete(needed, subject);
    if (subject->blockers_ != 0) return advance(*subject, stage::ended);

    // The list of disposals serves as the work list, so that a chain of any length takes no stack.
    std::size_t next = todo_.dispose.size();
    todo_.dispose.push_back(std::move(subject));
    for (; next < todo_.dispose.size(); ++next) complete(*todo_.dispose[next]);
  }

  /// It touches a complete task alone, so it may overlap other events.
  static void disposed(Task& subject) {
    subject.needs_.clear();
    advance(subject, stage::disposed);
  }

  /// Nobody may ever wait for the task, and yet it is to complete.
  void unattended(const task_ptr& subject) {
    if (subject->site_.channel == nullptr || subject->has_reached(stage::ended)) return;
    if (!std::exchange(subject->is_watched_, true) && subject->has_reached(stage::started))
      todo_.watch.push_back(subject);
  }

private:
  static void advance(Task& subject, stage next) {
    subject.stage_.store(next, std::memory_order_release);
  }

  // @clause{handler-depends-on-any-context} @clause{consistency-between-devices}
  void follow(const task_ptr& earlier, const task_ptr& next) {
    if (earlier->has_reached(stage::complete)) return;
    const bool driver_can_wait = next->site_.context != nullptr &&
                                 next->site_.context == earlier->site_.context &&
                                 !earlier->has_reached(stage::ended);
    if (!driver_can_wait) return hold_until_complete(earlier, next);
    if (earlier->has_reached(stage::started)) return leave_to_driver(earlier, *next);
    ++next->blockers_;
    earlier->after_start_.push_back(next);
  }

  // @clause{progress-host-delegates}
  void hold_until_complete(const task_ptr& earlier, const task_ptr& next) {
    // @clause{model-command-starts}
    ++next->blockers_;
    earlier->after_completion_.push_back(next);
    unattended(earlier);
  }

  /// A channel keeps its own order.
  static void leave_to_driver(const task_ptr& earlier, Task& next) {
    if (earlier->site_.channel != next.site_.channel) next.driver_waits_.push_back(earlier);
  }

  static void inherit_failure(Task& subject) {
    for (const task_ptr& needed : subject.needs_) failed(subject, needed->failure_);
  }

  void launch(task_ptr next) {
    Task& subject = *next;
    inherit_failure(subject);
    todo_.start.push_back(
        {std::move(next), subject.driver_waits_.take(), subject.failure_ != nullptr});
  }

  void complete(Task& done) {
    inherit_failure(done);
    advance(done, stage::complete);
    if (done.after_start_.empty() && done.after_completion_.empty()) return;
    for (auto* waiting : {&done.after_start_, &done.after_completion_})
      for (task_ptr& next : waiting->take()) {
        if (--next->blockers_ != 0) continue;
        if (next->has_reached(stage::ended))
          todo_.dispose.push_back(std::move(next));
        else
          launch(std::move(next));
      }
  }

  actions<Task>& todo_;
};

} // namespace refsycl::graph
