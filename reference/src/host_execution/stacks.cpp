#include "host_execution/stacks.hpp"

#include "host_execution/aligned_memory.hpp"

#include <sycl/exception.hpp>

#include <csetjmp>
#include <csignal>
#include <string>
#include <utility>

#include <pthread.h>

// A sanitizer reports an overflow itself, and would not survive the jump out of a handler.
extern "C" {
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] void* __tsan_get_current_fiber();
}

namespace refsycl::host_execution {
namespace {

struct watched_run {
  const stack_range* const* stack;
  sigjmp_buf escape;
};

[[gnu::tls_model("initial-exec")]] constinit thread_local watched_run* innermost = nullptr;

struct sigaction earlier_action;

void on_fault(int signal, siginfo_t* fault, void* context) {
  // @clause{host-stack-overflow}
  if (innermost != nullptr && fault->si_code > 0 &&
      lies_in(fault->si_addr, (*innermost->stack)->data() - guard_size, 2 * guard_size))
    siglongjmp(innermost->escape, 1); // NOLINT(modernize-avoid-setjmp-longjmp)

  if (earlier_action.sa_handler == SIG_DFL || earlier_action.sa_handler == SIG_IGN) {
    sigaction(signal, &earlier_action, nullptr); // A fault happens again, and is then not ours.
    if (fault->si_code <= 0) std::raise(signal);
  } else if ((earlier_action.sa_flags & SA_SIGINFO) != 0) {
    earlier_action.sa_sigaction(signal, fault, context);
  } else {
    earlier_action.sa_handler(signal);
  }
}

bool install_handler() {
  if (__asan_get_current_fake_stack != nullptr || __tsan_get_current_fiber != nullptr) return false;
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  return sigaction(SIGSEGV, &action, &earlier_action) == 0;
}

/// Where the handler runs when a thread's stack is used up, unless the thread has such a place.
class signal_stack {
public:
  signal_stack() {
    stack_t present{};
    if (sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
    memory_.reset(static_cast<std::byte*>(allocate_aligned(size, alignof(std::max_align_t))));
    const stack_t own{.ss_sp = memory_.get(), .ss_flags = 0, .ss_size = size};
    if (memory_) sigaltstack(&own, nullptr);
  }
  signal_stack(const signal_stack&) = delete;
  signal_stack& operator=(const signal_stack&) = delete;
  ~signal_stack() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (memory_) sigaltstack(&none, nullptr);
  }

private:
  static constexpr std::size_t size = std::size_t{64} << 10;
  std::unique_ptr<std::byte, free_memory> memory_;
};

stack_range find_thread_stack() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return {static_cast<const std::byte*>(lowest), size};
}

} // namespace

stack_range thread_stack() {
  thread_local const stack_range stack = find_thread_stack();
  return stack;
}

// @clause{host-stack-overflow}
void run_within(const stack_range* const* stack, void (*run)(const void*), const void* argument) {
  static const bool has_handler = install_handler();
  if (!has_handler) return run(argument);
  thread_local const signal_stack room;

  struct scope : watched_run {
    ~scope() { innermost = outer; }
    watched_run* const outer = std::exchange(innermost, this);
  } self;
  self.stack = stack;
  if (sigsetjmp(self.escape, 0) != 0) // NOLINT(modernize-avoid-setjmp-longjmp)
    raise_overflow(**self.stack);
  run(argument);
}

// @clause{host-stack-overflow}
void raise_overflow(stack_range stack) {
  const bool is_thread = stack.data() == thread_stack().data();
  sycl::detail::raise(sycl::errc::memory_allocation, sycl::detail::clause{"host-stack-overflow"},
                      "a work-item needs more private memory than its stack of " +
                          std::to_string(stack.size() >> 10) + " KiB; raise " +
                          (is_thread ? "`ulimit -s`" : "REFSYCL_HOST_STACK_KIB"));
}

} // namespace refsycl::host_execution
