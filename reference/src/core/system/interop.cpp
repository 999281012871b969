#include "core/system/interop.hpp"

#include "core/execution/host_pool.hpp"
#include "core/execution/waiting.hpp"

#include <algorithm>
#include <thread>

namespace refsycl::core {

using sycl::errc;
using sycl::detail::clause;

void check_backend(sycl::backend named, sycl::backend actual, clause rule) {
  if (named != actual)
    raise(errc::backend_mismatch, rule, "the object is of another back end than the one named");
  if (named == sycl::backend::ext_refsycl_host)
    raise(errc::feature_not_supported, clause{"interop-host"},
          "the host back end has no native objects");
  if (named == sycl::backend::ext_oneapi_native_cpu)
    raise(errc::feature_not_supported, clause{"native-cpu-no-interop"},
          "the native CPU back end has no native objects");
}

backend::interop_context& interop_of(const context& owner) {
  return dynamic_cast<backend::interop_context&>(owner.driver());
}

std::vector<backend::device*> drivers_of(std::span<device* const> devices) {
  std::vector<backend::device*> drivers(devices.size());
  std::ranges::transform(devices, drivers.begin(), [](device* member) { return &member->driver; });
  return drivers;
}

// @clause{opencl-make-event} @clause{opencl-make-no-wait} @clause{level-zero-make-event}
task_ptr follow_events(const context& owner, std::vector<backend::event_ptr> events) {
  auto hold = std::make_shared<task>(work{}, std::make_shared<error_sink>(owner.handler));
  hold->command.emplace().backend = owner.platform().id;
  hold->command->adopted = std::move(events);
  const auto follow = [hold] {
    for (const auto& event : hold->command->adopted) {
      try {
        event->wait();
      } catch (const sycl::exception&) {
        hold->errors->add(std::current_exception());
      }
    }
    release(hold);
  };
  // Not on the host pool, for which the process waits as it exits: the events may never complete.
  if (have_ended(hold->command->adopted))
    follow();
  else
    std::thread{follow}.detach();
  return hold;
}

// @clause{opencl-make-no-wait} @clause{opencl-buffer-copies}
void attach_memory(buffer& target, sycl::backend api,
                   std::shared_ptr<backend::interop_context::adopted_memory> memory,
                   const task_ptr& available) {
  // @clause{opencl-buffer-size}
  if (target.bytes == 0) return;
  const std::span contents{target.storage->host_memory(), target.bytes};
  const auto load =
      std::make_shared<task>(work{.host_action = [memory, contents] { memory->read(contents); },
                                  .resources = {target.storage}},
                             nullptr);
  // @clause{opencl-buffer-write-back} @clause{level-zero-make-buffer}
  target.set_final_data([memory, bytes = target.bytes](const void* last) {
    memory->write({static_cast<const std::byte*>(last), bytes});
  });
  // @clause{opencl-encapsulation}
  target.origin = {api, std::move(memory)};

  graph_edit edit;
  target.storage->record_load(edit, load);
  // @clause{opencl-make-buffer}
  edit.add(load, {available});
}

// @clause{level-zero-native-buffer} @clause{opencl-native-buffer} @clause{opencl-encapsulation}
std::vector<void*> export_memories(const buffer& subject, sycl::backend api) {
  if (subject.bytes == 0) return {};
  if (const auto& [origin_api, memory] = subject.origin; memory && origin_api == api) {
    const host_access reading{subject.whole(false)};
    if (subject.storage->written) memory->write({subject.storage->host_memory(), subject.bytes});
    return {memory->export_native()};
  }
  std::vector<std::shared_ptr<const backend::object>> objects;
  for (const place where : subject.storage->device_places()) {
    if (where->device->platform.id != api) continue;
    requirement need = subject.whole(false);
    need.place = where;
    const host_access reading{need};
    // The driver lets go of the owner in a callback, where memory must not be freed.
    std::shared_ptr<const void> owner{nullptr, [bytes = where->bytes](const void*) mutable {
                                        host_pool::post([last = std::move(bytes)] {});
                                      }};
    objects.push_back(interop_of(*where->transfer_channel->context)
                          .view(subject.storage->address(where) + subject.offset, subject.bytes,
                                std::move(owner)));
  }
  std::vector<void*> handles(objects.size());
  std::ranges::transform(objects, handles.begin(), &backend::object::export_native);
  return handles;
}

// @clause{interop-handle-memory} @clause{level-zero-host-task-memory}
std::vector<void*> host_task_scope::lend_memory(const accessor_state* accessor) {
  if (std::ranges::count(required, accessor) == 0)
    raise(errc::invalid, clause{"interop-handle-unregistered"},
          "the host task's command group does not require the accessor");
  const requirement& need = accessor->need;
  // @clause{interop-handle-span}
  if (need.bytes == 0) return {};

  const std::scoped_lock lock{mutex_};
  auto& view = views_[accessor];
  // @clause{interop-handle-span}
  if (!view) {
    std::byte* const memory = need.storage->address(need.storage->place_on(*channel)) + need.offset;
    view = interop_of(*channel->context).view(memory, need.bytes, nullptr);
  }
  return {view->native()};
}

} // namespace refsycl::core
