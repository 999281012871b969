// The free functions that find, join and translate kernel bundles.

#include "api/core_of.hpp"
#include "core/program/bundle.hpp"

#include <sycl/kernel_bundle.hpp>

#include <algorithm>
#include <typeinfo>

namespace sycl {
namespace {

namespace core = refsycl::core;
using core::image_list;
using detail::bundle_ptr;
using detail::clause;
using detail::image_ptr;
using device_list = std::vector<core::device*>;

/// Throws `errc::invalid` unless `devices` are some of `allowed`, which are those of `owner`.
/// @clause{bundle-compile-bad-devices}
device_list some_of(const std::vector<device>& devices, const device_list& allowed, clause rule,
                    const char* owner) {
  // @clause{bundle-get-bad-devices}
  if (devices.empty()) raise(errc::invalid, rule, "a kernel bundle needs at least one device");
  device_list members;
  for (const device& next : devices) {
    core::device& member = detail::core_of(next);
    if (std::ranges::count(allowed, &member) == 0)
      raise(errc::invalid, rule, member.properties().name + " is not a device of " + owner);
    // @clause{bundle-get-devices}
    members.push_back(&member);
  }
  // @clause{bundle-get-devices}
  return members;
}

device_list devices_of(const detail::bundle_request& request) {
  return some_of(request.devices, detail::core_of(request.owner).devices,
                 clause{"bundle-get-bad-devices"}, "the context");
}

// @clause{bundle-states-offered} @clause{bundle-state-aspects}
bool offers(const device_list& devices, bundle_state state) {
  const aspect needed =
      state == bundle_state::input ? aspect::online_compiler : aspect::online_linker;
  return state == bundle_state::executable ||
         std::ranges::all_of(devices,
                             [needed](core::device* member) { return member->has(needed); });
}

// @clause{bundle-get-all} @clause{bundle-contents}
image_list compatible(image_list images, const device_list& devices) {
  std::erase_if(images, [&](const image_ptr& image) {
    return std::ranges::none_of(devices,
                                [&](core::device* target) { return image->runs_on(*target); });
  });
  return images;
}

/// The first of `kernels` that no image holds, or null.
const kernel_id* first_missing(const std::vector<kernel_id>& kernels, const image_list& images) {
  for (const kernel_id& id : kernels)
    if (std::ranges::none_of(images, [&](const image_ptr& image) { return image->holds(id); }))
      return &id;
  return nullptr;
}

// @clause{bundle-get-by-id}
image_list images_of(const std::vector<kernel_id>* kernels) {
  image_list images = core::program_images();
  if (kernels != nullptr)
    std::erase_if(images, [&](const image_ptr& image) {
      return std::ranges::count(*kernels, image->kernels.front()) == 0;
    });
  return images;
}

const std::type_info& class_of(const core::device_image& image) { return typeid(image); }

/// Images of one class are translated together, as a driver links all of its programs in one call.
/// @clause{bundle-compile-link}
bundle_ptr translated(const core::bundle& source, bundle_state to) {
  image_list rest = source.images, done;
  while (!rest.empty()) {
    const std::type_info& type = class_of(*rest.front());
    const auto alike = [&](const image_ptr& image) { return class_of(*image) == type; };
    image_list batch;
    std::ranges::copy_if(rest, std::back_inserter(batch), alike);
    std::erase_if(rest, alike);
    std::ranges::copy(batch.front()->translate(batch, to, *source.context, source.devices),
                      std::back_inserter(done));
  }
  return std::make_shared<core::bundle>(source.context, source.devices, std::move(done),
                                        source.constants());
}

/// The images and constants of `inputs`, which are of one context, for `devices`.
/// @clause{bundle-join} @clause{specialization-bundle-inherits}
bundle_ptr united(const std::vector<bundle_ptr>& inputs, const device_list& devices) {
  image_list images;
  core::specializations constants;
  for (const bundle_ptr& input : inputs) {
    images.insert(images.end(), input->images.begin(), input->images.end());
    constants.merge(input->constants());
  }
  return std::make_shared<core::bundle>(inputs.front()->context, devices,
                                        compatible(std::move(images), devices),
                                        std::move(constants));
}

/// Null `devices` stands for those that all the inputs share. @clause{bundle-link-shared-devices}
template <bundle_state To>
kernel_bundle<To> translate(const std::vector<bundle_ptr>& inputs,
                            const std::vector<device>* devices) {
  constexpr clause bad_devices{"bundle-compile-bad-devices"};
  // @clause{bundle-compile-bad-devices}
  if (inputs.empty()) raise(errc::invalid, bad_devices, "there is no kernel bundle to link");
  device_list shared = inputs.front()->devices;
  for (const bundle_ptr& input : inputs) {
    if (input->context != inputs.front()->context)
      raise(errc::invalid, clause{"bundle-link-contexts"},
            "the kernel bundles are of different contexts");
    // @clause{bundle-compile-short-forms}
    std::erase_if(shared, [&](core::device* member) {
      return std::ranges::count(input->devices, member) == 0;
    });
  }
  // @clause{bundle-compile-bad-devices}
  if (devices != nullptr)
    shared = some_of(*devices, shared, bad_devices, "each kernel bundle given");
  // @clause{bundle-compile-bad-devices}
  if (shared.empty()) raise(errc::invalid, bad_devices, "the kernel bundles share no device");
  return detail::to_bundle<To>(translated(*united(inputs, shared), To));
}

} // namespace

// @clause{kernel-ids-all}
std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> ids;
  for (const image_ptr& image : core::program_images()) ids.push_back(image->kernels.front());
  return ids;
}

