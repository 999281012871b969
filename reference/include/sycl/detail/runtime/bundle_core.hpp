#pragma once

// What kernel bundles and device images do in every state.

#include <sycl/kernel.hpp>
#include <sycl/specialization_id.hpp>

#include <functional>

namespace refsycl::core {
class bundle;
class device_image;
} // namespace refsycl::core

namespace sycl::detail {

using bundle_ptr = std::shared_ptr<refsycl::core::bundle>;
using image_ptr = std::shared_ptr<const refsycl::core::device_image>;

class device_image_base {
public:
  /// Whether the image holds the kernel, and the device, if one is given, can run it.
  /// @clause{device-image-has-kernel}
  bool has_kernel(const kernel_id& id) const noexcept;
  bool has_kernel(const kernel_id& id, const device& target) const noexcept;

protected:
  friend handle_access;

  explicit device_image_base(image_ptr core) noexcept : core_(std::move(core)) {}
  const void* identity() const noexcept;

  image_ptr core_;
};

class kernel_bundle_base {
public:
  /// @clause{bundle-images}
  bool empty() const noexcept { return images().empty(); }

  /// @clause{bundle-get-devices}
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;

  /// @clause{bundle-has-kernel}
  bool has_kernel(const kernel_id& id) const noexcept;
  bool has_kernel(const kernel_id& id, const device& target) const noexcept;
  template <class KernelName>
  bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<KernelName>());
  }
  template <class KernelName>
  bool has_kernel(const device& target) const noexcept {
    return has_kernel(get_kernel_id<KernelName>(), target);
  }
  std::vector<kernel_id> get_kernel_ids() const;

  /// A kernel that takes a `kernel_handler` counts as using each constant that any kernel reads.
  /// @clause{specialization-bundle-queries}
  bool contains_specialization_constants() const noexcept { return uses_constant(nullptr); }
  template <auto& SpecName>
  bool has_specialization_constant() const noexcept {
    return uses_constant(&SpecName);
  }
  /// Constants are always emulated. @clause{specialization-emulated}
  bool native_specialization_constant() const noexcept { return false; }

  /// @clause{specialization-bundle-set-get}
  template <auto& SpecName>
  specialization_type<SpecName> get_specialization_constant() const {
    return specialization<SpecName>::or_default(find_constant(&SpecName).get());
  }

protected:
  friend handle_access;

  explicit kernel_bundle_base(bundle_ptr core) noexcept : core_(std::move(core)) {}

  const std::vector<image_ptr>& images() const noexcept;
  kernel kernel_for(const kernel_id& id) const;
  void set_constant(specialization_value given);
  bool equals(const kernel_bundle_base& other) const noexcept;
  /// The same for equal bundles.
  const void* identity() const noexcept;

  bundle_ptr core_;

private:
  bool uses_constant(const void* id) const noexcept;
  std::shared_ptr<const void> find_constant(const void* id) const;
};

/// What a call of `get_kernel_bundle` or `has_kernel_bundle` asks for.
struct bundle_request {
  bundle_state state;
  const context& owner;
  const std::vector<device>& devices;
  const std::vector<kernel_id>* kernels = nullptr; ///< Null for all that are compatible.
};

bool has_bundle(const bundle_request& request);
/// An empty `selector` accepts every image.
bundle_ptr get_bundle(const bundle_request& request,
                      const std::function<bool(const image_ptr&)>& selector = {});
bundle_ptr join_bundles(const std::vector<bundle_ptr>& inputs);

} // namespace sycl::detail
