#pragma once

#include "core/memory/storage.hpp"

namespace refsycl::core {

struct command_group;

/// Watches what the runtime does on a program's behalf. The checking mode is the one monitor, and a
/// program that is not linked with it has none.
class monitor {
public:
  virtual ~monitor() = default;

  /// The only platforms that the program is to see.
  virtual backend::discovery discover() = 0;

  /// The calling thread has just broken a rule. It may return.
  virtual void breach(sycl::detail::clause rule, const char* summary) = 0;

  /// `action` is about to be added for this group, whose work has moved into it.
  virtual void submitted(task& action, const command_group& group) = 0;
  virtual void added(task& next, const task_list& dependencies) = 0;
  /// This thread's calls of a channel, up to its `flush`, are the task's steps.
  virtual void issuing(task& next) = 0;

  virtual void host_task_begins(task& subject) = 0;
  virtual void host_task_ends() = 0;
  virtual void host_access_begins(task& hold, const requirement& need) = 0;
  virtual void releasing(task& hold) = 0;

  /// The calling thread is about to block on a task.
  virtual void waiting(task& awaited) = 0;
  /// The calling thread has learnt that a task is complete.
  virtual void synchronised(task& complete) = 0;
  /// False while a dependency on the task would still tell the monitor something.
  virtual bool may_forget(task& complete) = 0;

  virtual void allocated_usm(void* address) = 0;
  /// False if the call is a breach, and is to do nothing.
  virtual bool freeing_usm(void* address, const backend::context& owner) = 0;

  /// A buffer's memory on the host, in place of the default allocator's. Null if memory is short.
  virtual std::shared_ptr<void> allocate_host_copy(std::size_t bytes, std::size_t alignment) = 0;
  /// The runtime itself has written these bytes.
  virtual void initialised(void* address, std::size_t bytes) = 0;
};

/// Set before the program's code runs, if ever.
extern monitor* active_monitor;

} // namespace refsycl::core
