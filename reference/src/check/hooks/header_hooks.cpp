// What RefSYCL's headers call in a program compiled with --check.

#include "check/device/checked_order.hpp"
#include "check/memory/atomics.hpp"

#include <sycl/detail/abi/check.hpp>

#include <cstring>

namespace sycl::detail::check {

using namespace refsycl::check;

void breach(clause rule, const char* summary) {
  if (const kernel_run* const kernel = this_thread.kernel) {
    const site where = this_thread.calls().at(__builtin_return_address(0));
    const outside_kernel reporting;
    report(rule, summary, where, [&] { return std::vector{kernel->describe()}; });
  } else {
    const std::scoped_lock lock{checker_lock};
    report(rule, summary, current_site());
  }
}

bool in_kernel() noexcept { return this_thread.kernel != nullptr; }

void device_variable(const void* object, std::size_t bytes) {
  if (!in_kernel()) return;
  const outside_kernel noting;
  admit_device_variable(address_range::of(object, bytes));
}

bool in_work_group(int dimensions) noexcept {
  const kernel_run* const kernel = this_thread.kernel;
  return kernel != nullptr && kernel->has_groups && !kernel->is_hierarchical &&
         (dimensions == 0 || kernel->launch.dimensions == dimensions);
}

bool in_host_task() noexcept { return this_thread.host_task != nullptr; }

bool may_lie_in(const volatile void* pointer, access::address_space space) noexcept {
  return this_thread.kernel == nullptr || pointer == nullptr ||
         space == access::address_space::generic_space ||
         this_thread.kernel->space_of(pointer) == space;
}

bool in_command() noexcept {
  if (this_thread.kernel != nullptr) return true;
  const std::scoped_lock lock{checker_lock};
  return running_host_tasks > 0;
}

bool may_access(const volatile void* pointer) noexcept {
  if (this_thread.kernel == nullptr || pointer == nullptr) return true;
  const allocation* const memory = arena::find(pointer);
  return memory != nullptr ? !memory->is_freed && !memory->is_left
                           : this_thread.kernel->may_reach(pointer, false);
}

bool may_use_image(const void* storage) noexcept {
  const allocation* const memory = arena::find(storage);
  if (const kernel_run* const kernel = this_thread.kernel)
    return in_probe || (memory != nullptr && memory->use == allocation::role::buffer &&
                        std::ranges::count(memory->grants, &kernel->owner, &grant::holder) != 0);
  const std::scoped_lock lock{checker_lock};
  return memory == nullptr || (memory->use != allocation::role::buffer && !memory->grants.empty());
}

bool is_private(const volatile void* pointer) noexcept {
  return this_thread.kernel != nullptr &&
         this_thread.kernel->space_of(pointer) == access::address_space::private_space;
}

void atomic_scope(memory_scope scope) noexcept { next_atomic_scope = reach_of(scope); }

void compare_copy(const void* original, const void* copy, std::size_t bytes) {
  if (std::memcmp(original, copy, bytes) != 0)
    breach(clause{"device-copyable-promise"},
           "a kernel argument is declared device copyable, but its copy has other bytes");
}

void uniform_bits(std::uint64_t bits) noexcept {
  if (in_work_group(0)) note_uniform(bits);
}

void next_point(std::size_t linear_id) noexcept {
  kernel_run& kernel = *this_thread.kernel;
  kernel.has_groups = false;
  kernel.item = linear_id;
  kernel.order.begin_group();
}

void hierarchical_group(bool is_sized) noexcept {
  this_thread.kernel->is_sizeless = !is_sized;
  hierarchical_barrier();
}

void hierarchical_barrier() noexcept {
  this_thread.kernel->is_hierarchical = true;
  this_thread.kernel->in_work_item_loop = false;
  this_thread.kernel->order.meet(reach::work_group);
}

void next_logical_item() noexcept {
  this_thread.kernel->in_work_item_loop = true;
  this_thread.kernel->order.begin_sub_group();
}

bool in_work_item_loop() noexcept {
  return this_thread.kernel != nullptr && this_thread.kernel->in_work_item_loop;
}

bool in_sizeless_launch() noexcept {
  return this_thread.kernel != nullptr && this_thread.kernel->is_sizeless;
}

void reduces_into(const void* variable, std::size_t bytes) noexcept {
  kernel_run& kernel = *this_thread.kernel;
  allocation* const memory = arena::find(variable);
  const auto range = address_range::of(variable, bytes);
  if (memory == nullptr ||
      std::ranges::count(kernel.reduction_variables, range.begin, &address_range::begin) != 0)
    return;
  kernel.reduction_variables.push_back(range);
  kernel.watch(*memory);
}

void reductions_end() noexcept { this_thread.kernel->reduction_variables.clear(); }

} // namespace sycl::detail::check
