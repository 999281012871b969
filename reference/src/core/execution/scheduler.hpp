#pragma once

// Orders tasks. There is no scheduler thread: whichever thread removes a task's last obstacle
// starts it. A dependency that is complete, or earlier on the same channel, is dropped; one in the
// same context goes to the driver; any other holds the task back behind a counter.

#include "core/execution/task.hpp"

#include <mutex>

namespace refsycl::core {

/// Tasks that a thread has to attend to once it has let go of the graph's mutex.
struct agenda {
  task_list to_start, to_watch;
};

/// Exclusive access to the graph, and to the state from which dependencies are worked out: that of
/// buffers and queues. Tasks that became ready are started as it ends. It must not block.
class graph_edit {
public:
  graph_edit();
  graph_edit(const graph_edit&) = delete;
  graph_edit& operator=(const graph_edit&) = delete;
  ~graph_edit();

  /// Runs a device task or a host task after `dependencies`.
  void add(const task_ptr& next, const task_list& dependencies);

  /// Has a task retired soon after it ends, though nobody may ever wait for it.
  void watch(const task_ptr& unattended);

  /// Destroys an object of the program's, which may call the runtime: at once, or after the edit
  /// that this thread is in.
  static void dispose(std::shared_ptr<const void> object);

private:
  std::unique_lock<std::mutex> lock_;
  agenda agenda_;
  std::vector<std::shared_ptr<const void>> disposed_;
};

/// Completes a hold.
void release(const task_ptr& hold);

/// Blocks until the task is complete. Its errors are then in its sink, and its resources are free.
void wait(const task_ptr& awaited);
void wait(const task_list& awaited);

/// Blocks until the task has been given to its channel, or has begun on the host.
void wait_until_started(const task_ptr& awaited);

/// Never waits for a device.
sycl::info::event_command_status status(const task_ptr& subject);

/// Whether each of the events is complete or has failed.
bool have_ended(backend::wait_list events);

/// Waits for the task, and gives the times at which it began and ended.
backend::timestamps times(const task_ptr& subject);

/// The first of those times. It waits only until a host task has begun.
std::uint64_t start_time(const task_ptr& subject);

/// Blocks until every task that can run has run.
void drain();

/// Whether nothing need depend on the task any more.
bool may_forget(const task_ptr& subject);

/// Appends a task, and drops those that may be forgotten whenever the list would have to grow.
void append_pruning(task_list& tasks, task_ptr next);

} // namespace refsycl::core
