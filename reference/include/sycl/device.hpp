#pragma once

#include <sycl/detail/runtime/handle.hpp>
#include <sycl/detail/runtime/information.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info/device.hpp>

namespace sycl {
namespace ext::oneapi {

/// What one device may be able to do with another's memory. @clause{peer-access-query}
enum class peer_access : int { access_supported, atomics_supported };

} // namespace ext::oneapi

/// A processor on which kernels run.
/// @clause{device-info-types} @clause{device-info-platform} @clause{device-work-group-limits}
/// @clause{device-memory-limits} @clause{device-base-alignment} @clause{device-image-limits}
/// @clause{device-fp-config} @clause{device-absent-fp-types} @clause{device-atomic-orders}
/// @clause{device-atomic-scopes} @clause{device-built-in-kernels}
/// @clause{device-deprecated-aspect-queries} @clause{device-byte-order}
/// @clause{device-opencl-only-queries} @clause{device-root-has-no-parent}
/// @clause{device-available} @clause{device-vendor-id} @clause{device-global-memory}
/// @clause{device-vector-widths} @clause{device-fence-scopes} @clause{device-printf-buffer}
/// @clause{device-extension-names}
class device : public detail::handle<device, refsycl::core::device>,
               public detail::with_information<device> {
public:
  /// The device that `default_selector_v` picks.
  /// @clause{device-default}
  device();

  /// The device to which `selector` gives the highest score. Throws `errc::runtime` if all scores
  /// are negative.
  /// @clause{selector-callable} @clause{selector-sees-all-devices} @clause{selector-highest-score}
  /// @clause{selector-no-device} @clause{selector-tie} @clause{device-from-selector}
  template <detail::device_selector Selector>
  explicit device(const Selector& selector) : device(select(std::cref(selector))) {}

  backend get_backend() const noexcept;
  platform get_platform() const;

  /// Whether the device has an aspect.
  /// @clause{aspect-list} @clause{aspect-device-type} @clause{aspect-implications}
  /// @clause{aspect-kernel-features} @clause{aspect-runtime-features} @clause{aspect-usm}
  /// @clause{aspect-emulated-debuggable}
  bool has(aspect wanted) const;
  // @clause{aspect-device-type}
  bool is_cpu() const { return has(aspect::cpu); }
  // @clause{aspect-device-type}
  bool is_gpu() const { return has(aspect::gpu); }
  // @clause{aspect-device-type}
  bool is_accelerator() const { return has(aspect::accelerator); }
  /// Deprecated: use `has`.
  /// @clause{device-extensions}
  bool has_extension(const std::string& extension) const;

  /// No device supports a partition, so each form throws `errc::feature_not_supported`.
  /// @clause{device-partition-unsupported} @clause{device-partition-limits}
  /// @clause{device-partition-overloads} @clause{device-no-partition}
  /// @{
  template <info::partition_property Partition>
    requires(Partition == info::partition_property::partition_equally)
  std::vector<device> create_sub_devices(std::size_t /*count*/) const {
    refuse_partition();
  }
  // @clause{device-partition-overloads}
  template <info::partition_property Partition>
    requires(Partition == info::partition_property::partition_by_counts)
  std::vector<device> create_sub_devices(const std::vector<std::size_t>& /*counts*/) const {
    refuse_partition();
  }
  template <info::partition_property Partition>
    requires(Partition == info::partition_property::partition_by_affinity_domain)
  std::vector<device> create_sub_devices(info::partition_affinity_domain /*domain*/) const {
    refuse_partition();
  }
  /// @}

  /// Whether this device's kernels can use the device allocations of `peer`.
  /// @clause{peer-access-query}
  bool ext_oneapi_can_access_peer(
      const device& peer,
      ext::oneapi::peer_access kind = ext::oneapi::peer_access::access_supported) const;
  /// Throws `errc::feature_not_supported` if that is not possible.
  /// @clause{peer-access-enable}
  void ext_oneapi_enable_peer_access(const device& peer) const;
  /// Throws `errc::invalid` unless that is enabled. @clause{peer-access-enable}
  void ext_oneapi_disable_peer_access(const device& peer) const;

  /// The devices of that type on all platforms, always in the same order.
  /// @clause{device-list} @clause{device-list-by-type}
  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

private:
  friend detail::handle_access;
  using handle::handle;

  static device select(const detail::device_scorer& score);
  [[noreturn]] void refuse_partition() const;
};

} // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::identity_hash<sycl::device> {};
