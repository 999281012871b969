// The host has one memory, so a pointer's address space follows from what holds it.

#include "host_execution/aligned_memory.hpp"
#include "host_execution/plain_kernel.hpp"
#include "host_execution/running_item.hpp"

#include <sycl/detail/abi/local_memory.hpp>

extern "C" {
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* stack, void* address, void** begin,
                                                 void** end);
}

namespace refsycl::host_execution {
namespace {

/// AddressSanitizer may keep a frame's variables on the heap. This gives the frame's true place.
const volatile void* true_place(const volatile void* pointer) {
  void* const moved = __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : nullptr;
  const void* const frame =
      moved ? __asan_addr_is_in_fake_stack(moved, const_cast<void*>(pointer), nullptr, nullptr)
            : nullptr;
  return frame ? frame : pointer;
}

struct plain_kernel {
  std::span<const std::byte> body;
  const void* stack_top = nullptr;
};
constinit thread_local plain_kernel running_plain_kernel;

/// A kernel without work-groups runs on the thread's own stack. The frames above its entry may be
/// the application's, whose variables are global memory to the kernel.
/// @clause{address-space-automatic-private} @clause{address-space-argument-private}
bool is_private_to_thread(const volatile void* pointer) {
  const stack_range stack = thread_stack();
  const auto [body, top] = running_plain_kernel;
  const std::size_t own = top ? static_cast<const std::byte*>(top) - stack.data() : stack.size();
  return lies_in(pointer, stack.data(), own) || lies_in(pointer, body.data(), body.size());
}

} // namespace

plain_kernel_scope::plain_kernel_scope(std::span<const std::byte> body, const void* stack_top) {
  running_plain_kernel = {body, stack_top};
}

plain_kernel_scope::~plain_kernel_scope() { running_plain_kernel = {}; }

} // namespace refsycl::host_execution

sycl::access::address_space
sycl::detail::host_address_space(const volatile void* pointer) noexcept {
  namespace host = refsycl::host_execution;
  pointer = host::true_place(pointer);
  if (const auto* const item = host::running_item::of_this_thread())
    return item->services->space_of(pointer);
  return host::is_private_to_thread(pointer) ? access::address_space::private_space
                                             : access::address_space::global_space;
}
