#include "host_execution/fiber.hpp"

#include <sycl/exception.hpp>

#include <atomic>
#include <sys/mman.h>
#include <type_traits>

// Weak, so that one build of the library serves programs with and without a sanitizer.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** save, const void* stack, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** old_stack,
                                                   std::size_t* old_size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* memory, std::size_t size);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void* fiber);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}

namespace refsycl::host_execution {
namespace {

namespace context = boost::context::detail;

/// A guard costs two of the 65,530 mappings that Linux allows a process. Stacks past this many go
/// without, which leaves half of the mappings to the program.
std::atomic<int> guards_left = 16384;

const bool has_sanitizer =
    __sanitizer_start_switch_fiber != nullptr || __tsan_switch_to_fiber != nullptr;

} // namespace

/// Boost's `jump_fcontext`, whose result has the layout of a handoff. GCC makes no tail call that
/// needs a conversion.
sycl::detail::host_handoff jump_with_handoff(void* to, void** slot) asm("jump_fcontext");

fiber::fiber(std::size_t stack_size, std::size_t serial, function start, void* argument)
    : start_(start), argument_(argument) {
  void* mapping = mmap(nullptr, guard_size + stack_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED)
    throw sycl::exception{sycl::errc::memory_allocation,
                          "the host device has no memory for a work-item's stack"};
  mapping_ = mapping;
  guarded_ = guards_left.fetch_sub(1) > 0 && mprotect(mapping, guard_size, PROT_NONE) == 0;
  if (!guarded_) ++guards_left;

  std::byte* stack = static_cast<std::byte*>(mapping) + guard_size;
  stack_ = {stack, stack_size};
  const std::size_t usable = stack_size - (serial % 64) * 448;
  context_ = context::make_fcontext(stack + usable, usable, &enter);
  if (__tsan_create_fiber != nullptr) tsan_fiber_ = __tsan_create_fiber(0);
}

fiber::~fiber() {
  if (mapping_ == nullptr) return;
  if (__tsan_destroy_fiber != nullptr) __tsan_destroy_fiber(tsan_fiber_);
  if (__asan_unpoison_memory_region != nullptr)
    __asan_unpoison_memory_region(stack_.data(), stack_.size());
  munmap(mapping_, guard_size + stack_.size());
  if (guarded_) ++guards_left;
}

sycl::detail::host_handoff fiber::jump_to(fiber& next) {
  next_ = &next;
  if (has_sanitizer) return jump_announced(next);
  return jump_with_handoff(next.context_, &context_);
}

[[gnu::noinline]] sycl::detail::host_handoff fiber::jump_announced(fiber& next) {
  const context::fcontext_t target = next.context_;
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(&asan_stack_, next.stack_.data(), next.stack_.size());
  if (__tsan_switch_to_fiber != nullptr) {
    tsan_fiber_ = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(next.tsan_fiber_, 0);
  }
  const context::transfer_t from = context::jump_fcontext(target, &context_);
  return {from.fctx, &announce_arrival(from).context_};
}

fiber& fiber::announce_arrival(context::transfer_t from) {
  fiber& previous = *static_cast<fiber*>(from.data);
  if (__sanitizer_finish_switch_fiber != nullptr) {
    const void* lowest = nullptr;
    std::size_t size = 0;
    __sanitizer_finish_switch_fiber(asan_stack_, &lowest, &size);
    previous.stack_ = {static_cast<const std::byte*>(lowest), size};
  }
  return previous;
}

void fiber::enter(context::transfer_t from) noexcept {
  static_assert(sizeof(context::transfer_t) == sizeof(sycl::detail::host_handoff));
  static_assert(std::is_standard_layout_v<fiber> && offsetof(fiber, context_) == 0);
  fiber& self = *static_cast<fiber*>(from.data)->next_;
  self.announce_arrival(from).context_ = from.fctx;
  self.start_(self.argument_);
}

} // namespace refsycl::host_execution
