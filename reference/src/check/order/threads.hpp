#pragma once

// Who is running. The checker's state has one lock, which the device's thread holds while it runs a
// command, and which a host thread takes for each access to tracked memory.

#include "check/order/segments.hpp"
#include "check/report/sites.hpp"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace refsycl::check {

class checker_mutex {
public:
  void lock() {
    if (!mutex_.try_lock()) {
      ++waiting_;
      mutex_.lock();
      --waiting_;
    }
    is_held_ = true;
  }
  void unlock() {
    is_held_ = false;
    mutex_.unlock();
  }

  /// Whether the calling thread has it. The checker's own code calls `free`, which is a hook.
  static bool is_held_here() { return is_held_; }

  /// Lets the threads that wait for the lock have it, so that a kernel may spin on the host.
  void let_others_in();

private:
  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local bool is_held_ = false;

  std::mutex mutex_;
  std::atomic<int> waiting_{0};
};

inline constinit checker_mutex checker_lock;

/// Notified when a command finishes, a host accessor ends or the device has work.
std::condition_variable_any& progress();

/// What makes accesses on the host. All the program's own threads count as one actor, since the
/// checker cannot see all that orders them; each host task is an actor of its own.
class host_actor {
public:
  /// The segment of an access made now.
  segment current();

  /// What has happened before this moment. Later accesses are in a new segment.
  const segment_set& publish() {
    open_ = 0;
    return known;
  }

  segment_set known;

private:
  segment open_ = 0;
};

host_actor& program_actor();

/// Whether a segment of the host is a host task's.
bool is_host_task_segment(segment earlier);

struct command;
struct kernel_run;

struct thread_state {
  call_stack own_calls;
  call_stack* work_item_calls = nullptr; ///< In place of `own_calls` while a work-item runs.
  kernel_run* kernel = nullptr;          ///< Set while the program's device code runs.
  command* host_task = nullptr;
  bool counted = false;
  bool is_disposing = false; ///< Of what a complete command has kept alive.

  call_stack& calls() { return work_item_calls != nullptr ? *work_item_calls : own_calls; }
  host_actor& actor() const;
};

[[gnu::tls_model("initial-exec")]] inline constinit thread_local thread_state this_thread;

/// The threads that have run the program's code and not ended, the runtime's own aside.
inline constinit std::atomic<int> program_threads{0};
void count_this_thread();

inline constinit int running_host_tasks = 0;

/// A thread that a host task has started acts for it, and the checker cannot tell which that is.
bool may_act_for_host_task();

/// A host task may synchronise with the program's threads by means of its own. These two stand for
/// any such release and acquire, and take the lock. On other threads they do nothing.
void host_task_releases();
void host_task_acquires();

/// Turns the hooks away while the checker's own code runs on the device's thread, since a template
/// of the standard library may have been instantiated, and so instrumented, in the program.
class outside_kernel {
public:
  outside_kernel() = default;
  outside_kernel(const outside_kernel&) = delete;
  outside_kernel& operator=(const outside_kernel&) = delete;
  ~outside_kernel() { this_thread.kernel = kernel_; }

private:
  kernel_run* kernel_ = std::exchange(this_thread.kernel, nullptr);
};

} // namespace refsycl::check
