#pragma once

#include <sycl/exception.hpp>
#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

/// Devices of one platform that can share USM allocations and kernels.
/// @clause{context-platform} @clause{context-info} @clause{context-atomic-capabilities}
/// @clause{context-atomic-orders} @clause{context-atomic-scopes} @clause{context-fence-scopes}
class context : public detail::handle<context, refsycl::core::context>,
                public detail::with_information<context>,
                public detail::with_properties<context> {
public:
  /// A new context for the default device, one device, a platform's devices or a list of devices.
  /// `handler` receives the asynchronous errors of the queues that have none of their own. Throws
  /// `errc::invalid` for a list that is empty or spans platforms.
  /// @clause{context-default-device} @clause{context-given-devices} @clause{context-no-devices}
  /// @clause{context-one-platform}
  /// @clause{context-constructors} @clause{context-default-only-device}
  /// @clause{context-repeated-device} @clause{context-async-handler}
  /// @clause{context-mixed-platforms}
  /// @{
  explicit context(const property_list& properties = {});
  explicit context(async_handler handler, const property_list& properties = {});
  explicit context(const device& member, const property_list& properties = {});
  explicit context(const device& member, async_handler handler,
                   const property_list& properties = {});
  explicit context(const platform& whole, const property_list& properties = {});
  explicit context(const platform& whole, async_handler handler,
                   const property_list& properties = {});
  explicit context(const std::vector<device>& members, const property_list& properties = {});
  explicit context(const std::vector<device>& members, async_handler handler,
                   const property_list& properties = {});
  /// @}

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;

private:
  friend detail::handle_access;
  friend with_properties;
  using handle::handle;

  const property_list& properties() const noexcept;
};

namespace detail {

/// The capabilities that all the devices of a context have.
/// @clause{context-atomic-capabilities} @clause{context-atomic-orders}
/// @clause{context-atomic-scopes} @clause{context-fence-scopes} @clause{memory-order-support}
/// @clause{memory-scope-support}
template <class DeviceDescriptor>
struct common_capabilities {
  using return_type = typename DeviceDescriptor::return_type;
  static return_type query(const context& subject) {
    const auto members = subject.get_devices();
    return_type common;
    for (const auto capability : DeviceDescriptor::query(members.front())) {
      std::size_t holders = 0;
      for (const auto& member : members)
        for (const auto offered : DeviceDescriptor::query(member)) holders += offered == capability;
      if (holders == members.size()) common.push_back(capability);
    }
    return common;
  }
};

} // namespace detail

namespace info::context {

struct platform {
  using return_type = sycl::platform;
  static return_type query(const sycl::context& subject) { return subject.get_platform(); }
};

struct devices {
  using return_type = std::vector<sycl::device>;
  static return_type query(const sycl::context& subject) { return subject.get_devices(); }
};

struct atomic_memory_order_capabilities
    : detail::common_capabilities<device::atomic_memory_order_capabilities> {};
struct atomic_fence_order_capabilities
    : detail::common_capabilities<device::atomic_fence_order_capabilities> {};
struct atomic_memory_scope_capabilities
    : detail::common_capabilities<device::atomic_memory_scope_capabilities> {};
struct atomic_fence_scope_capabilities
    : detail::common_capabilities<device::atomic_fence_scope_capabilities> {};

} // namespace info::context
} // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::identity_hash<sycl::context> {};
