#pragma once

// Level Zero objects for tests, each made in one call.

#include "level_zero_driver/control.hpp"

#include <vector>

namespace native {

inline constexpr std::uint64_t forever = UINT64_MAX;
inline constexpr std::uint32_t copy_group = 0, compute_group = 1;

/// Throws unless `result` is success.
void ok(ze_result_t result);

template <class Structure>
Structure blank(ze_structure_type_t type) {
  Structure result{};
  result.stype = type;
  return result;
}

ze_driver_handle_t driver();
std::vector<ze_device_handle_t> devices();
const software_driver::control& control();

/// The number of live objects once it is `expected`, or after some seconds: a thread of the runtime
/// may be the last to let go of one.
std::size_t settled_objects(std::size_t expected);

ze_context_handle_t new_context();

/// Makes objects for one device of a context. The caller destroys them, or leaves them.
struct maker {
  ze_context_handle_t context = new_context();
  ze_device_handle_t device = devices().front();

  ze_command_list_handle_t immediate_list(std::uint32_t group = compute_group) const;
  ze_command_list_handle_t list(std::uint32_t group = compute_group) const;
  ze_command_queue_handle_t queue() const;
  ze_event_pool_handle_t pool(ze_event_pool_flags_t flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE) const;
  /// The first event of a pool of its own.
  ze_event_handle_t event(ze_event_pool_flags_t flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE,
                          ze_event_scope_flags_t scope = ZE_EVENT_SCOPE_FLAG_HOST) const;
  unsigned* host_memory(std::size_t count) const;
  unsigned* device_memory(std::size_t count) const;
  /// The kernels of kernels.spvasm.
  ze_module_handle_t module() const;
};

ze_event_handle_t event_in(ze_event_pool_handle_t pool,
                           ze_event_scope_flags_t scope = ZE_EVENT_SCOPE_FLAG_HOST);
ze_kernel_handle_t kernel_in(ze_module_handle_t module, const char* name);

/// Appends a fill of `count` elements.
ze_result_t fill(ze_command_list_handle_t list, unsigned* to, unsigned value, std::size_t count,
                 ze_event_handle_t signal = nullptr, ze_event_handle_t wait = nullptr);

} // namespace native
