// The driver itself, and contexts.

#include "control.hpp"
#include "entry.hpp"
#include "kernel.hpp"
#include "memory.hpp"
#include "opencl.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace software_driver {

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  if (!text) return otherwise;
  std::uint64_t value = 0;
  const char* end = text + std::strlen(text);
  if (const auto read = std::from_chars(text, end, value);
      read.ec != std::errc{} || read.ptr != end)
    report_breach(name, "its value must be a whole number");
  return value;
}

std::shared_ptr<device> context::member(ze_device_handle_t handle) const {
  auto found = find<device>(handle);
  require(std::ranges::count(devices, found) != 0, "a device must belong to the context");
  return found;
}

namespace {

struct driver : object {
  std::vector<ze_device_handle_t> devices;
};

std::vector<ze_driver_handle_t>& listed_drivers() {
  return immortal<std::vector<ze_driver_handle_t>>();
}

ze_driver_handle_t add_driver() {
  const auto made = std::make_shared<driver>();
  made->devices.resize(setting("REFSYCL_ZE_DEVICES", 1));
  for (auto& handle : made->devices) {
    publish(&handle, std::make_shared<device>());
    find<device>(handle)->handle = handle;
  }
  publish(&listed_drivers().emplace_back(), made);
  return listed_drivers().back();
}

ze_result_t init(ze_init_flags_t flags) {
  if (flags != 0) return ZE_RESULT_ERROR_UNINITIALIZED; // Each flag asks for hardware only.
  if (!listed_drivers().empty()) return ZE_RESULT_SUCCESS;
  if (!opencl::open()) {
    std::fputs("Level Zero software driver: no OpenCL device has SPIR-V and system SVM\n", stderr);
    return ZE_RESULT_ERROR_UNINITIALIZED;
  }
  add_driver();
  set_seed(setting("REFSYCL_ZE_SEED", 1));
  return ZE_RESULT_SUCCESS;
}

ze_result_t get_drivers(std::uint32_t* count, ze_driver_handle_t* drivers) {
  const auto& all = listed_drivers();
  if (all.empty()) return ZE_RESULT_ERROR_UNINITIALIZED;
  const auto wanted = to_fill(all.size(), count, drivers);
  std::copy_n(all.begin(), wanted.size(), wanted.begin());
  return ZE_RESULT_SUCCESS;
}

void get_api_version(ze_driver_handle_t handle, ze_api_version_t* version) {
  find<driver>(handle);
  *version = ZE_API_VERSION_1_4;
}

void get_driver_properties(ze_driver_handle_t handle, ze_driver_properties_t* properties) {
  find<driver>(handle);
  expect(properties, ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES).driverVersion = 1;
  properties->uuid = {};
}

void get_extensions(ze_driver_handle_t handle, std::uint32_t* count,
                    ze_driver_extension_properties_t* extensions) {
  find<driver>(handle);
  for (auto& out : to_fill(has_shuffles() ? 1 : 0, count, extensions))
    out = {"ZE_extension_subgroups", ZE_MAKE_VERSION(1, 0)};
}

template <auto Function, class... Arguments>
auto locked(Arguments... arguments) {
  const std::scoped_lock lock{driver_mutex()};
  return Function(arguments...);
}

std::size_t live_objects() { return object_count() + allocation_count(); }

void get_extension_address(ze_driver_handle_t handle, const char* name, void** address) {
  static control controls{tolerate_breaches,
                          take_breach,
                          fail_next,
                          locked<fail_next_build, const char*>,
                          locked<set_seed, std::uint64_t>,
                          locked<set_memory_size, std::size_t>,
                          locked<live_objects>,
                          locked<amend_descriptions, amendment>,
                          locked<add_driver>};
  find<driver>(handle);
  if (std::string_view{name} != control::name) throw refusal{ZE_RESULT_ERROR_INVALID_ARGUMENT};
  *address = &controls;
}

void create_context_on(ze_driver_handle_t handle, const ze_context_desc_t* description,
                       std::uint32_t count, ze_device_handle_t* devices, ze_context_handle_t* out) {
  expect(description, ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  const auto owner = find<driver>(handle);
  const auto made = std::make_shared<context>();
  for (auto* each : devices ? std::span{devices, count} : std::span{owner->devices})
    made->devices.push_back(find<device>(each));
  publish(out, made);
}

void create_context(ze_driver_handle_t handle, const ze_context_desc_t* description,
                    ze_context_handle_t* out) {
  create_context_on(handle, description, 0, nullptr, out);
}

void destroy_context(ze_context_handle_t handle) {
  const auto doomed = find<context>(handle);
  remove_object(handle);
  free_allocations_of(*doomed);
}

} // namespace

void get_devices(ze_driver_handle_t handle, std::uint32_t* count, ze_device_handle_t* devices) {
  const auto& all = find<driver>(handle)->devices;
  const auto wanted = to_fill(all.size(), count, devices);
  std::copy_n(all.begin(), wanted.size(), wanted.begin());
}

} // namespace software_driver

using namespace software_driver;

ze_result_t zeGetGlobalProcAddrTable(ze_api_version_t /*version*/, ze_global_dditable_t* table) {
  table->pfnInit = entry<"zeInit", init>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetDriverProcAddrTable(ze_api_version_t /*version*/, ze_driver_dditable_t* table) {
  table->pfnGet = entry<"zeDriverGet", get_drivers>;
  table->pfnGetApiVersion = entry<"zeDriverGetApiVersion", get_api_version>;
  table->pfnGetProperties = entry<"zeDriverGetProperties", get_driver_properties>;
  table->pfnGetExtensionProperties = entry<"zeDriverGetExtensionProperties", get_extensions>;
  table->pfnGetExtensionFunctionAddress =
      entry<"zeDriverGetExtensionFunctionAddress", get_extension_address>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetContextProcAddrTable(ze_api_version_t /*version*/, ze_context_dditable_t* table) {
  table->pfnCreate = entry<"zeContextCreate", create_context>;
  table->pfnCreateEx = entry<"zeContextCreateEx", create_context_on>;
  table->pfnDestroy = exclusive_entry<"zeContextDestroy", destroy_context>;
  table->pfnMakeMemoryResident = entry<"zeContextMakeMemoryResident", make_resident>;
  return ZE_RESULT_SUCCESS;
}
