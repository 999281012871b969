#pragma once

// The properties of a queue that oneAPI adds. Each is a hint, which a queue keeps and ignores.

#include <sycl/properties.hpp>

namespace sycl {
namespace ext::oneapi::property::queue {

/// @name The priority of a queue's commands
/// @clause{queue-priority-hint} @clause{queue-priority-one}
/// @{
struct priority_normal {};
struct priority_low {};
struct priority_high {};
/// @}

/// The program makes no use of the queue's events. @clause{dialect-discard-events}
struct discard_events {};

} // namespace ext::oneapi::property::queue

// @clause{queue-priority-hint} @clause{dialect-discard-events}
#define REFSYCL_QUEUE_HINT(name)                                                                   \
  template <>                                                                                      \
  struct is_property<ext::oneapi::property::queue::name> : std::true_type {};                      \
  template <>                                                                                      \
  struct is_property_of<ext::oneapi::property::queue::name, queue> : std::true_type {}
REFSYCL_QUEUE_HINT(priority_normal);
REFSYCL_QUEUE_HINT(priority_low);
REFSYCL_QUEUE_HINT(priority_high);
REFSYCL_QUEUE_HINT(discard_events);
#undef REFSYCL_QUEUE_HINT

} // namespace sycl
