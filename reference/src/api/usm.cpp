#include "api/core_of.hpp"
#include "core/system/context.hpp"

#include <sycl/usm.hpp>

#include <algorithm>
#include <bit>

namespace sycl {

using detail::clause;
using detail::core_of;

void detail::check_usm_support(usm::alloc kind, const device* owner, const context& scope) {
  bool supported = false;
  // @clause{usm-aspect-required}
  if (kind == usm::alloc::host) {
    supported = std::ranges::any_of(core_of(scope).devices, [](const auto* member) {
      return member->has(aspect::usm_host_allocations);
    });
  } else if (kind != usm::alloc::unknown) {
    // @clause{usm-allocator-device-in-context}
    if (!core_of(scope).contains(core_of(*owner)))
      raise(errc::invalid, clause{"usm-device-in-context"},
            "the allocation's device is not in its context");
    supported = owner->has(kind == usm::alloc::device ? aspect::usm_device_allocations
                                                      : aspect::usm_shared_allocations);
  }
  // @clause{usm-kind-unknown}
  if (!supported)
    raise(errc::feature_not_supported, clause{"usm-aspect-required"},
          "the device does not support this kind of USM");
}

// @clause{usm-allocation-forms}
void* detail::allocate_usm(const usm_request& request, const device* owner, const context& scope) {
  // @clause{usm-aspect-required} @clause{usm-device-in-context}
  check_usm_support(request.kind, owner, scope);
  std::size_t bytes = 0;
  // @clause{usm-count-overflow}
  if (__builtin_mul_overflow(request.count, request.element_size, &bytes)) return nullptr;
  // @clause{usm-supported-alignments}
  if (request.alignment != 0 && !std::has_single_bit(request.alignment)) return nullptr;
  // Enough for any vec, which a program may keep in memory that it allocated as bytes.
  constexpr std::size_t least_alignment = 128;
  // @clause{usm-default-alignment} @clause{usm-requested-alignment}
  return core_of(scope).allocate_usm(
      {bytes, request.kind, request.kind == usm::alloc::host ? nullptr : &core_of(*owner)},
      std::max({request.alignment, request.element_alignment, least_alignment}));
}

void free(void* memory, const context& scope) {
  // @clause{usm-free-null}
  if (memory != nullptr && !core_of(scope).free_usm(memory))
    raise(errc::invalid, clause{"usm-free-invalid"},
          "sycl::free was given a pointer that is not a live USM allocation of the context");
}

// @clause{usm-free}
void free(void* memory, const queue& user) { free(memory, user.get_context()); }

usm::alloc get_pointer_type(const void* address, const context& scope) {
  const auto allocation = core_of(scope).find_usm(address);
  // @clause{usm-pointer-type-unknown} @clause{usm-pointer-type}
  return allocation ? allocation->kind : usm::alloc::unknown;
}

device get_pointer_device(const void* address, const context& scope) {
  const auto allocation = core_of(scope).find_usm(address);
  // @clause{usm-pointer-device}
  if (!allocation)
    raise(errc::invalid, clause{"usm-pointer-device-unknown"},
          "the pointer is in no USM allocation of the context");
  // @clause{usm-pointer-device}
  return detail::to_public(allocation->owner != nullptr ? *allocation->owner
                                                        : *core_of(scope).devices.front());
}

} // namespace sycl
