#pragma once

// The Level Zero functions that the back end calls, and ownership of the handles that they make.

#include "base/shared_library.hpp"

#include <level_zero/ze_api.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace refsycl::backend::level_zero {

/// Throws the `sycl::exception` that fits `result`, with `result` as its native code.
[[noreturn]] void fail(ze_result_t result, std::string_view function);

/// Says that `function` failed, and gives the name and the number of `result`.
std::string describe(ze_result_t result, std::string_view function);

/// A function of the loader. Calling it throws on failure; `attempt` gives the result instead.
template <class Signature>
class function;

template <class... Parameters>
class function<ze_result_t(Parameters...)> {
public:
  function(const shared_library& loader, const char* symbol)
      : name(symbol), attempt(loader.require<ze_result_t(Parameters...)>(symbol)) {}

  void operator()(Parameters... arguments) const {
    if (const auto result = attempt(arguments...); result != ZE_RESULT_SUCCESS) fail(result, name);
  }

  const char* name;
  ze_result_t (*attempt)(Parameters...);
};

#define REFSYCL_ZE_FUNCTION(name)                                                                  \
  function<decltype(ze##name)> name { loader, "ze" #name }

/// Each member is named after its function, less the prefix.
struct api {
  shared_library loader;

  REFSYCL_ZE_FUNCTION(Init);
  REFSYCL_ZE_FUNCTION(DriverGet);
  REFSYCL_ZE_FUNCTION(DriverGetApiVersion);
  REFSYCL_ZE_FUNCTION(DriverGetProperties);
  REFSYCL_ZE_FUNCTION(DriverGetExtensionProperties);
  REFSYCL_ZE_FUNCTION(DeviceGet);
  REFSYCL_ZE_FUNCTION(DeviceCanAccessPeer);
  REFSYCL_ZE_FUNCTION(DeviceGetCacheProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetCommandQueueGroupProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetComputeProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetGlobalTimestamps);
  REFSYCL_ZE_FUNCTION(DeviceGetMemoryAccessProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetMemoryProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetModuleProperties);
  REFSYCL_ZE_FUNCTION(DeviceGetProperties);
  REFSYCL_ZE_FUNCTION(ContextCreateEx);
  REFSYCL_ZE_FUNCTION(ContextDestroy);
  REFSYCL_ZE_FUNCTION(MemAllocDevice);
  REFSYCL_ZE_FUNCTION(MemAllocHost);
  REFSYCL_ZE_FUNCTION(MemAllocShared);
  REFSYCL_ZE_FUNCTION(MemFree);
  REFSYCL_ZE_FUNCTION(MemGetAddressRange);
  REFSYCL_ZE_FUNCTION(MemGetAllocProperties);
  REFSYCL_ZE_FUNCTION(CommandListCreateImmediate);
  REFSYCL_ZE_FUNCTION(CommandListDestroy);
  REFSYCL_ZE_FUNCTION(CommandListAppendBarrier);
  REFSYCL_ZE_FUNCTION(CommandListAppendLaunchKernel);
  REFSYCL_ZE_FUNCTION(CommandListAppendMemoryCopy);
  REFSYCL_ZE_FUNCTION(CommandListAppendMemoryCopyRegion);
  REFSYCL_ZE_FUNCTION(CommandListAppendMemoryFill);
  REFSYCL_ZE_FUNCTION(CommandListAppendWriteGlobalTimestamp);
  REFSYCL_ZE_FUNCTION(EventPoolCreate);
  REFSYCL_ZE_FUNCTION(EventPoolDestroy);
  REFSYCL_ZE_FUNCTION(EventCreate);
  REFSYCL_ZE_FUNCTION(EventDestroy);
  REFSYCL_ZE_FUNCTION(EventHostReset);
  REFSYCL_ZE_FUNCTION(EventHostSynchronize);
  REFSYCL_ZE_FUNCTION(EventQueryKernelTimestamp);
  REFSYCL_ZE_FUNCTION(EventQueryStatus);
  REFSYCL_ZE_FUNCTION(ModuleCreate);
  REFSYCL_ZE_FUNCTION(ModuleDestroy);
  REFSYCL_ZE_FUNCTION(ModuleBuildLogDestroy);
  REFSYCL_ZE_FUNCTION(ModuleBuildLogGetString);
  REFSYCL_ZE_FUNCTION(KernelCreate);
  REFSYCL_ZE_FUNCTION(KernelDestroy);
  REFSYCL_ZE_FUNCTION(KernelGetName);
  REFSYCL_ZE_FUNCTION(KernelGetProperties);
  REFSYCL_ZE_FUNCTION(KernelSetArgumentValue);
  REFSYCL_ZE_FUNCTION(KernelSetGroupSize);
  REFSYCL_ZE_FUNCTION(KernelSetIndirectAccess);
  REFSYCL_ZE_FUNCTION(KernelSuggestGroupSize);
};

#undef REFSYCL_ZE_FUNCTION

/// Opens the loader, or the library that `REFSYCL_LEVEL_ZERO_LOADER` names, at the first call.
/// Throws `shared_library::unavailable`.
const api& ze();

/// Makes `unloading` true from the moment at which `exit` may start to tear the drivers down.
/// Exit handlers run in reverse, so this is called after the drivers have been initialised.
void watch_for_exit();

/// Whether handles must be leaked, since destroying one could call a driver that is gone.
bool unloading() noexcept;

template <auto Destroy>
struct destroyer {
  template <class Object>
  void operator()(Object* handle) const noexcept {
    if (!unloading()) (ze().*Destroy).attempt(handle);
  }
};

template <class Handle, auto Destroy>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, destroyer<Destroy>>;

template <class Handle>
using shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Shares a handle of the program's, and destroys it in the end only if `is_owned`.
/// @clause{level-zero-ownership-keep} @clause{level-zero-ownership-transfer}
template <class Handle, auto Destroy>
shared<Handle> adopt(void* handle, bool is_owned) {
  if (is_owned) return owned<Handle, Destroy>{static_cast<Handle>(handle)};
  return {std::shared_ptr<void>{}, static_cast<Handle>(handle)};
}

/// Calls a function whose last parameter receives a new handle.
template <class Owner, class Function, class... Arguments>
Owner create(const Function& make, Arguments... arguments) {
  typename Owner::pointer handle = nullptr;
  make(arguments..., &handle);
  return Owner{handle};
}

/// A structure of the API that is zero but for its `stype`.
template <class Structure>
Structure blank(ze_structure_type_t type) {
  Structure result{};
  result.stype = type;
  return result;
}

/// Calls a function that gives first a count and then that many items.
template <class Item, class Function, class... Arguments>
std::vector<Item> enumerate(Item initial, const Function& get, Arguments... arguments) {
  std::uint32_t count = 0;
  get(arguments..., &count, nullptr);
  std::vector<Item> items(count, initial);
  if (count != 0) get(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

/// Calls a function that gives first a size and then a string of that size. Empty on failure.
template <class Function, class Handle>
std::string text_of(const Function& get, Handle handle) {
  std::size_t size = 0;
  if (!handle || get.attempt(handle, &size, nullptr) != ZE_RESULT_SUCCESS) return {};
  std::string text(size, '\0');
  get.attempt(handle, &size, text.data());
  return text.substr(0, text.find('\0'));
}

} // namespace refsycl::backend::level_zero
