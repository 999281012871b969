// What a kernel's code on the host device calls.

#include "host_execution/running_item.hpp"

#include <sycl/detail/abi/local_memory.hpp>

#include <cstdio>
#include <cstdlib>

namespace sycl::detail {
namespace {

using refsycl::host_execution::running_item;

[[noreturn, gnu::cold, gnu::noinline]] void abort_outside_kernel() {
  std::fputs("RefSYCL: a group function was called outside an ND-range kernel\n", stderr);
  std::abort();
}

refsycl::host_execution::group_services& services() {
  const running_item* const item = running_item::of_this_thread();
  if (item == nullptr) abort_outside_kernel();
  return *item->services;
}

} // namespace

// GCC forgets the model unless the definition repeats it.
__thread std::byte* host_local_memory [[gnu::tls_model("initial-exec")]] = nullptr;
__thread host_work* host_current_work [[gnu::tls_model("initial-exec")]] = nullptr;
__thread std::uint64_t host_item_turn [[gnu::tls_model("initial-exec")]] = 0;

host_handoff host_arrive(memory_scope group, void* operand, host_completion completion) {
  return services().arrive(group, operand, completion, __builtin_return_address(0));
}

void host_fenced_barrier(memory_scope group) {
  services().fenced_barrier(group, __builtin_return_address(0));
}

void* host_group_memory(std::size_t bytes, std::size_t alignment) {
  return services().group_memory(bytes, alignment);
}

} // namespace sycl::detail