bool is_compatible(const std::vector<kernel_id>& kernels, const device& target) {
  return first_missing(kernels, compatible(images_of(&kernels), {&detail::core_of(target)})) ==
         nullptr;
}

// @clause{bundle-has}
bool detail::has_bundle(const bundle_request& request) {
  const device_list devices = devices_of(request);
  if (!offers(devices, request.state)) return false;
  const image_list images = compatible(images_of(request.kernels), devices);
  return request.kernels != nullptr ? first_missing(*request.kernels, images) == nullptr
                                    : !images.empty();
}

bundle_ptr detail::get_bundle(const bundle_request& request,
                              const std::function<bool(const image_ptr&)>& selector) {
  const device_list devices = devices_of(request);
  if (!offers(devices, request.state))
    raise(errc::invalid, clause{"bundle-state-aspects"},
          request.state == bundle_state::input ? "an input bundle needs aspect::online_compiler"
                                               : "an object bundle needs aspect::online_linker");
  const image_list defined = images_of(request.kernels);
  image_list images = compatible(defined, devices);
  if (request.kernels != nullptr) {
    if (const kernel_id* id = first_missing(*request.kernels, defined))
      raise(errc::invalid, clause{"kernel-id-undefined"},
            std::string{"the program has no kernel named "} + id->get_name());
    if (const kernel_id* id = first_missing(*request.kernels, images))
      raise(errc::invalid, clause{"bundle-get-incompatible"},
            std::string{"none of the devices can run "} + id->get_name());
  }
  // @clause{bundle-get-selector}
  if (selector) std::erase_if(images, std::not_fn(selector));
  // @clause{bundle-get-all} @clause{specialization-bundle-defaults}
  // @clause{opencl-sycl-kernel-bundle}
  return translated({handle_access::core(request.owner), devices, std::move(images)},
                    request.state);
}

bundle_ptr detail::join_bundles(const std::vector<bundle_ptr>& inputs) {
  if (inputs.empty()) {
    // @clause{bundle-join-nothing}
    const auto owner = core_of(platform{}).default_context();
    return std::make_shared<core::bundle>(owner, owner->devices, image_list{});
  }
  const core::bundle& first = *inputs.front();
  for (const bundle_ptr& input : inputs)
    if (input->context != first.context ||
        !std::ranges::is_permutation(input->devices, first.devices))
      raise(errc::invalid, clause{"bundle-join-mismatch"},
            "the kernel bundles differ in their context or their devices");
  return united(inputs, first.devices);
}

using input_bundle = kernel_bundle<bundle_state::input>;
using object_bundle = kernel_bundle<bundle_state::object>;
using executable_bundle = kernel_bundle<bundle_state::executable>;

object_bundle compile(const input_bundle& input, const std::vector<device>& devices,
                      const property_list& /*properties*/) {
  return translate<bundle_state::object>({detail::handle_access::core(input)}, &devices);
}

object_bundle compile(const input_bundle& input, const property_list& properties) {
  return compile(input, input.get_devices(), properties);
}

executable_bundle link(const std::vector<object_bundle>& objects,
                       const std::vector<device>& devices, const property_list& /*properties*/) {
  return translate<bundle_state::executable>(detail::cores_of(objects), &devices);
}

executable_bundle link(const std::vector<object_bundle>& objects,
                       const property_list& /*properties*/) {
  return translate<bundle_state::executable>(detail::cores_of(objects), nullptr);
}

executable_bundle link(const object_bundle& object, const std::vector<device>& devices,
                       const property_list& properties) {
  return link(std::vector{object}, devices, properties);
}

executable_bundle link(const object_bundle& object, const property_list& properties) {
  return link(std::vector{object}, properties);
}

executable_bundle build(const input_bundle& input, const std::vector<device>& devices,
                        const property_list& /*properties*/) {
  return translate<bundle_state::executable>({detail::handle_access::core(input)}, &devices);
}

executable_bundle build(const input_bundle& input, const property_list& properties) {
  return build(input, input.get_devices(), properties);
}

} // namespace sycl
