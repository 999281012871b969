#pragma once

#include "core/program/specializations.hpp"
#include "core/system/context.hpp"

#include <sycl/detail/runtime/bundle_core.hpp>
#include <sycl/detail/runtime/command_group.hpp>

#include <span>

namespace refsycl::core {

using sycl::detail::image_ptr;
using image_list = std::vector<image_ptr>;

/// Kernels that are translated together: one of the program's, or a driver's own program.
class device_image {
public:
  explicit device_image(std::vector<sycl::kernel_id> kernels) : kernels(std::move(kernels)) {}
  device_image(const device_image&) = delete;
  device_image& operator=(const device_image&) = delete;
  virtual ~device_image() = default;

  bool holds(const sycl::kernel_id& id) const;

  /// The same for two objects that stand for the same image.
  virtual const void* identity() const { return this; }

  virtual bool runs_on(const device& target) const = 0;

  /// Translates `images`, which are this one and others of its class, for devices of which each
  /// runs on at least one. Throws `errc::build`.
  virtual image_list translate(const image_list& images, sycl::bundle_state to, context& owner,
                               std::span<device* const> targets) const = 0;

  /// One of the kernels of an executable image, on a device on which the image runs.
  virtual const loaded_kernel& load(const sycl::kernel_id& id, context& owner,
                                    device& target) const = 0;

  /// What the kernel's attributes ask for.
  virtual backend::kernel_traits traits(const sycl::kernel_id& /*id*/) const { return {}; }

  /// Throws `errc::invalid` for a kernel that is written in SYCL, which has no such arguments.
  virtual std::size_t argument_count(const sycl::kernel_id& id) const = 0;

  /// Appends a launch with the arguments that the group has set. Throws `errc::invalid` for a
  /// kernel that is written in SYCL.
  virtual void enqueue(command_group& group, const sycl::kernel_id& id,
                       sycl::detail::kernel_form form,
                       const sycl::detail::launch_shape& shape) const = 0;

  const std::vector<sycl::kernel_id> kernels;
};

/// An image for each kernel that the program defines, oldest first.
image_list program_images();

/// What the copies of one `sycl::kernel_bundle` share. Only its constants ever change.
class bundle {
public:
  /// Drops the duplicates among the devices and among the images.
  bundle(std::shared_ptr<core::context> owner, std::vector<device*> devices, image_list images,
         specializations constants = {});

  /// Null if no image holds the kernel.
  const device_image* image_of(const sycl::kernel_id& id) const;
  /// Null if no image that runs on the device holds the kernel.
  const device_image* image_of(const sycl::kernel_id& id, const device& target) const;

  /// Throws `errc::kernel_not_supported` unless the bundle lets the device run this kernel.
  void check_holds(const sycl::detail::kernel_record& kernel, const device& target) const;

  specializations constants() const;
  void set_constant(sycl::detail::specialization_value given);

  const std::shared_ptr<core::context> context;
  const std::vector<device*> devices;
  const image_list images;

private:
  mutable std::mutex mutex_;
  specializations constants_;
};

/// What the copies of one `sycl::kernel` share.
struct bundled_kernel {
  std::shared_ptr<core::bundle> bundle;
  sycl::kernel_id id;
};

} // namespace refsycl::core
