#include "event.hpp"

#include "entry.hpp"
#include "executor.hpp"

namespace software_driver {
namespace {

void create_pool(ze_context_handle_t handle, const ze_event_pool_desc_t* description,
                 std::uint32_t count, ze_device_handle_t* devices, ze_event_pool_handle_t* out) {
  expect(description, ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  require(description->count != 0, "an event pool must not be empty", ZE_RESULT_ERROR_INVALID_SIZE);
  const auto home = find<context>(handle);
  const auto made = std::make_shared<event_pool>();
  made->flags = description->flags;
  made->taken.resize(description->count);
  if (!devices) made->devices = home->devices;
  for (auto* each : std::span{devices, devices ? count : 0})
    made->devices.push_back(home->member(each));
  publish(out, made, home);
}

void create_event(ze_event_pool_handle_t handle, const ze_event_desc_t* description,
                  ze_event_handle_t* out) {
  const auto index = expect(description, ZE_STRUCTURE_TYPE_EVENT_DESC).index;
  const auto pool = find<event_pool>(handle);
  require(index < pool->taken.size(), "an event's index must be inside its pool");
  require(!pool->taken[index], "an event's index must be unique among the live events of its pool");
  const auto made = std::make_shared<event>();
  made->index = index;
  made->signal_scope = description->signal;
  publish(out, made, pool);
  pool->taken[index] = true;
}

void destroy_event(ze_event_handle_t handle) {
  const auto doomed = find<event>(handle);
  remove_object(handle);
  doomed->pool().taken[doomed->index] = false;
}

std::shared_ptr<event> host_visible(ze_event_handle_t handle) {
  auto found = find<event>(handle);
  require((found->pool().flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE) != 0,
          "the host can use only the events of a host-visible pool",
          ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  return found;
}

ze_result_t synchronize_event(ze_event_handle_t handle, std::uint64_t timeout) {
  const auto awaited = host_visible(handle);
  require(!awaited->follows_host_write || (awaited->signal_scope & ZE_EVENT_SCOPE_FLAG_HOST) != 0,
          "the host sees a command's writes only through an event with host signal scope",
          ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  return wait_until([&] { return awaited->signalled; }, timeout);
}

ze_result_t query_status(ze_event_handle_t handle) { return synchronize_event(handle, 0); }

void signal(ze_event_handle_t handle) {
  host_visible(handle)->signalled = true;
  notify_progress();
}

void reset(ze_event_handle_t handle) {
  const auto used = host_visible(handle);
  require(used->users == 0, "an event must not be reset while a command refers to it",
          ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  used->signalled = used->follows_host_write = false;
}

ze_result_t query_timestamp(ze_event_handle_t handle, ze_kernel_timestamp_result_t* out) {
  const auto timed = find<event>(handle);
  require((timed->pool().flags & ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP) != 0,
          "only the events of a kernel-timestamp pool have timestamps",
          ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  if (!timed->signalled) return ZE_RESULT_NOT_READY;
  *out = {timed->stamps, timed->stamps};
  return ZE_RESULT_SUCCESS;
}

} // namespace
} // namespace software_driver

using namespace software_driver;

ze_result_t zeGetEventPoolProcAddrTable(ze_api_version_t /*version*/,
                                        ze_event_pool_dditable_t* table) {
  table->pfnCreate = entry<"zeEventPoolCreate", create_pool>;
  table->pfnDestroy =
      exclusive_entry<"zeEventPoolDestroy", destroy<event_pool, ze_event_pool_handle_t>>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetEventProcAddrTable(ze_api_version_t /*version*/, ze_event_dditable_t* table) {
  table->pfnCreate = exclusive_entry<"zeEventCreate", create_event>;
  table->pfnDestroy = exclusive_entry<"zeEventDestroy", destroy_event>;
  table->pfnHostSignal = entry<"zeEventHostSignal", software_driver::signal>;
  table->pfnHostSynchronize = entry<"zeEventHostSynchronize", synchronize_event>;
  table->pfnQueryStatus = entry<"zeEventQueryStatus", query_status>;
  table->pfnHostReset = entry<"zeEventHostReset", reset>;
  table->pfnQueryKernelTimestamp = entry<"zeEventQueryKernelTimestamp", query_timestamp>;
  return ZE_RESULT_SUCCESS;
}
