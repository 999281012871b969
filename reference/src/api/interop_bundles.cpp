// Kernels and kernel bundles, to and from a driver's objects.

#include "api/interop.hpp"
#include "core/program/foreign_image.hpp"

#include <sycl/interop.hpp>

#include <algorithm>

namespace sycl::detail {
namespace {

namespace core = refsycl::core;
using device_list = std::vector<core::device*>;

// @clause{opencl-create-bundle-refused}
device_list members_of(const context& owner, const std::vector<device>& devices) {
  if (devices.empty()) throw exception{errc::invalid, "a kernel bundle needs at least one device"};
  device_list members;
  for (const device& next : devices) {
    if (!core_of(owner).contains(core_of(next)))
      throw exception{errc::invalid, "a device of the kernel bundle is not in its context"};
    members.push_back(&core_of(next));
  }
  return members;
}

image_ptr adopt_program(backend api, const native_input& input, bundle_state state,
                        const context& owner, const device_list& devices) {
  auto code = adopter(api, owner)
                  .adopt_program({input.handle, input.owned}, core::program_state_of(state),
                                 core::drivers_of(devices));
  return std::make_shared<core::foreign_image>(
      core::share_with(handle_access::core(owner), std::move(code)), state, devices);
}

/// The program of a kernel: that of the bundle that came with it, or else the driver's answer.
core::foreign_image::program_ptr program_of(const core::foreign_kernel& member,
                                            const native_input& input, const context& owner) {
  if (input.bundle)
    for (const image_ptr& image : input.bundle->images)
      if (const auto* adopted = dynamic_cast<const core::foreign_image*>(image.get()))
        return adopted->program;
  return core::share_with(
      handle_access::core(owner),
      core::interop_of(core_of(owner)).program_of(*member.loaded.begin()->second->driver));
}

/// Calls `adopt`. Any failure of OpenCL becomes an exception with the code that `rule` names.
template <class Function>
bundle_ptr with_driver_errors_as(errc code, clause rule, backend api, Function adopt) {
  try {
    return adopt();
  } catch (exception& error) {
    const auto status = exception_access::native_code(error);
    if (api != backend::opencl || status == 0 || error.code() == code) throw;
    raise_native(code, status, std::string{error.what()} + " [clause:" + rule.id() + ']');
  }
}

bundle_ptr bundle_programs(backend api, const std::vector<native_input>& inputs, bundle_state state,
                           const context& owner, const std::vector<device>& devices) {
  adopter(api, owner);
  const device_list members = members_of(owner, devices);
  core::image_list images, objects;
  for (const native_input& input : inputs) {
    if (state == bundle_state::executable && inputs.size() > 1) {
      try {
        objects.push_back(adopt_program(api, input, bundle_state::object, owner, members));
        continue;
      } catch (const exception& error) {
        if (error.code() != errc::invalid) throw; // It may be executable already.
      }
    }
    images.push_back(adopt_program(api, input, state, owner, members));
  }
  if (!objects.empty())
    images.push_back(objects.front()->translate(objects, state, core_of(owner), members).front());
  return std::make_shared<core::bundle>(handle_access::core(owner), members, std::move(images));
}

// @clause{opencl-bundle-kernel} @clause{opencl-create-bundle-kernels}
bundle_ptr bundle_kernels(backend api, const std::vector<native_input>& inputs,
                          const context& owner, const std::vector<device>& devices) {
  // @clause{opencl-create-bundle-refused}
  adopter(api, owner);
  const device_list members = members_of(owner, devices);
  using family = std::pair<core::foreign_image::program_ptr, std::vector<core::foreign_kernel>>;
  std::vector<family> families;
  for (const native_input& input : inputs) {
    core::foreign_kernel adopted{handle_access::core(owner), {input.handle, input.owned}, members};
    const auto code = program_of(adopted, input, owner);
    auto found = std::ranges::find(families, code->native(),
                                   [](const family& next) { return next.first->native(); });
    // @clause{opencl-bundle-programs}
    if (found == families.end()) found = families.emplace(found, code, family::second_type{});
    found->second.push_back(std::move(adopted));
  }
  core::image_list images;
  for (auto& [code, kernels] : families)
    images.push_back(std::make_shared<core::foreign_image>(
        std::move(code), bundle_state::executable, members, std::move(kernels)));
  return std::make_shared<core::bundle>(handle_access::core(owner), members, std::move(images));
}

} // namespace

bundle_ptr adopt_programs(backend api, const std::vector<native_input>& inputs, bundle_state state,
                          const context& owner, const std::vector<device>& devices) {
  return with_driver_errors_as(errc::build, clause{"opencl-create-bundle"}, api,
                               [&] { return bundle_programs(api, inputs, state, owner, devices); });
}

bundle_ptr adopt_program(backend api, const native_input& input, bundle_state state,
                         const context& owner) {
  return with_driver_errors_as(errc::invalid, clause{"opencl-bundle-past-state"}, api, [&] {
    return bundle_programs(api, {input}, state, owner, owner.get_devices());
  });
}

bundle_ptr adopt_kernels(backend api, const std::vector<native_input>& inputs, const context& owner,
                         const std::vector<device>& devices) {
  return with_driver_errors_as(errc::build, clause{"opencl-create-bundle-kernels"}, api,
                               [&] { return bundle_kernels(api, inputs, owner, devices); });
}

kernel adopt_kernel(backend api, const native_input& input, const context& owner) {
  const auto made =
      to_bundle<bundle_state::executable>(bundle_kernels(api, {input}, owner, owner.get_devices()));
  return made.get_kernel(made.get_kernel_ids().front());
}

// @clause{opencl-native-sycl-kernel}
std::vector<void*> native_handles(backend api, const kernel& object) {
  core::check_backend(api, object.get_backend(), clause{"interop-get-native-mismatch"});
  const auto& [bundle, id] = core_of(object);
  for (core::device* target : bundle->devices)
    if (const core::device_image* image = bundle->image_of(id, *target))
      return {image->load(id, *bundle->context, *target).driver->export_native()};
  return {};
}

std::vector<void*> native_handles(backend api, const bundle_ptr& object, bundle_state state) {
  core::context& owner = *object->context;
  core::check_backend(api, owner.platform().id, clause{"interop-get-native-mismatch"});
  std::vector<core::foreign_image::program_ptr> programs;
  for (const image_ptr& image : object->images) {
    if (const auto* adopted = dynamic_cast<const core::foreign_image*>(image.get())) {
      programs.push_back(adopted->program);
    } else if (state == bundle_state::executable) {
      // @clause{opencl-native-sycl-kernel}
      for (core::device* target : object->devices)
        if (image->runs_on(*target))
          programs.push_back(core::interop_of(owner).program_of(
              *image->load(image->kernels.front(), owner, *target).driver));
    }
  }
  std::vector<void*> handles(programs.size());
  std::ranges::transform(programs, handles.begin(), &refsycl::backend::object::export_native);
  std::erase(handles, nullptr);
  return handles;
}

} // namespace sycl::detail
