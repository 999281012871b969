// What a kernel's code on the host device calls.

#include "host_execution/group_runner.hpp"
#include "host_execution/work_item_services.hpp"

#include <sycl/detail/abi/host_work.hpp>
#include <sycl/detail/abi/local_memory.hpp>

#include <atomic>

#if defined(__SANITIZE_THREAD__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wtsan" // It does not model fences.
#endif

// GCC forgets the model unless the definition repeats it.
__thread refsycl::host_execution::work_item_services* refsycl::host_execution::other_services
    [[gnu::tls_model("initial-exec")]] = nullptr;

namespace sycl::detail {

using refsycl::host_execution::group_runner;
using refsycl::host_execution::other_services;

__thread std::byte* host_local_memory [[gnu::tls_model("initial-exec")]] = nullptr;
__thread host_work* host_current_work [[gnu::tls_model("initial-exec")]] = nullptr;

host_handoff host_arrive(memory_scope group, void* operand, host_completion completion) {
  if (other_services != nullptr) [[unlikely]] {
    static __thread void* unused [[gnu::tls_model("initial-exec")]] = nullptr;
    other_services->collective(group, group, operand, completion, __builtin_return_address(0));
    return {nullptr, &unused};
  }
  return group_runner::current().collective(group, operand, completion);
}

void host_fenced_barrier(memory_scope group) {
  if (other_services != nullptr)
    return other_services->collective(group, memory_scope::system, nullptr, nullptr,
                                      __builtin_return_address(0));
  std::atomic_thread_fence(std::memory_order_release);
  host_collective(group, nullptr, nullptr);
  std::atomic_thread_fence(std::memory_order_acquire);
}

void* host_group_memory(std::size_t bytes, std::size_t alignment) {
  if (other_services != nullptr) return other_services->group_memory(bytes, alignment);
  return group_runner::current().group_memory(bytes, alignment);
}

} // namespace sycl::detail
