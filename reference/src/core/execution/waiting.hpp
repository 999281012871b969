#pragma once

// Waiting for tasks, and asking after them. A thread that waits retires what has ended.

#include "core/execution/task.hpp"

namespace refsycl::core {

/// Blocks until the task is complete. Its errors are then in its sink, and what it kept alive has
/// been destroyed, unless the caller is itself a destructor of such an object.
void wait(const task_ptr& awaited);
void wait(const task_list& awaited);

/// Blocks until the tasks' results are there. It does not wait for the program's destructors, which
/// may be waiting for the caller.
void wait_for_results(const task_list& awaited);

/// Waits for the results of tasks that are needed, and throws the first of their failures.
void require_success(const task_list& needs);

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

} // namespace refsycl::core
