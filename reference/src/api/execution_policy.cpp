#include "api/core_of.hpp"

#include <sycl/detail/algorithm/algorithm_steps.hpp>
#include <sycl/ext/refsycl/execution.hpp>

namespace sycl {
namespace detail {

struct lazy_policy_t {};

// @clause{policy-default-queue} @clause{policy-no-device} @clause{policy-static-lifetime}
const queue& default_policy_queue() {
  // Never destroyed, so that the destructors of static objects can still run algorithms.
  static const queue* const instance = new queue();
  // @clause{cuda-after-exit}
  if (!refsycl::core::has_shut_down(core_of(instance->get_device()).platform)) return *instance;
  static const queue* const successor = new queue(to_public(refsycl::core::host_device()));
  return *successor;
}

std::size_t algorithms::checked_length(std::ptrdiff_t distance) {
  if (distance < 0)
    raise(errc::invalid, clause{"algorithm-invalid-range"}, "a range ends before it begins");
  return static_cast<std::size_t>(distance);
}

void algorithms::check_reachable(const queue& target, const void* first, std::size_t bytes) {
  if (target.get_device().has(aspect::usm_system_allocations)) return;
  const void* const last = static_cast<const std::byte*>(first) + bytes - 1;
  for (const void* address : {first, last})
    if (get_pointer_type(address, target.get_context()) == usm::alloc::unknown)
      raise(
          errc::invalid, clause{"algorithm-unreachable-memory"},
          "a range is not in USM of the policy's context, and the device reaches no other memory");
}

} // namespace detail

// Defined in the library, which is finalised after every program and library that uses it.
// @clause{policy-lazy-start} @clause{policy-fork} @clause{policy-static-lifetime}
constinit const ext::refsycl::device_policy ext::refsycl::default_policy{detail::lazy_policy_t()};

} // namespace sycl
