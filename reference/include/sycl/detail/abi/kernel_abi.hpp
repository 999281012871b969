#pragma once

// What compiled kernels and the runtime agree on.

#include <sycl/detail/abi/kernel_name.hpp>
#include <sycl/detail/abi/version.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// Sizes along x, y and z. x varies fastest, so it is SYCL's last dimension; unused ones are 1.
using extent = std::array<std::size_t, 3>;

/// The alignment of a work-group's block of local memory on the host device.
inline constexpr std::size_t local_memory_alignment = 128;

/// On a GPU that takes PTX, a local accessor of such elements starts at a multiple of this, so that
/// several can be loaded at once.
constexpr std::size_t warp_alignment(std::size_t element_size) {
  return element_size >= 4 ? 16 : 1;
}

enum class kernel_form : std::uint8_t {
  single_task,
  /// No work-groups are visible. A device may run more work-items than asked for, and the
  /// kernel's body ignores those outside its range.
  range,
  nd_range,
};

/// The work that the host device hands to one call of a kernel's `host_entry`.
struct host_work;

/// What the device compiler made of a kernel: see compiled_kernel.hpp.
struct compiled_kernel;

/// One kernel of the program. There is one object per kernel, with static storage duration, and it
/// is initialised before any code runs.
struct kernel_record {
  std::uint64_t version; ///< The `abi_version` of the headers that made it.
  /// Null when no device compiler saw the kernel.
  const compiled_kernel* compiled;
  /// The kernel's name type as the compiler spells it. Never null, and not always unique.
  const char* name;
  /// The user's kernel name type: `&kernel_key<Name>`.
  const name_record* key;
  kernel_form form;
  /// Runs part of the kernel on the host device. `body` is the launch's block of arguments.
  void (*host_entry)(const void* body, host_work& work);
  /// The runtime's number for this registration, or zero before it. Unlike the record's address,
  /// it is never reused when a library is unloaded.
  mutable std::uint64_t serial = 0;
};

/// The `init_priority` of a registration: before the program's own initialisers, in any file.
inline constexpr int registration_priority = 101;

/// Adds a kernel to the program's list for as long as its executable or library is loaded. Ends
/// the program if the kernel is of another `abi_version`.
class kernel_registration {
public:
  explicit kernel_registration(const kernel_record& kernel) noexcept;
  kernel_registration(const kernel_registration&) = delete;
  kernel_registration& operator=(const kernel_registration&) = delete;
  ~kernel_registration();

private:
  const kernel_record* kernel_;
};

} // namespace sycl::detail
