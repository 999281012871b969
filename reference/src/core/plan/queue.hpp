#pragma once

#include "base/process_mark.hpp"
#include "core/plan/command_group.hpp"

#include <deque>

namespace refsycl::core {

/// What the copies of one `sycl::queue` share. Its commands outlive it.
class queue {
public:
  /// `handler` may be empty: the context's then serves.
  queue(std::shared_ptr<core::channel> channel, const sycl::async_handler& handler,
        sycl::property_list properties);
  queue(const queue&) = delete;
  queue& operator=(const queue&) = delete;
  /// Delivers the errors so far, and waits for nothing.
  ~queue();

  /// The one way into the graph for a command. It never blocks, and if it throws nothing changed.
  task_ptr enqueue(command_group&& group);

  /// The commands that may not be complete, oldest first.
  task_list outstanding();

  const std::shared_ptr<core::channel> channel;
  const std::shared_ptr<error_sink> errors;
  const sycl::property_list properties;
  const bool in_order, profiling;

private:
  command_record describe(const task_list& dependencies) const;
  void remember(const task_ptr& command);

  process_mark made_;

  // Guarded by the graph's mutex.
  std::deque<task_ptr> outstanding_;
  std::size_t sweep_at_ = 0; ///< The length at which all of it is next searched for ended commands.
  task_ptr fence_;   ///< What every later command follows: the last barrier or in-order command.
  task_ptr sweeper_; ///< The last command that follows all before it, and so stands for them.
};

} // namespace refsycl::core
