#include "api/interop.hpp"
#include "core/execution/waiting.hpp"
#include "core/plan/queue.hpp"

#include <sycl/interop.hpp>

#include <algorithm>

namespace sycl::detail {

namespace core = refsycl::core;
namespace driver = refsycl::backend;

namespace {

std::vector<void*> export_handle(backend api, backend actual, const driver::object& object) {
  core::check_backend(api, actual, clause{"interop-get-native-mismatch"});
  return {object.export_native()};
}

std::vector<core::platform*> platforms_of(backend api) {
  // @clause{interop-host}
  core::check_backend(api, api, clause{"interop-make-mismatch"});
  std::vector<core::platform*> found;
  for (const auto& report : core::backends())
    for (const auto& candidate : report.platforms)
      if (candidate->id == api) found.push_back(candidate.get());
  return found;
}

[[noreturn]] void refuse_unknown(const std::string& what) {
  raise(errc::invalid, clause{"interop-unknown-device"},
        "the native handle stands for no " + what + " that SYCL lists");
}

/// Null if `ONEAPI_DEVICE_SELECTOR` has left the device out.
core::device* device_of(const core::platform& owner, const driver::device* wanted) {
  for (const auto& candidate : owner.devices)
    if (&candidate->driver == wanted) return candidate.get();
  return nullptr;
}

std::vector<driver::device*> drivers_of(const std::vector<device>& devices) {
  std::vector<driver::device*> drivers(devices.size());
  std::ranges::transform(devices, drivers.begin(),
                         [](const device& member) { return &core_of(member).driver; });
  return drivers;
}

} // namespace

driver::interop_context& adopter(backend api, const context& owner) {
  core::check_backend(api, owner.get_backend(), clause{"interop-make-mismatch"});
  return core::interop_of(core_of(owner));
}

std::vector<void*> native_handles(backend api, const platform& object) {
  return export_handle(api, object.get_backend(), *core_of(object).driver);
}

std::vector<void*> native_handles(backend api, const device& object) {
  return export_handle(api, object.get_backend(), core_of(object).driver);
}

std::vector<void*> native_handles(backend api, const context& object) {
  core::check_backend(api, object.get_backend(), clause{"interop-get-native-mismatch"});
  return core::interop_of(core_of(object)).export_natives();
}

std::vector<void*> native_handles(backend api, const queue& object) {
  return export_handle(api, object.get_backend(), core_of(object).channel->driver());
}

// @clause{level-zero-native-event} @clause{opencl-native-event} @clause{opencl-encapsulation}
std::vector<void*> native_handles(backend api, const event& object) {
  core::check_backend(api, object.get_backend(), clause{"interop-get-native-mismatch"});
  const core::task_ptr& task = handle_access::core(object);
  std::vector<void*> handles;
  if (task->command && !task->command->adopted.empty()) {
    for (const auto& adopted : task->command->adopted) handles.push_back(adopted->export_native());
    return handles;
  }
  core::wait_until_started(task);
  if (task->driver_event()) return {task->driver_event()->export_native()};
  core::wait(task);
  return handles;
}

std::vector<void*> native_handles(backend api, const buffer_ptr& object) {
  // @clause{interop-host}
  core::check_backend(api, api, clause{"interop-get-native-mismatch"});
  return core::export_memories(*object, api);
}

std::vector<void*> native_images(backend api) {
  // @clause{interop-host}
  core::check_backend(api, api, clause{"interop-get-native-mismatch"});
  return {};
}

void refuse_image(backend api, const context& owner) {
  adopter(api, owner);
  raise(errc::feature_not_supported, clause{"opencl-no-native-images"},
        "no device of the context has aspect::image");
}

// @clause{interop-same-object} @clause{opencl-make-device} @clause{interop-make}
// @clause{level-zero-native-platform}
platform adopt_platform(backend api, const native_input& input) {
  for (core::platform* candidate : platforms_of(api))
    if (candidate->driver->native() == input.handle) return to_public(*candidate);
  // @clause{interop-unknown-device}
  refuse_unknown("platform");
}

// @clause{interop-same-object} @clause{opencl-make-device} @clause{level-zero-native-platform}
device adopt_device(backend api, const native_input& input) {
  for (const core::platform* owner : platforms_of(api))
    for (const auto& candidate : owner->devices)
      if (candidate->driver.native() == input.handle) return to_public(*candidate);
  // @clause{interop-unknown-device}
  refuse_unknown("device");
}

// @clause{interop-make} @clause{opencl-make-context} @clause{level-zero-make-context}
context adopt_context(backend api, const native_input& input, const async_handler& on_error) {
  for (const device& named : input.devices) {
    core::check_backend(api, named.get_backend(), clause{"interop-make-mismatch"});
    if (named.get_platform() != input.devices.front().get_platform())
      throw exception{errc::invalid, "the devices of a context must be of one platform"};
  }
  for (core::platform* owner : platforms_of(api)) {
    if (!input.devices.empty() && &core_of(input.devices.front()).platform != owner) continue;
    auto [adopted, drivers] =
        dynamic_cast<driver::interop_platform&>(*owner->driver)
            .adopt_context({input.handle, input.owned}, drivers_of(input.devices));
    std::vector<core::device*> members;
    for (const driver::device* member : drivers)
      if (core::device* listed = device_of(*owner, member)) members.push_back(listed);
    // @clause{interop-handlers} @clause{interop-unknown-device}
    if (!members.empty())
      return handle_access::make<context>(std::make_shared<core::context>(
          std::move(members), on_error, input.properties, std::move(adopted)));
  }
  // @clause{interop-unknown-device}
  refuse_unknown("context of a device");
}

// @clause{interop-make} @clause{opencl-make-queue} @clause{level-zero-make-queue}
queue adopt_queue(backend api, const native_input& input, const context& owner,
                  const async_handler& on_error) {
  const auto named = drivers_of(input.devices);
  auto adopted =
      adopter(api, owner)
          .adopt_channel({input.handle, input.owned}, named.empty() ? nullptr : named.front());
  core::device* const target = device_of(core_of(owner).platform(), adopted.target);
  // @clause{interop-unknown-device}
  if (target == nullptr || !core_of(owner).contains(*target)) refuse_unknown("queue of a device");

  using property::queue::enable_profiling, property::queue::in_order;
  // @clause{opencl-make-queue-properties}
  const bool ordered = adopted.in_order || input.properties.has_property<in_order>();
  property_list properties;
  // @clause{opencl-make-queue-properties}
  if (ordered && adopted.profiling)
    properties = {in_order{}, enable_profiling{}};
  else if (ordered)
    properties = {in_order{}};
  // @clause{opencl-make-queue-properties}
  else if (adopted.profiling)
    properties = {enable_profiling{}};
  // @clause{interop-handlers}
  return handle_access::make<queue>(std::make_shared<core::queue>(
      core::channel::open(handle_access::core(owner), *target, std::move(adopted.channel)),
      on_error, properties));
}

// @clause{opencl-make-event}
event adopt_events(backend api, const std::vector<native_input>& inputs, const context& owner) {
  auto& source = adopter(api, owner);
  std::vector<driver::event_ptr> events;
  events.reserve(inputs.size());
  for (const auto& input : inputs)
    events.push_back(source.adopt_event({input.handle, input.owned}));
  return handle_access::make<event>(core::follow_events(core_of(owner), std::move(events)));
}

void adopt_memory(backend api, const native_input& input, const context& owner,
                  const event& available, const std::function<buffer_ptr(std::size_t)>& create) {
  auto memory = core::share_with(handle_access::core(owner),
                                 adopter(api, owner).adopt_memory({input.handle, input.owned}));
  const buffer_ptr made = create(memory->size());
  core::attach_memory(*made, api, std::move(memory), handle_access::core(available));
}

} // namespace sycl::detail
