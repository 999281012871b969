// The members of kernel_bundle and device_image.

#include "api/core_of.hpp"
#include "core/program/bundle.hpp"

#include <algorithm>

namespace sycl::detail {

namespace core = refsycl::core;

bool device_image_base::has_kernel(const kernel_id& id) const noexcept { return core_->holds(id); }

// @clause{device-image-has-kernel}
bool device_image_base::has_kernel(const kernel_id& id, const device& target) const noexcept {
  return core_->holds(id) && core_->runs_on(core_of(target));
}

const void* device_image_base::identity() const noexcept { return core_->identity(); }

backend kernel_bundle_base::get_backend() const noexcept { return core_->context->platform().id; }

context kernel_bundle_base::get_context() const noexcept {
  return handle_access::make<context>(core_->context);
}

// @clause{bundle-get-devices}
std::vector<device> kernel_bundle_base::get_devices() const noexcept {
  std::vector<device> devices;
  devices.reserve(core_->devices.size());
  for (core::device* member : core_->devices) devices.push_back(to_public(*member));
  return devices;
}

bool kernel_bundle_base::has_kernel(const kernel_id& id) const noexcept {
  return core_->image_of(id) != nullptr;
}

bool kernel_bundle_base::has_kernel(const kernel_id& id, const device& target) const noexcept {
  return core_->image_of(id, core_of(target)) != nullptr;
}

// @clause{bundle-has-kernel}
std::vector<kernel_id> kernel_bundle_base::get_kernel_ids() const {
  std::vector<kernel_id> ids;
  for (const image_ptr& image : images())
    ids.insert(ids.end(), image->kernels.begin(), image->kernels.end());
  return ids;
}

const std::vector<image_ptr>& kernel_bundle_base::images() const noexcept { return core_->images; }

kernel kernel_bundle_base::kernel_for(const kernel_id& id) const {
  if (!has_kernel(id))
    raise(errc::invalid, clause{"bundle-get-kernel"},
          std::string{"the kernel bundle does not hold "} + id.get_name());
  // @clause{kernel-object-origin} @clause{opencl-bundle-kernel}
  return handle_access::make<kernel>(
      std::make_shared<const core::bundled_kernel>(core::bundled_kernel{core_, id}));
}

void kernel_bundle_base::set_constant(specialization_value given) {
  core_->set_constant(std::move(given));
}

std::shared_ptr<const void> kernel_bundle_base::find_constant(const void* id) const {
  return core_->constants().find(id);
}

// @clause{specialization-bundle-queries}
bool kernel_bundle_base::uses_constant(const void* id) const noexcept {
  return core::is_read_by_device_code(id) &&
         std::ranges::any_of(images(), [](const image_ptr& image) {
           return core::takes_kernel_handler(image->identity());
         });
}

// @clause{bundle-equality} @clause{bundle-types-reference-semantics}
bool kernel_bundle_base::equals(const kernel_bundle_base& other) const noexcept {
  const core::bundle &a = *core_, &b = *other.core_;
  constexpr auto identity = &core::device_image::identity;
  return a.context == b.context && std::ranges::is_permutation(a.devices, b.devices) &&
         std::ranges::is_permutation(a.images, b.images, {}, identity, identity);
}

// @clause{bundle-equality} @clause{bundle-types-reference-semantics}
const void* kernel_bundle_base::identity() const noexcept {
  auto sum = reinterpret_cast<std::uintptr_t>(core_->context.get());
  for (const image_ptr& image : images())
    sum += reinterpret_cast<std::uintptr_t>(image->identity());
  return reinterpret_cast<const void*>(sum);
}

} // namespace sycl::detail
