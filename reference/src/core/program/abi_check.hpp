#pragma once

#include <cstdint>

namespace refsycl::core {

/// Ends the program unless `version` is this library's, and names the file that holds `address`.
/// No exception would do: it is found in an initialiser, and that file's inline code cannot be
/// trusted with any of the runtime's objects.
/// @clause{build-other-release}
void require_version(std::uint64_t version, const void* address) noexcept;

} // namespace refsycl::core
