// What a program tells of its objects in ordinary host memory.

#include "check/host/borrowed.hpp"
#include "check/host/final_data.hpp"
#include "check/host/stack_variables.hpp"

#include <sycl/detail/abi/check.hpp>

using namespace refsycl::check;

void sycl::detail::check::image_follows() noexcept { next_buffer_is_image = true; }

void sycl::detail::check::final_range(const void* buffer, const void* first, std::size_t bytes) {
  const std::scoped_lock lock{checker_lock};
  set_final_range(*static_cast<const refsycl::core::buffer*>(buffer),
                  address_range::of(first, bytes));
}

// The plugin's pass in host_objects.cpp adds the calls of these. A frame that is not followed, such
// as a kernel's, has null for its slots.
extern "C" {

stack_variable* __refsycl_check_frame_begins(const void* top, std::size_t count) {
  if (this_thread.kernel != nullptr) return nullptr;
  thread_variables* const stack = thread_variables::own();
  return stack != nullptr ? stack->frame_begins(reinterpret_cast<std::uintptr_t>(top), count)
                          : nullptr;
}

void __refsycl_check_frame_ends(const stack_variable* slots, const void* top) {
  if (slots != nullptr)
    thread_variables::own()->frame_ends(slots, reinterpret_cast<std::uintptr_t>(top));
}

void __refsycl_check_variable_begins(stack_variable* slots, std::size_t index, const void* address,
                                     std::size_t bytes) {
  if (slots == nullptr) return;
  slots[index].range = address_range::of(address, bytes);
  slots[index].declared = __builtin_return_address(0);
  slots[index].is_alive = true;
}

void __refsycl_check_variable_ends(stack_variable* slots, std::size_t index) {
  if (slots != nullptr) thread_variables::own()->variable_ends(slots[index]);
}

void __refsycl_check_globals_begin(const global_variable* table, std::size_t count) {
  add_globals({table, count});
}

void __refsycl_check_globals_end(const global_variable* table, std::size_t count) {
  remove_globals({table, count});
}

} // extern "C"
