#pragma once

#include "backend/interface.hpp"
#include "core/execution/error_sink.hpp"

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace refsycl::core {

class channel;
class task;
using task_ptr = std::shared_ptr<task>;
using task_list = std::vector<task_ptr>;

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
using step = std::variant<backend::launch, copy_step, fill_step>;

/// What a task does, and all that must live until it has done it.
struct work {
  /// A device task runs `steps` on this channel.
  std::shared_ptr<core::channel> channel;
  std::vector<step> steps;
  /// A host task runs this on a thread of the host pool.
  std::function<void()> host_action;
  std::vector<std::shared_ptr<const void>> resources;
};

/// What the event of a submitted command can tell.
struct command_record {
  sycl::backend backend;
  std::optional<std::uint64_t> submit_time; ///< Present if the queue profiles.
  std::vector<std::weak_ptr<task>> wait_list;
  /// The other queues to which the commands that this one depends on were submitted.
  std::vector<std::weak_ptr<error_sink>> upstream_errors;
  /// The task with the command's action, where this task only concludes it.
  task_ptr action;
  /// The program's own events, for which the event of `make_event` stands.
  std::vector<backend::event_ptr> adopted{};
};

/// A node of the dependency graph, and the state behind a `sycl::event`. A task with neither a
/// channel nor a host action is a hold: it stands for the host's use of something, until `release`.
class task {
public:
  enum class stage : std::uint8_t {
    held,    ///< Behind a dependency.
    started, ///< Given to its channel, or running on the host.
    complete,
  };

  task() = default;
  task(core::work what, std::shared_ptr<error_sink> errors)
      : errors(std::move(errors)), work_(std::move(what)) {}

  bool is_complete() const { return stage_.load(std::memory_order_acquire) == stage::complete; }

  /// The driver's event of the last step. Read it only after `wait_until_started`.
  const backend::event_ptr& driver_event() const { return last_event_; }

  const std::shared_ptr<error_sink> errors;
  /// Set before the task is added to the graph. Empty for the runtime's own tasks.
  std::optional<command_record> command;
  std::shared_ptr<void> monitor_state;

private:
  friend class scheduler;

  // The graph's mutex guards the rest, except while one thread starts or retires the task.
  core::work work_;
  std::atomic<stage> stage_{stage::held};
  std::size_t blockers_ = 0;
  std::vector<backend::event_ptr> driver_waits_;
  task_list after_start_, after_completion_;
  bool has_sleeper_ = false, watched_ = false;
  std::uint64_t position_ = 0; ///< In its channel.
  backend::event_ptr first_event_, last_event_;
  backend::timestamps host_times_;
};

} // namespace refsycl::core
