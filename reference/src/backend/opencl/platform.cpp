#include "base/shared_library.hpp"
#include "opencl/context.hpp"

#include <algorithm>
#include <array>

namespace refsycl::backend::opencl {
namespace {

/// The result of `clGetPlatformIDs` or `clGetDeviceIDs`, where the status `none` is an empty list.
template <class Id, class Function, class... Arguments>
std::vector<Id> list(const char* call, cl_int none, Function function, Arguments... arguments) {
  cl_uint count = 0;
  const cl_int status = function(arguments..., 0, nullptr, &count);
  if (status == none) return {};
  check(status, call);
  std::vector<Id> ids(count);
  if (count != 0) check(function(arguments..., count, ids.data(), nullptr), call);
  return ids;
}

class platform final : public interop_platform {
public:
  platform(cl_platform_id id, std::vector<std::string>& remarks) : id_(id) {
    const auto text = [&](cl_platform_info name) {
      return query<std::string>(cl().GetPlatformInfo, id, name);
    };
    // @clause{opencl-versions} @clause{platform-info-strings}
    properties_ = {text(CL_PLATFORM_NAME), text(CL_PLATFORM_VENDOR), text(CL_PLATFORM_VERSION),
                   text(CL_PLATFORM_PROFILE), split(text(CL_PLATFORM_EXTENSIONS), ' ')};

    auto ids = list<cl_device_id>("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, cl().GetDeviceIDs, id,
                                  CL_DEVICE_TYPE_ALL);
    if (ids.empty()) remarks.push_back("the platform " + properties_.name + " has no device");
    // @clause{opencl-platforms}
    std::erase_if(ids, [&](cl_device_id candidate) {
      const auto obstacle = device::obstacle(candidate);
      if (obstacle)
        remarks.push_back(query<std::string>(cl().GetDeviceInfo, candidate, CL_DEVICE_NAME) +
                          " is left out: it " + *obstacle);
      return obstacle.has_value();
    });

    // Any of the devices may share a context, so they all allocate in the same way.
    memory_ = std::ranges::all_of(ids, device::offers_usm) ? memory_api::usm : memory_api::svm;
    for (auto* const usable : ids) {
      const auto& added = *devices_.emplace_back(std::make_unique<device>(usable, memory_));
      if (!added.accepts(code_format::spirv) && !added.accepts(code_format::ptx))
        remarks.push_back(added.properties().name +
                          " runs no SYCL kernel: it takes neither SPIR-V 1.2 nor PTX");
    }
  }

  void* native() const override { return id_; }
  const sycl::detail::platform_properties& properties() const override { return properties_; }

  std::vector<backend::device*> devices() override {
    std::vector<backend::device*> result;
    result.reserve(devices_.size());
    for (const auto& member : devices_) result.push_back(member.get());
    return result;
  }

  // @clause{opencl-device-type}
  const backend::device* default_device() const override {
    cl_device_id id = nullptr; // It stays null if the driver has none.
    cl().GetDeviceIDs(id_, CL_DEVICE_TYPE_DEFAULT, 1, &id, nullptr);
    const auto found = std::ranges::find(devices_, id, &device::id);
    return found == devices_.end() ? nullptr : found->get();
  }

  // @clause{opencl-resources}
  std::unique_ptr<backend::context>
  create_context(std::span<backend::device* const> members) override {
    std::vector<device*> devices;
    std::vector<cl_device_id> ids;
    for (backend::device* member : members)
      ids.push_back(devices.emplace_back(static_cast<device*>(member))->id());
    const std::array<cl_context_properties, 3> options{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(id_), 0};
    auto object =
        create<context_handle>("clCreateContext", cl().CreateContext, options.data(),
                               static_cast<cl_uint>(ids.size()), ids.data(), nullptr, nullptr);
    return wrap(std::move(object), std::move(devices));
  }

  // @clause{opencl-make-context}
  adopted_context adopt_context(foreign theirs, std::span<backend::device* const>) override {
    auto object = context_handle::share(static_cast<cl_context>(theirs.handle));
    std::vector<device*> members;
    for (auto* const id :
         query<std::vector<cl_device_id>>(cl().GetContextInfo, object.get(), CL_CONTEXT_DEVICES)) {
      const auto found = std::ranges::find(devices_, id, &device::id);
      // @clause{interop-unknown-device}
      if (found != devices_.end()) members.push_back(found->get());
    }
    // @clause{interop-unknown-device}
    if (members.empty()) return {};
    return {wrap(std::move(object), members), {members.begin(), members.end()}};
  }

private:
  std::unique_ptr<context> wrap(context_handle object, std::vector<device*> members) const {
    auto allocations =
        memory_ == memory_api::usm ? make_usm(id_, object.get()) : make_svm(object.get(), members);
    return std::make_unique<context>(std::move(object), std::move(members), std::move(allocations));
  }

  cl_platform_id id_;
  sycl::detail::platform_properties properties_;
  memory_api memory_;
  std::vector<std::unique_ptr<device>> devices_;
};

} // namespace
} // namespace refsycl::backend::opencl

// @clause{backend-absent}
refsycl::backend::discovery refsycl::backend::discover_opencl() {
  discovery found;
  std::vector<cl_platform_id> ids;
  try {
    ids = opencl::list<cl_platform_id>("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR,
                                       opencl::cl().GetPlatformIDs);
    if (ids.empty()) found.remarks.emplace_back("the OpenCL loader found no platform");
  } catch (const shared_library::unavailable& error) {
    found.remarks.push_back(std::string{"the OpenCL loader cannot be used: "} + error.what());
  } catch (const sycl::exception& error) {
    found.remarks.emplace_back(error.what());
  }
  for (auto* const id : ids) {
    try {
      // SYCL lists each of OpenCL's platforms, even one that has no usable device.
      // @clause{opencl-platforms-visible}
      found.platforms.push_back(std::make_unique<opencl::platform>(id, found.remarks));
    } catch (const sycl::exception& error) {
      found.remarks.push_back(std::string{"an OpenCL platform is left out: "} + error.what());
    }
  }
  return found;
}
