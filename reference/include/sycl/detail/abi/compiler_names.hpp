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

/// The annotation in the body of the host's loop over a row of work-items.
inline constexpr const char* work_item_mark = "refsycl.work_item";

/// The position of `compiled` among the members of `kernel_record`.
inline constexpr unsigned compiled_position = 1;

/// How many members `attribute::value` has. Each is read by its position.
inline constexpr unsigned attribute_members = 4;

} // namespace sycl::detail::compiler_names
