#include "native.hpp"

#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <thread>

namespace native {
namespace {

template <class Handle, class Function, class... Arguments>
Handle create(Function make, Arguments... arguments) {
  Handle made = nullptr;
  ok(make(arguments..., &made));
  return made;
}

ze_command_queue_desc_t asynchronous_queue(std::uint32_t group) {
  auto description = blank<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  description.ordinal = group;
  description.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  return description;
}

} // namespace

void ok(ze_result_t result) {
  if (result != ZE_RESULT_SUCCESS)
    throw std::runtime_error{"a Level Zero call failed with " + std::to_string(result)};
}

ze_driver_handle_t driver() {
  ok(zeInit(0));
  std::uint32_t count = 1;
  return create<ze_driver_handle_t>(zeDriverGet, &count);
}

std::vector<ze_device_handle_t> devices() {
  std::uint32_t count = 0;
  ok(zeDeviceGet(driver(), &count, nullptr));
  std::vector<ze_device_handle_t> all(count);
  ok(zeDeviceGet(driver(), &count, all.data()));
  return all;
}

const software_driver::control& control() {
  return *static_cast<software_driver::control*>(
      create<void*>(zeDriverGetExtensionFunctionAddress, driver(), software_driver::control::name));
}

std::size_t settled_objects(std::size_t expected) {
  for (int waits = 0; waits < 10'000 && control().live_objects() != expected; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  return control().live_objects();
}

ze_context_handle_t new_context() {
  const auto description = blank<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  return create<ze_context_handle_t>(zeContextCreate, driver(), &description);
}

ze_command_list_handle_t maker::immediate_list(std::uint32_t group) const {
  const auto description = asynchronous_queue(group);
  return create<ze_command_list_handle_t>(zeCommandListCreateImmediate, context, device,
                                          &description);
}

ze_command_list_handle_t maker::list(std::uint32_t group) const {
  auto description = blank<ze_command_list_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC);
  description.commandQueueGroupOrdinal = group;
  return create<ze_command_list_handle_t>(zeCommandListCreate, context, device, &description);
}

ze_command_queue_handle_t maker::queue() const {
  const auto description = asynchronous_queue(compute_group);
  return create<ze_command_queue_handle_t>(zeCommandQueueCreate, context, device, &description);
}

ze_event_pool_handle_t maker::pool(ze_event_pool_flags_t flags) const {
  auto description = blank<ze_event_pool_desc_t>(ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  description.flags = flags;
  description.count = 1;
  return create<ze_event_pool_handle_t>(zeEventPoolCreate, context, &description, 0, nullptr);
}

ze_event_handle_t maker::event(ze_event_pool_flags_t flags, ze_event_scope_flags_t scope) const {
  return event_in(pool(flags), scope);
}

unsigned* maker::host_memory(std::size_t count) const {
  const auto description = blank<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  return static_cast<unsigned*>(
      create<void*>(zeMemAllocHost, context, &description, count * sizeof(unsigned), 64));
}

unsigned* maker::device_memory(std::size_t count) const {
  const auto description =
      blank<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  return static_cast<unsigned*>(
      create<void*>(zeMemAllocDevice, context, &description, count * sizeof(unsigned), 64, device));
}

ze_module_handle_t maker::module() const {
  std::ifstream file{KERNELS_FILE, std::ios::binary};
  const std::vector<std::uint8_t> spirv{std::istreambuf_iterator{file}, {}};
  auto description = blank<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  description.inputSize = spirv.size();
  description.pInputModule = spirv.data();
  ze_module_handle_t made = nullptr;
  ok(zeModuleCreate(context, device, &description, &made, nullptr));
  return made;
}

ze_event_handle_t event_in(ze_event_pool_handle_t pool, ze_event_scope_flags_t scope) {
  auto description = blank<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
  description.signal = description.wait = scope;
  return create<ze_event_handle_t>(zeEventCreate, pool, &description);
}

ze_kernel_handle_t kernel_in(ze_module_handle_t module, const char* name) {
  auto description = blank<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = name;
  return create<ze_kernel_handle_t>(zeKernelCreate, module, &description);
}

ze_result_t fill(ze_command_list_handle_t list, unsigned* to, unsigned value, std::size_t count,
                 ze_event_handle_t signal, ze_event_handle_t wait) {
  return zeCommandListAppendMemoryFill(list, to, &value, sizeof value, count * sizeof value, signal,
                                       wait ? 1 : 0, wait ? &wait : nullptr);
}

} // namespace native
