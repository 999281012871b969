#pragma once

// What the device compiler finds in the headers by name or by position. layout.hpp checks the
// positions.

namespace sycl::detail::compiler_names {

// In namespace sycl::detail.
inline constexpr const char* version = "abi_version";
inline constexpr const char* definition = "kernel_definition";

// The members of a `kernel_definition`.
inline constexpr const char* function_type = "function_type";
inline constexpr const char* form = "form";
inline constexpr const char* dimensions = "dimensions";
inline constexpr const char* is_serial = "is_serial";
inline constexpr const char* define = "define";
inline constexpr const char* device_entry = "device_entry";
inline constexpr const char* record = "record";

inline constexpr const char* range = "sycl::range";
inline constexpr const char* local_accessor = "sycl::local_accessor";
/// The members of a local accessor that hold the range with which it was constructed.
inline constexpr const char* accessor_ranges[] = {"count_", "whole_"};

inline constexpr const char* device_global = "sycl::ext::oneapi::experimental::device_global";
// The symbols of the functions in device_variables.hpp.
inline constexpr const char* register_variables =
    "_ZN4sycl6detail18register_variablesEPKNS0_14named_variableE";
inline constexpr const char* forget_variables =
    "_ZN4sycl6detail16forget_variablesEPKNS0_14named_variableE";

/// The annotation in the body of the host's loop over a row of work-items.
inline constexpr const char* work_item_mark = "refsycl.work_item";

/// The position of `compiled` among the members of `kernel_record`.
inline constexpr unsigned compiled_position = 1;

/// How many members `attribute::value` has. Each is read by its position.
inline constexpr unsigned attribute_members = 4;

} // namespace sycl::detail::compiler_names
