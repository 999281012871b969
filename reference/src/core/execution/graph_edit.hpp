#pragma once

// How tasks enter the graph. There is no scheduler thread: whichever thread removes a task's last
// obstacle starts it.

#include "core/execution/task.hpp"
#include "graph/task_graph.hpp"

#include <mutex>

namespace refsycl::core {

/// What a thread has to attend to once it has let go of the graph's mutex.
struct agenda : graph::actions<task> {
  /// Objects of the program's, whose destructors may call the runtime.
  std::vector<std::shared_ptr<const void>> garbage;
};

/// Holds the graph's mutex, and feeds the graph events, whose actions go on an agenda.
class locked_graph : public graph::task_graph<task> {
public:
  explicit locked_graph(agenda& todo);
  locked_graph(const locked_graph&) = delete;
  locked_graph& operator=(const locked_graph&) = delete;
  ~locked_graph();

  /// Has each thread that sleeps look at its task again.
  void wake_sleepers();

  /// Lets go of the mutex until `wake_sleepers` is called.
  void sleep();

private:
  std::unique_lock<std::mutex> lock_;
};

/// Exclusive access to the graph, and to the state from which dependencies are worked out: that of
/// buffers and queues. Tasks that became ready are started as it ends. It must not block.
class graph_edit {
public:
  graph_edit() { graph_.emplace(agenda_); }
  graph_edit(const graph_edit&) = delete;
  graph_edit& operator=(const graph_edit&) = delete;
  ~graph_edit();

  /// Runs a device task or a host task after `dependencies` and `needs`. If one of the latter
  /// fails, so does the task.
  void add(const task_ptr& next, const task_list& dependencies, const task_list& needs = {});

  /// Has a task retired soon after it ends, though nobody may ever wait for it.
  void watch(const task_ptr& unattended) { graph_->unattended(unattended); }

  /// Destroys an object of the program's, which may call the runtime: at once, or after this thread
  /// has let go of the graph's mutex.
  static void dispose(std::shared_ptr<const void> object);

private:
  agenda agenda_;
  std::optional<locked_graph> graph_;
};

/// Completes a hold. The tasks that need it fail if there is a `failure`.
void release(const task_ptr& hold, const std::exception_ptr& failure = nullptr);

/// Whether nothing need depend on the task, or wait for it, any more.
bool may_forget(const task_ptr& subject);

/// Drops the tasks at the back that may be forgotten. One that is still running ends the search.
void forget_latest(task_list& tasks);

/// Appends a task. It drops those that may be forgotten from the back, and from all of the list
/// whenever that would have to grow.
void append_pruning(task_list& tasks, task_ptr next);

} // namespace refsycl::core
