#include "api/core_of.hpp"
#include "core/program/bundle.hpp"
#include "core/system/aspect_names.hpp"

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

#include <algorithm>

namespace sycl {
namespace {

namespace core = refsycl::core;
using detail::clause;

const core::device_image& image_of(const kernel& subject) {
  const core::bundled_kernel& held = detail::core_of(subject);
  return *held.bundle->image_of(held.id);
}

/// The first `count` of SYCL's dimensions, as the arguments of an attribute.
std::string size_arguments(const detail::extent& sizes, int count) {
  std::string text;
  for (int axis = count - 1; axis >= 0; --axis)
    text += std::to_string(sizes[axis]) + (axis > 0 ? "," : "");
  return text;
}

/// The aspects whose bits are set, as the arguments of an attribute.
std::string aspect_arguments(std::uint64_t bits) {
  std::string text;
  for (std::size_t bit = 0; bit < core::aspect_names.size(); ++bit)
    if ((bits >> bit & 1) != 0)
      text.append(text.empty() ? "" : ",").append(core::aspect_names[bit]);
  return text;
}

} // namespace

// @clause{kernel-object-origin}
backend kernel::get_backend() const noexcept {
  return core_of(*this).bundle->context->platform().id;
}

// @clause{kernel-object-origin}
context kernel::get_context() const {
  return detail::handle_access::make<context>(core_of(*this).bundle->context);
}

// @clause{kernel-object-origin}
kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return detail::to_bundle<bundle_state::executable>(core_of(*this).bundle);
}

std::uint32_t info::kernel::num_args::query(const sycl::kernel& subject) {
  return static_cast<std::uint32_t>(image_of(subject).argument_count(detail::core_of(subject).id));
}

// @clause{kernel-info-attribute-text} @clause{kernel-info-attribute-format}
std::string info::kernel::attributes::query(const sycl::kernel& subject) {
  const auto traits = image_of(subject).traits(detail::core_of(subject).id);
  std::string text;
  const auto add = [&text](const char* name, const std::string& arguments) {
    text.append(text.empty() ? "" : " ").append(name).append('(' + arguments + ')');
  };
  if (const auto& size = traits.required_work_group_size; size[0] != 0)
    add("reqd_work_group_size", size_arguments(size, traits.required_dimensions));
  if (const auto& size = traits.work_group_size_hint; size[0] != 0)
    add("work_group_size_hint", size_arguments(size, size[2] != 1 ? 3 : size[1] != 1 ? 2 : 1));
  if (traits.required_sub_group_size != 0)
    add("reqd_sub_group_size", std::to_string(traits.required_sub_group_size));
  if ((traits.required_aspects >> detail::kernel_traits::has_aspect_list & 1) != 0)
    add("device_has",
        aspect_arguments(traits.required_aspects >> detail::kernel_traits::aspect_list));
  return text;
}

range<3> info::kernel_device_specific::global_work_size::query(const sycl::kernel& /*subject*/,
                                                               const sycl::device& /*target*/) {
  raise(errc::invalid, clause{"kernel-info-native-only"},
        "global_work_size is known only for a built-in kernel or on a custom device");
}

/// @clause{kernel-info-queries}
detail::kernel_facts detail::facts_of(const kernel& subject, const device& target) {
  const auto& [bundle, id] = core_of(subject);
  core::device& member = core_of(target);
  const auto& properties = member.properties();
  const core::device_image* image = bundle->image_of(id, member);
  if (image == nullptr || !bundle->context->contains(member))
    raise(errc::invalid, clause{"kernel-info-incompatible"},
          std::string{id.get_name()} + " cannot run on " + properties.name + " in its context");
  const auto& loaded = image->load(id, *bundle->context, member);
  const kernel_traits& traits = loaded.traits;

  kernel_facts facts{};
  // @clause{group-function-resources} @clause{kernel-info-work-group-size}
  facts.work_group_size = std::min(loaded.limits.work_group_size, properties.max_work_group_size);
  // @clause{kernel-info-work-group-size}
  facts.preferred_work_group_size_multiple =
      std::min(loaded.limits.preferred_work_group_size_multiple, facts.work_group_size);
  // @clause{kernel-info-private-memory-source}
  facts.private_mem_size = loaded.limits.private_memory;
  // @clause{kernel-info-attributes} @clause{kernel-info-attribute-format}
  if (traits.required_work_group_size[0] != 0)
    for (int d = 0, count = traits.required_dimensions; d < 3; ++d)
      facts.compile_work_group_size[d] =
          d < count ? traits.required_work_group_size[count - 1 - d] : 1;

  // @clause{kernel-info-attributes}
  facts.compile_sub_group_size = static_cast<std::uint32_t>(traits.required_sub_group_size);
  // @clause{kernel-info-sub-groups}
  const auto [narrowest, widest] = std::ranges::minmax(
      traits.required_sub_group_size != 0 ? std::vector{traits.required_sub_group_size}
                                          : properties.sub_group_sizes);
  // @clause{kernel-info-sub-groups}
  facts.max_sub_group_size = static_cast<std::uint32_t>(
      traits.required_sub_group_size != 0 || loaded.limits.sub_group_size == 0
          ? widest
          : std::min(widest, loaded.limits.sub_group_size));
  // @clause{kernel-info-sub-groups}
  facts.max_num_sub_groups = static_cast<std::uint32_t>(std::min<std::size_t>(
      (facts.work_group_size + narrowest - 1) / narrowest, properties.max_num_sub_groups));
  // @clause{kernel-info-work-group-size}
  return facts;
}

// @clause{dialect-resident-groups}
std::size_t ext::oneapi::experimental::info::kernel_queue_specific::max_num_work_groups::query(
    const sycl::kernel& subject, const sycl::queue& target, std::size_t group_size,
    std::size_t local_bytes) {
  const sycl::device where = target.get_device();
  const auto& limits = sycl::detail::properties_of(where);
  const bool fits = group_size <= sycl::detail::facts_of(subject, where).work_group_size &&
                    local_bytes <= limits.local_mem_size;
  return fits ? limits.max_compute_units : 0;
}

} // namespace sycl
