// What the plugin's checks of device functions call: see compiler/checking/. The host may run such
// a function too, if it is SYCL_EXTERNAL, and its mistakes are none of SYCL's.

#include "check/hooks/kernel_hooks.hpp"

#include "check/device/kernel_run.hpp"

namespace refsycl::check {
namespace {

std::string count_of_bytes(std::size_t bytes) {
  return std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes");
}

/// `what` says more of the deed, in a line of its own.
void report_in_kernel(clause rule, const char* summary, const void* return_address,
                      const std::function<std::string()>& what = {}) {
  const kernel_run& kernel = *this_thread.kernel;
  report(rule, summary, this_thread.calls().at(return_address), [&] {
    std::vector lines{kernel.describe()};
    if (what) lines.push_back(what());
    return lines;
  });
}

} // namespace

// @clause{device-misaligned-access}
void report_misaligned(const void* address, std::size_t alignment, const void* return_address) {
  report_in_kernel(clause{"device-misaligned-access"},
                   "a kernel reaches an object at a misaligned address", return_address, [&] {
                     std::string line =
                         "the address is " +
                         count_of_bytes(reinterpret_cast<std::uintptr_t>(address) % alignment) +
                         " past a multiple of " + std::to_string(alignment);
                     const allocation* const memory = arena::find(address);
                     return memory != nullptr ? line + ", in " + memory->describe() : line;
                   });
}

} // namespace refsycl::check

extern "C" {

void __refsycl_expect_aligned(const void* address, std::size_t alignment) {
  using namespace refsycl::check;
  if ((reinterpret_cast<std::uintptr_t>(address) & (alignment - 1)) != 0 &&
      this_thread.kernel != nullptr)
    report_misaligned(address, alignment, __builtin_return_address(0));
}

// In global and local memory, programs walk from one small array into the next with a pointer. That
// does no harm within the allocation, which has its own check. @clause{device-array-bounds}
void __refsycl_array_overrun(const std::byte* address, std::size_t bytes, std::size_t writes,
                             std::ptrdiff_t offset, std::size_t size, std::size_t by_subscript) {
  using namespace refsycl::check;
  const bool is_in_allocation = arena::find(address - offset) != nullptr;
  if (this_thread.kernel == nullptr || bytes == 0 || (is_in_allocation && by_subscript == 0))
    return;
  report_in_kernel(clause{"device-array-bounds"}, "an access lies outside its array",
                   __builtin_return_address(0), [&] {
                     return (writes != 0 ? "write of " : "read of ") + count_of_bytes(bytes) +
                            " at offset " + std::to_string(offset) + " of an array of " +
                            count_of_bytes(size);
                   });
  if (writes != 0 && !is_in_allocation) stop(); // It would damage the stack.
}

// @clause{device-division-by-zero}
void __refsycl_division_by_zero() {
  using namespace refsycl::check;
  if (this_thread.kernel == nullptr) return;
  report_in_kernel(clause{"device-division-by-zero"}, "a kernel divides an integer by zero",
                   __builtin_return_address(0));
  stop();
}

} // extern "C"
