#include "core/program/kernel_checks.hpp"

#include "backend/group_size.hpp"
#include "core/observer.hpp"
#include "core/system/aspect_names.hpp"

#include <algorithm>

namespace refsycl::core {
namespace {

using sycl::errc;
using sycl::detail::clause;
using sycl::detail::extent;

/// In SYCL's order of dimensions.
std::string to_string(const extent& sizes, int dimensions) {
  std::string text = "{";
  for (int axis = dimensions - 1; axis >= 0; --axis)
    text += std::to_string(sizes[axis]) + (axis > 0 ? ", " : "}");
  return text;
}

/// Empty if the product overflows.
std::optional<std::size_t> volume(const extent& sizes) {
  std::size_t product = 1;
  for (const std::size_t size : sizes)
    if (__builtin_mul_overflow(product, size, &product)) return {};
  return product;
}

bool within(const extent& sizes, const extent& limits) {
  return std::ranges::equal(sizes, limits, std::less_equal<>{});
}

bool fits_work_group(const device& target, const extent& local, std::size_t limit) {
  return within(local, target.properties().max_work_item_sizes) &&
         volume(local).value_or(SIZE_MAX) <= limit;
}

} // namespace

// @clause{kernel-compatible} @clause{opencl-extension-use} @clause{optional-feature-list}
// @clause{attribute-device-has}
std::string missing_feature(const device& target, const backend::kernel_traits& traits) {
  const auto& properties = target.properties();
  for (std::size_t bit = 0; bit < aspect_names.size(); ++bit)
    if ((traits.required_aspects >> bit & 1) != 0 && !target.has(static_cast<sycl::aspect>(bit)))
      return std::string{"aspect::"} + aspect_names[bit];
  if (traits.required_sub_group_size != 0 &&
      std::ranges::count(properties.sub_group_sizes, traits.required_sub_group_size) == 0)
    return "sub-groups of " + std::to_string(traits.required_sub_group_size);
  if (!fits_work_group(target, traits.required_work_group_size, properties.max_work_group_size))
    return "work-groups of " +
           to_string(traits.required_work_group_size, traits.required_dimensions);
  return {};
}

void check_device_supports(const device& target, const backend::kernel_traits& traits) {
  if (const std::string missing = missing_feature(target, traits); !missing.empty())
    raise(errc::kernel_not_supported, clause{"optional-feature-unsupported"},
          "the kernel needs " + missing + ", which " + target.properties().name + " lacks");
}

void check_shape(const device& target, const loaded_kernel& kernel, sycl::detail::kernel_form form,
                 const sycl::detail::launch_shape& shape) {
  // @clause{kernel-empty-range} @clause{nd-range-indivisible}
  if (is_empty(shape)) return;
  const auto global = [&] {
    return "the global size " + to_string(shape.global, shape.dimensions);
  };
  const auto local = [&] { return "the local size " + to_string(shape.local, shape.dimensions); };
  if (!volume(shape.global))
    raise(errc::nd_range, clause{"nd-range-too-large"}, global() + " overflows std::size_t");
  if (form == sycl::detail::kernel_form::range && !target.is_in_process())
    backend::cover_range(shape.global, target.properties(), kernel.limits); // For what it throws.
  if (form != sycl::detail::kernel_form::nd_range) return;

  extent groups{};
  for (std::size_t axis = 0; axis < groups.size(); ++axis) {
    // @clause{opencl-kernel-nd-range}
    if (shape.local[axis] == 0 || shape.global[axis] % shape.local[axis] != 0)
      raise(errc::nd_range, clause{"nd-range-indivisible"},
            global() + " is not a multiple of " + local());
    groups[axis] = shape.global[axis] / shape.local[axis];
  }

  const auto& required = kernel.traits.required_work_group_size;
  if (required[0] != 0 && required != shape.local)
    raise(errc::nd_range, clause{"attribute-work-group-size-mismatch"},
          local() + " differs from the kernel's reqd_work_group_size " +
              to_string(required, kernel.traits.required_dimensions));
  if (const auto& limits = kernel.limits;
      limits.private_memory != 0 && volume(shape.local) > limits.work_group_size &&
      fits_work_group(target, shape.local, target.properties().max_work_group_size))
    raise(errc::nd_range, clause{"backend-private-memory"},
          local() + " is past this kernel's limit of " + std::to_string(limits.work_group_size) +
              " work-items, each of which takes " + std::to_string(limits.private_memory) +
              " bytes of private memory");
  if (!fits_work_group(target, shape.local, kernel.limits.work_group_size))
    raise(errc::nd_range, clause{"nd-range-too-large"},
          local() + " is past the limit of " + std::to_string(kernel.limits.work_group_size) +
              " work-items, or of " +
              to_string(target.properties().max_work_item_sizes, shape.dimensions));
  if (const std::size_t width = kernel.traits.required_sub_group_size;
      width != 0 && (kernel.features & bit_of(backend::code_feature::sub_groups)) != 0 &&
      target.driver.abilities().needs_sub_group_size &&
      volume(shape.local).value_or(0) % width != 0)
    raise(errc::nd_range, clause{"sub-group-short-last"},
          local() + " is not a multiple of the kernel's reqd_sub_group_size " +
              std::to_string(width) + ", and the driver of " + target.properties().name +
              " cannot make a shorter sub-group");
  // @clause{khr-max-work-group-range} @clause{khr-max-work-groups-exceeded}
  if (!within(groups, target.properties().max_work_groups)) {
    // @clause{khr-max-work-groups-exceeded}
    the_observer().breach(clause{"khr-max-work-groups-exceeded"},
                          "a kernel is launched with more work-groups than the device allows");
    raise(errc::nd_range, clause{"khr-max-work-groups-refused"},
          to_string(groups, shape.dimensions) + " work-groups are past the limit of " +
              to_string(target.properties().max_work_groups, shape.dimensions));
  }
}

bool is_empty(const sycl::detail::launch_shape& shape) {
  return std::ranges::count(shape.global, 0U) != 0;
}

} // namespace refsycl::core
