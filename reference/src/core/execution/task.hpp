#pragma once

#include "backend/interface.hpp"
#include "core/execution/error_sink.hpp"
#include "graph/node.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace refsycl::trace {
struct entry;
}

namespace refsycl::core {

class channel;
class task;
using task_ptr = std::shared_ptr<task>;
using task_list = graph::short_list<task_ptr>;

struct copy_step {
  void* to;
  const void* from;
  std::size_t bytes;
};

struct fill_step {
  void* to;
  std::span<const std::byte> pattern;
  std::size_t bytes;
};

/// One call of a channel.
using step = std::variant<backend::launch, copy_step, backend::strided_copy, fill_step,
                          backend::memory_hint>;

/// What a task does, and all that must live until it has done it.
struct work {
  /// A device task runs `steps` on this channel. First, so that it outlives the resources.
  std::shared_ptr<core::channel> channel{};
  std::vector<step> steps{}; ///< No short list: a step is large, and an ended task may last long.
  /// A host task runs this on a thread of the host pool.
  std::function<void()> host_action{};
  graph::short_list<std::shared_ptr<const void>> resources{};
  /// Called after the steps have ended. Each throws if it finds that they went wrong.
  std::vector<std::function<void()>> verdicts{};
};

/// What the event of a submitted command can tell.
struct command_record {
  sycl::backend backend;
  std::optional<std::uint64_t> submit_time; ///< Present if the queue profiles.
  graph::short_list<std::weak_ptr<task>> wait_list;
  /// The other queues to which the commands that this one depends on were submitted.
  std::vector<std::weak_ptr<error_sink>> upstream_errors;
  /// The task with the command's action, where this task only concludes it.
  task_ptr action;
  /// The program's own events, for which the event of `make_event` stands.
  std::vector<backend::event_ptr> adopted{};
};

/// A node of the dependency graph, and the state behind a `sycl::event`. A task with neither a
/// channel nor a host action is a hold: it stands for the host's use of something, until `release`.
class task : public graph::node<task> {
public:
  task() = default;
  /// With no `errors`, a failure is for the tasks that need this one to report.
  task(core::work&& what, std::shared_ptr<error_sink> errors);

  /// Whether a complete task never ran, since one that it needed had failed.
  bool was_cancelled() const { return was_cancelled_; }

  /// A copy of the runtime's own, which keeps `owner` alive and has no `errors`.
  static task_ptr transfer(std::shared_ptr<channel> carrier, copy_step copy,
                           std::shared_ptr<const void> owner = {});

  bool is_complete() const { return has_reached(graph::stage::complete); }

  /// Read it only before the task is added to the graph.
  const core::work& planned() const { return work_; }

  /// The driver's event of the last step. Read it only after `wait_until_started`.
  const backend::event_ptr& driver_event() const { return last_event_; }

  /// When a task that has ended ran, on the host or on a timed channel. Zeros if it never did.
  backend::timestamps measured_times() const;

  /// Whether the driver took every step. Read it only once the task is complete.
  bool was_issued() const { return was_issued_; }

  /// What an event holds of a command that nothing else names.
  static task_ptr for_event(task_ptr command);
  /// The task of any event, for a command that is to follow it.
  static task_ptr as_dependency(const task_ptr& of_event);
  /// Whether something may wait for it, and not for the later tasks of its channel.
  bool may_be_awaited_alone() const { return is_named_ || has_event_; }

  const std::shared_ptr<error_sink> errors;
  /// Set before the task is added to the graph. Empty for the runtime's own tasks.
  std::optional<command_record> command;
  std::shared_ptr<void> observer_state;
  trace::entry* trace_entry = nullptr; ///< Null unless the timeline has the task.

private:
  friend class executor;
  friend class channel;
  friend class task_waiter;

  // One thread at a time starts, retires or disposes of the task, and owns these meanwhile.
  core::work work_;
  std::uint64_t position_ = 0;     ///< In its channel.
  backend::event_ptr first_event_; ///< Null if it is the last too.
  backend::event_ptr last_event_;
  backend::timestamps host_times_;
  std::exception_ptr refusal_; ///< The first error in giving it to its channel.
  bool was_issued_ = false, was_cancelled_ = false, has_reported_ = false;

  /// Set under the graph's mutex. Both sides exchange it, so a disposal needs no lock to learn that
  /// nobody sleeps: whoever comes later sees the disposal.
  std::atomic<bool> has_sleeper_ = false;

  struct event_hold;
  std::atomic<bool> is_named_ = true, has_event_ = false;
};

} // namespace refsycl::core
