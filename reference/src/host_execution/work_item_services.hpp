#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/host_work.hpp>

namespace refsycl::host_execution {

/// What a work-item asks of whoever runs it, for a schedule other than `group_runner`'s. The
/// functions answer those of <sycl/detail/abi/host_work.hpp>.
class work_item_services {
public:
  virtual ~work_item_services() = default;

  /// `return_address` is in the kernel's code.
  virtual void collective(sycl::memory_scope group, sycl::memory_scope fence, void* operand,
                          sycl::detail::host_completion completion, const void* return_address) = 0;
  virtual void* group_memory(std::size_t bytes, std::size_t alignment) = 0;
  virtual sycl::access::address_space space_of(const volatile void* pointer) const = 0;
};

/// Set while such a schedule runs work-items on this thread.
extern __thread work_item_services* other_services [[gnu::tls_model("initial-exec")]];

} // namespace refsycl::host_execution
