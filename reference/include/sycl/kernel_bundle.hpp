#pragma once

#include <sycl/detail/runtime/bundle_core.hpp>
#include <sycl/device.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

/// The unit in which kernels are compiled and linked. Each kernel of the program has its own.
/// @clause{bundle-image-unit} @clause{bundle-image-per-kernel}
template <bundle_state State>
class device_image : public detail::device_image_base {
public:
  device_image() = delete;

  friend bool operator==(const device_image& a, const device_image& b) {
    return a.identity() == b.identity();
  }
  friend bool operator!=(const device_image& a, const device_image& b) { return !(a == b); }

private:
  friend detail::handle_access;
  device_image(detail::from_core_t /*tag*/, detail::image_ptr core) noexcept
      : device_image_base(std::move(core)) {}
};

/// Device images for some devices of one context, with values for specialization constants.
/// @clause{bundle-contents} @clause{bundle-image-iterator}
/// @clause{bundle-types-reference-semantics}
template <bundle_state State>
class kernel_bundle : public detail::kernel_bundle_base {
  using image_list = std::vector<device_image<State>>;

public:
  // @clause{bundle-image-iterator}
  using device_image_iterator = typename image_list::const_iterator;

  kernel_bundle() = delete;

  device_image_iterator begin() const { return images_->begin(); }
  device_image_iterator end() const { return images_->end(); }

  /// @clause{bundle-get-kernel}
  kernel get_kernel(const kernel_id& id) const
    requires(State == bundle_state::executable)
  {
    return kernel_for(id);
  }
  template <class KernelName>
    requires(State == bundle_state::executable)
  kernel get_kernel() const {
    return kernel_for(get_kernel_id<KernelName>());
  }

  /// @clause{specialization-bundle-set-get} @clause{specialization-bundle-unused}
  template <auto& SpecName>
    requires(State == bundle_state::input)
  void set_specialization_constant(detail::specialization_type<SpecName> value) {
    set_constant(detail::specialization<SpecName>::with(value));
  }

  /// @clause{bundle-equality}
  friend bool operator==(const kernel_bundle& a, const kernel_bundle& b) { return a.equals(b); }
  friend bool operator!=(const kernel_bundle& a, const kernel_bundle& b) { return !(a == b); }

private:
  friend detail::handle_access;

  kernel_bundle(detail::from_core_t /*tag*/, detail::bundle_ptr core)
      : kernel_bundle_base(std::move(core)) {
    // @clause{bundle-images}
    for (const detail::image_ptr& image : images())
      images_->push_back(detail::handle_access::make<device_image<State>>(image));
  }

  std::shared_ptr<image_list> images_ = std::make_shared<image_list>();
};

namespace detail {

template <class Selector, bundle_state State>
concept image_selector = std::is_invocable_v<Selector&, const device_image<State>&>;

template <bundle_state State>
kernel_bundle<State> to_bundle(bundle_ptr core) {
  return handle_access::make<kernel_bundle<State>>(std::move(core));
}

template <bundle_state State>
std::vector<bundle_ptr> cores_of(const std::vector<kernel_bundle<State>>& bundles) {
  std::vector<bundle_ptr> cores;
  cores.reserve(bundles.size());
  for (const auto& each : bundles) cores.push_back(handle_access::core(each));
  return cores;
}

} // namespace detail

/// The program's kernels that are compatible with one of the devices: all, those given, or those
/// whose images a selector accepts. An executable bundle is built by the time the call returns.
/// @clause{bundle-get-all} @clause{bundle-get-by-id} @clause{bundle-get-selector}
/// @clause{bundle-get-short-forms} @clause{bundle-states-offered}
/// @clause{specialization-bundle-defaults}
/// @{
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices) {
  return detail::to_bundle<State>(detail::get_bundle({State, owner, devices}));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices,
                                       const std::vector<kernel_id>& kernels) {
  return detail::to_bundle<State>(detail::get_bundle({State, owner, devices, &kernels}));
}
template <bundle_state State, detail::image_selector<State> Selector>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices,
                                       Selector selector) {
  return detail::to_bundle<State>(
      detail::get_bundle({State, owner, devices}, [&](const detail::image_ptr& core) {
        const auto image = detail::handle_access::make<device_image<State>>(core);
        return static_cast<bool>(selector(image));
      }));
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices) {
  // @clause{bundle-get-short-forms}
  return get_kernel_bundle<State>(owner, devices, {get_kernel_id<KernelName>()});
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner) {
  // @clause{bundle-get-short-forms}
  return get_kernel_bundle<State>(owner, owner.get_devices());
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner,
                                       const std::vector<kernel_id>& kernels) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), kernels);
}
template <bundle_state State, detail::image_selector<State> Selector>
kernel_bundle<State> get_kernel_bundle(const context& owner, Selector selector) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), std::move(selector));
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner) {
  return get_kernel_bundle<KernelName, State>(owner, owner.get_devices());
}
/// @}

/// Whether `get_kernel_bundle` would give each kernel asked for, or at least one if none is named.
/// @clause{bundle-has}
/// @{
template <bundle_state State>
bool has_kernel_bundle(const context& owner, const std::vector<device>& devices) {
  return detail::has_bundle({State, owner, devices});
}
template <bundle_state State>
bool has_kernel_bundle(const context& owner, const std::vector<device>& devices,
                       const std::vector<kernel_id>& kernels) {
  return detail::has_bundle({State, owner, devices, &kernels});
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& owner, const std::vector<device>& devices) {
  return has_kernel_bundle<State>(owner, devices, {get_kernel_id<KernelName>()});
}
template <bundle_state State>
bool has_kernel_bundle(const context& owner) {
  // @clause{bundle-get-short-forms}
  return has_kernel_bundle<State>(owner, owner.get_devices());
}
template <bundle_state State>
bool has_kernel_bundle(const context& owner, const std::vector<kernel_id>& kernels) {
  return has_kernel_bundle<State>(owner, owner.get_devices(), kernels);
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& owner) {
  return has_kernel_bundle<KernelName, State>(owner, owner.get_devices());
}
/// @}

/// The union of bundles with the same context and devices.
/// @clause{bundle-join} @clause{bundle-join-nothing}
template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>>& bundles) {
  return detail::to_bundle<State>(detail::join_bundles(detail::cores_of(bundles)));
}

/// Translates bundles to a later state, for some of their devices or for all that they share.
/// @clause{bundle-compile-link} @clause{specialization-bundle-inherits}
/// @clause{bundle-build-failure} @clause{bundle-compile-short-forms}
/// @{
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& input,
                                            const std::vector<device>& devices,
                                            const property_list& properties = {});
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& input,
                                            const property_list& properties = {});
kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>>& objects,
     const std::vector<device>& devices, const property_list& properties = {});
kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>>& objects,
     const property_list& properties = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& object,
                                             const std::vector<device>& devices,
                                             const property_list& properties = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& object,
                                             const property_list& properties = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& input,
                                              const std::vector<device>& devices,
                                              const property_list& properties = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& input,
                                              const property_list& properties = {});
/// @}

} // namespace sycl

template <sycl::bundle_state State>
struct std::hash<sycl::device_image<State>>
    : sycl::detail::identity_hash<sycl::device_image<State>> {};

template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>>
    : sycl::detail::identity_hash<sycl::kernel_bundle<State>> {};
