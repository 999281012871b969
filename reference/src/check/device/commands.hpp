#pragma once

// The checker's own copy of the dependency graph, and the thread that runs the device's commands.
// Commands run only once something waits for one, so that a seed, not timing, decides their order.
// All functions need the checker's lock.

#include "check/memory/arena.hpp"
#include "check/order/device_order.hpp"
#include "check/order/threads.hpp"

#include "core/memory/storage.hpp"

#include <set>
#include <thread>

namespace refsycl::check {

/// A task of the runtime: a device command, a host task or a host accessor.
struct command : std::enable_shared_from_this<command> {
  struct buffer_use {
    allocation* memory;
    grant right;
    bool no_init;
  };

  /// Notes an accessor's requirement, if its memory is tracked.
  void add_use(const core::requirement& need);

  /// Learns what the dependencies knew, and takes up the accessors' rights.
  void begin();
  void finish();

  std::vector<std::shared_ptr<command>> dependencies; ///< Until it begins.
  /// Its `known` is what has happened before the command, and in the end the command too.
  host_actor actor;
  bool is_scheduled = false, was_hastened = false, is_finished = false;
  /// Called once the device has begun it, and once it has finished.
  std::vector<std::function<void()>> when_run, when_finished;

  site submitted{};
  const void* context = nullptr;
  const void* target = nullptr; ///< The device of its queue.
  std::vector<buffer_use> uses;
  std::vector<std::pair<std::size_t, std::size_t>> local_parts; ///< Offset and size.
  std::vector<std::function<void()>> steps;
  backend::timestamps times;

  std::thread::id holder; ///< The thread that made a host accessor.
};

/// Made at the first call.
std::shared_ptr<command> command_of(core::task& subject);

/// The device's running command.
struct device_state {
  std::thread::id thread;
  command* running = nullptr;
  device_order order;
  /// The atomic objects through which it has released to the host and to other commands.
  std::set<std::pair<allocation*, std::size_t>> released;
};

device_state& device();

/// Queues a command whose steps are all there.
void schedule(std::shared_ptr<command> ready);

/// Has the device run all that is queued.
void start_device();

/// Has the device run a command now, unless the host holds it back, and lets go of the lock
/// meanwhile. It waits only once for a command, and not for long, since a kernel may poll the host.
void hasten(command& wanted);

/// "the command submitted at app.cpp:15", or the like, for a segment of the device.
std::string describe_command_of(segment earlier);

/// Reports if the calling thread, by waiting for a command, waits for its own host accessor.
void check_for_deadlock(const command& awaited, std::unique_lock<checker_mutex>& lock);

} // namespace refsycl::check
