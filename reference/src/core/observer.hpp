#pragma once

#include "core/execution/task.hpp"

namespace refsycl::core {

class buffer;
struct command_group;
struct requirement;
class storage;

/// Hears what the runtime does on a program's behalf, and changes none of it. This one does
/// nothing. The checking mode has one that does: see monitor.hpp.
class observer {
public:
  /// The calling thread has just broken a rule. It may return.
  virtual void breach(sycl::detail::clause /*rule*/, const char* /*summary*/) {}

  /// `action` is about to be added for this group, whose work has moved into it.
  virtual void submitted(task& /*action*/, const command_group& /*group*/) {}
  virtual void added(task& /*next*/, const task_list& /*dependencies*/) {}
  /// This thread's calls of a channel, up to its `flush`, are the task's steps.
  virtual void issuing(task& /*next*/) {}

  virtual void host_task_begins(task& /*subject*/) {}
  virtual void host_task_ends() {}
  virtual void host_access_begins(task& /*hold*/, const requirement& /*need*/) {}
  virtual void releasing(task& /*hold*/) {}
  /// Between these two, this thread destroys what a complete task has kept alive.
  virtual void disposal_begins() {}
  virtual void disposal_ends() {}

  /// The calling thread is about to block on a task.
  virtual void waiting(task& /*awaited*/) {}
  /// The calling thread has learnt that a task is complete.
  virtual void synchronised(task& /*complete*/) {}

  virtual void allocated_usm(void* /*address*/) {}
  /// Device memory for the contents of a buffer.
  virtual void allocated_for_buffer(void* /*address*/) {}
  /// The runtime itself has written these bytes.
  virtual void initialised(void* /*address*/, std::size_t /*bytes*/) {}

  /// A fill is to write at an address, which is for the queue's device to reach.
  virtual void fill_target(const void* /*address*/) {}
  /// The group is a `prefetch` or a `mem_advise` of these bytes.
  virtual void hinted(const command_group& /*group*/, const void* /*address*/,
                      std::size_t /*bytes*/) {}
  /// A copy to or from an accessor has this address, which is to be of host memory, at its other
  /// end.
  virtual void host_operand(const void* /*address*/) {}

  virtual void buffer_made(storage& /*contents*/) {}
  /// From the first such event on, the runtime may write to memory that the program lent.
  virtual void buffer_takes_over(storage& /*contents*/) {}
  /// The buffer is about to copy its contents to the destination of `set_final_data`.
  virtual void writing_final_data(const buffer& /*subject*/) {}
  /// The buffer is being destroyed, and its write-back, if any, is over.
  virtual void buffer_ends(const buffer& /*subject*/) {}

protected:
  ~observer() = default;
};

observer& the_observer();

} // namespace refsycl::core
