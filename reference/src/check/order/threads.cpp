#include "check/order/threads.hpp"

#include "check/device/commands.hpp"
#include "check/report/report.hpp"

#include <thread>

#include <unistd.h>

namespace refsycl::check {
namespace {

/// One flag for each segment of the host so far.
std::vector<bool>& task_segments() {
  static auto* const instance = new std::vector<bool>;
  return *instance;
}

} // namespace

bool is_host_task_segment(segment earlier) { return task_segments()[earlier - first_host_segment]; }

void checker_mutex::let_others_in() {
  if (waiting_ == 0 || in_probe) return;
  mutex_.unlock();
  std::this_thread::yield();
  mutex_.lock();
}

std::condition_variable_any& progress() {
  static auto* const instance = new std::condition_variable_any;
  return *instance;
}

segment host_actor::current() {
  if (open_ == 0) {
    open_ = first_host_segment + task_segments().size();
    task_segments().push_back(this != &program_actor());
    known.add({open_, open_ + 1});
  }
  return open_;
}

host_actor& program_actor() {
  static auto* const instance = new host_actor;
  return *instance;
}

host_actor& thread_state::actor() const {
  return host_task != nullptr ? host_task->actor : program_actor();
}

void count_this_thread() {
  struct membership {
    membership() { ++program_threads; }
    ~membership() { --program_threads; }
  };
  this_thread.counted = true;
  static thread_local const membership member;
}

bool may_act_for_host_task() {
  static const pid_t process = getpid();
  static thread_local const bool is_main = gettid() == process;
  return running_host_tasks > 0 && this_thread.host_task == nullptr && !is_main;
}

void host_task_releases() {
  if (this_thread.host_task == nullptr || checker_mutex::is_held_here()) return;
  const std::scoped_lock lock{checker_lock};
  program_actor().known.add(this_thread.actor().publish());
}

void host_task_acquires() {
  if (this_thread.host_task == nullptr || checker_mutex::is_held_here()) return;
  const std::scoped_lock lock{checker_lock};
  this_thread.actor().known.add(program_actor().publish());
}

} // namespace refsycl::check
