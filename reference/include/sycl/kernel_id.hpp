#pragma once

#include <sycl/detail/abi/kernel_entry.hpp>
#include <sycl/detail/runtime/handle.hpp>

#include <vector>

namespace sycl {

class device;

/// Identifies a kernel of the program, or one that came from a back end.
/// @clause{kernel-id-identity} @clause{bundle-types-not-default-constructible}
class kernel_id {
public:
  kernel_id() = delete;
  /// For the runtime. `key` tells kernels apart, and `name` outlives the identifier.
  constexpr kernel_id(detail::from_core_t /*tag*/, const void* key, const char* name) noexcept
      : key_(key), name_(name) {}

  /// The kernel's name type as the compiler spells it. @clause{kernel-id-name}
  /// @clause{kernel-id-spelling}
  const char* get_name() const noexcept { return name_; }

  friend bool operator==(const kernel_id& a, const kernel_id& b) { return a.key_ == b.key_; }
  friend bool operator!=(const kernel_id& a, const kernel_id& b) { return !(a == b); }

private:
  friend detail::handle_access;
  const void* identity() const noexcept { return key_; }

  const void* key_;
  const char* name_;
};

/// The identifier of the kernel named `KernelName`, in whichever library defines it.
/// @clause{kernel-id-by-name} @clause{kernel-id-across-libraries}
template <class KernelName>
kernel_id get_kernel_id() {
  const char* const name = detail::identify(detail::kernel_key<KernelName>);
  return {detail::from_core_t{}, name, name};
}

/// The kernels that the program defines. @clause{kernel-ids-all}
std::vector<kernel_id> get_kernel_ids();

/// Whether the device can run each of the kernels. @clause{kernel-compatible}
bool is_compatible(const std::vector<kernel_id>& kernels, const device& target);

template <class KernelName>
bool is_compatible(const device& target) {
  return is_compatible({get_kernel_id<KernelName>()}, target);
}

namespace info::device {

/// No back end exposes built-in kernels. @clause{kernel-id-built-in}
/// @clause{kernel-built-in-none} @clause{device-no-built-in-kernels}
struct built_in_kernel_ids {
  using return_type = std::vector<kernel_id>;
  static return_type query(const sycl::device& /*subject*/) { return {}; }
};

} // namespace info::device
} // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::identity_hash<sycl::kernel_id> {};
