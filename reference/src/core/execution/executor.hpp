#pragma once

#include "core/execution/graph_edit.hpp"

namespace refsycl::core {

/// Carries out the graph's actions on the calling thread, and tells the graph what came of them.
/// An error on the way fails the task. No function holds a channel's mutex and the graph's
/// together, and the program's code runs with neither.
class executor {
public:
  /// Works until the agenda is empty. The program's objects are destroyed last.
  static void run(agenda& todo) noexcept;

  /// Ends a task that is on no channel.
  static void finish(const task_ptr& subject, const std::exception_ptr& failure);

  /// Waits for the channel's tasks up to a position, and completes them.
  static void retire_through(channel& owner, std::uint64_t position);

  /// Whether this thread is destroying what a task kept alive.
  static bool is_disposing();

  /// Blocks until every task that can run has run. Only the thread that ends the process calls it.
  static void drain();

private:
  using launch = agenda::launch;

  static void start(const launch& next, agenda& todo);
  static void run_on_host(const task_ptr& subject);
  static void set_apart_if_awaited(task& latest);
  static void start_on_channel(const launch& next, agenda& todo);
  static void issue(task& subject, backend::channel& driver, backend::wait_list waits,
                    bool is_cancelled);
  static void abandon(const task_ptr& refused, channel& owner,
                      std::vector<backend::event_ptr> waits);
  static void watch(task& subject);
  /// Waits for a task that was taken out of its channel, and gives its failure.
  static std::exception_ptr collect(task& subject);
  static void retire(task_ptr subject, agenda& todo);
  static void end(const task_ptr& subject, const std::exception_ptr& failure, agenda& todo);
  static void tell_ended(task_ptr subject, const std::exception_ptr& failure, locked_graph& graph,
                         const agenda& todo);
  static void dispose(task& subject, agenda& todo);
  static std::exception_ptr attempt(task& subject, const auto& action);
  static void report(task& subject, const std::exception_ptr& error);
  static void announce(task& subject, locked_graph& graph);
};

} // namespace refsycl::core
