#pragma once

#include <level_zero/ze_api.h>

#include <cstddef>
#include <cstdint>

namespace software_driver {

/// Changes what a device has said of itself. The `stype` of `answer` tells which structure it is.
using amendment = void (*)(ze_device_handle_t device, ze_base_properties_t* answer);

/// How a test steers the driver. `zeDriverGetExtensionFunctionAddress` gives its address.
struct control {
  static constexpr const char* name = "refsyclSoftwareDriverControl";

  /// A breach of a rule aborts the program, unless it is tolerated: then the call fails.
  void (*tolerate_breaches)(bool tolerate);
  /// The message of the latest tolerated breach, once; otherwise empty.
  const char* (*take_breach)();
  /// Makes the next call of a function, such as "zeModuleCreate", give `result`.
  void (*fail_next)(const char* function, ze_result_t result);
  /// Makes the next module fail to build, with this log.
  void (*fail_next_build)(const char* log);
  /// Restarts the generator that decides which of the running commands finishes next.
  void (*set_seed)(std::uint64_t seed);
  /// Device and shared allocations together may take this much, on each device.
  void (*set_memory_size)(std::size_t bytes);
  /// Handles and allocations that have been made and not destroyed.
  std::size_t (*live_objects)();
  /// Passes each later description of a device through `amend`. The device works as before.
  void (*amend_descriptions)(amendment amend);
  /// Lists one more driver, with devices of its own.
  ze_driver_handle_t (*add_driver)();
};

} // namespace software_driver
