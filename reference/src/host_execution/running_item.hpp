#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/host_work.hpp>

namespace refsycl::host_execution {

/// What a work-item asks of whoever runs its work-group. The functions answer those of
/// <sycl/detail/abi/host_work.hpp>. `caller` is an address in the kernel's code.
class group_services {
public:
  virtual sycl::detail::host_handoff arrive(sycl::memory_scope group, void* operand,
                                            sycl::detail::host_completion completion,
                                            const void* caller) = 0;
  virtual void fenced_barrier(sycl::memory_scope group, const void* caller) = 0;
  virtual void* group_memory(std::size_t bytes, std::size_t alignment) = 0;
  virtual sycl::access::address_space space_of(const volatile void* pointer) const = 0;

protected:
  ~group_services() = default;
};

/// What `host_current_work` points to.
struct running_item : sycl::detail::host_work {
  group_services* services = nullptr;

  /// Null outside an ND-range kernel.
  static running_item* of_this_thread() {
    return static_cast<running_item*>(sycl::detail::host_current_work);
  }
};

} // namespace refsycl::host_execution
