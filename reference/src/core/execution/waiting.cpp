#include "core/execution/waiting.hpp"

#include "core/execution/channel.hpp"
#include "core/execution/executor.hpp"
#include "core/observer.hpp"

#include <algorithm>
#include <ranges>

namespace refsycl::core {

using graph::stage;
using sycl::info::event_command_status;

class task_waiter {
public:
  /// What the program may take for the end of a task.
  /// @clause{command-objects-destroyed}
  static stage last_stage() { return executor::is_disposing() ? stage::complete : stage::disposed; }

  /// Returns the task's channel if it is in flight on one.
  static std::shared_ptr<channel> sleep_until(task& awaited, stage wanted) {
    agenda none;
    locked_graph graph{none};
    while (!awaited.has_reached(wanted)) {
      awaited.has_sleeper_.exchange(true);
      if (!awaited.has_reached(wanted)) graph.sleep();
    }
    return awaited.has_reached(stage::ended) ? nullptr : awaited.work_.channel;
  }

  // @clause{event-wait} @clause{queue-wait} @clause{model-wait-happens-before}
  // @clause{progress-host-delegates}
  static void reach(task& awaited, stage wanted) {
    if (awaited.has_reached(wanted)) return;
    if (const auto owner = sleep_until(awaited, stage::started)) {
      // One sleep covers all the tasks before this one.
      try {
        awaited.last_event_->wait();
      } catch (...) { // NOLINT(bugprone-empty-catch): the error is collected as it is retired
      }
      executor::retire_through(*owner, awaited.position_);
    }
    if (!awaited.has_reached(wanted)) sleep_until(awaited, wanted);
  }

  static void wait(task& awaited, stage wanted) {
    the_observer().waiting(awaited);
    reach(awaited, wanted);
    the_observer().synchronised(awaited);
  }

  // @clause{event-status-running} @clause{event-status-complete}
  static event_command_status status(task& subject) {
    // The dependents of a complete task may have been seen to end, so it must not seem to run on.
    // @clause{opencl-make-event} @clause{level-zero-make-event}
    if (subject.has_reached(stage::complete) ||
        (subject.command && !subject.command->adopted.empty() &&
         have_ended(subject.command->adopted)))
      reach(subject, last_stage());
    if (subject.has_reached(last_stage())) return event_command_status::complete;
    // @clause{event-status-submitted}
    if (!subject.has_reached(stage::started)) return event_command_status::submitted;
    // @clause{event-status-host-task}
    if (!subject.last_event_) return event_command_status::running;
    const auto reported = poll(*subject.last_event_);
    // @clause{command-objects-destroyed}
    if (reported == event_command_status::complete) reach(subject, last_stage());
    return reported;
  }

  // @clause{event-profiling-blocks}
  // @clause{event-profiling-order} @clause{event-profiling-early}
  static backend::timestamps times(task& subject) {
    reach(subject, stage::complete);
    return subject.measured_times();
  }

  // @clause{event-profiling-blocks} @clause{event-profiling-early}
  // @clause{event-profiling-order}
  static std::uint64_t start_time(task& subject) {
    sleep_until(subject, stage::started);
    return subject.last_event_ ? times(subject).start : subject.host_times_.start;
  }
};

void wait(const task_ptr& awaited) { task_waiter::wait(*awaited, task_waiter::last_stage()); }

// The latest task is likely to end last, so that waiting for it first takes a single sleep.
void wait(const task_list& awaited) {
  for (const task_ptr& next : std::views::reverse(awaited)) wait(next);
}

void wait_for_results(const task_list& awaited) {
  for (const task_ptr& next : std::views::reverse(awaited))
    task_waiter::wait(*next, stage::complete);
}

void require_success(const task_list& needs) {
  wait_for_results(needs);
  for (const task_ptr& needed : needs)
    if (needed->failure()) std::rethrow_exception(needed->failure());
}

void wait_until_started(const task_ptr& awaited) {
  task_waiter::sleep_until(*awaited, stage::started);
}

event_command_status status(const task_ptr& subject) {
  const auto reached = task_waiter::status(*subject);
  if (reached == event_command_status::complete) the_observer().synchronised(*subject);
  return reached;
}

bool have_ended(backend::wait_list events) {
  return std::ranges::all_of(events, [](const backend::event_ptr& next) { return is_over(*next); });
}

backend::timestamps times(const task_ptr& subject) { return task_waiter::times(*subject); }

std::uint64_t start_time(const task_ptr& subject) { return task_waiter::start_time(*subject); }

} // namespace refsycl::core
