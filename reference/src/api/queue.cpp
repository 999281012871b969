#include "core/plan/queue.hpp"
#include "api/core_of.hpp"
#include "core/execution/waiting.hpp"
#include "core/policy.hpp"
#include "core/trace/hooks.hpp"

#include <sycl/ext/oneapi/queue_properties.hpp>
#include <sycl/queue.hpp>

#include <algorithm>

namespace sycl {

namespace core = refsycl::core;
using detail::clause;
using detail::handle_access;

namespace {

std::shared_ptr<core::channel> open_channel(const context& owner, const device& target,
                                            const property_list& properties) {
  if (!detail::core_of(owner).contains(detail::core_of(target)))
    raise(errc::invalid, clause{"queue-device-in-context"},
          "the queue's device is not in its context");
  namespace hint = ext::oneapi::property::queue;
  if (int{properties.has_property<hint::priority_low>()} +
          int{properties.has_property<hint::priority_normal>()} +
          int{properties.has_property<hint::priority_high>()} >
      1)
    raise(errc::invalid, clause{"queue-priority-one"}, "the queue is given several priorities");
  const bool profiling = properties.has_property<property::queue::enable_profiling>();
  if (profiling && !target.has(aspect::queue_profiling))
    raise(errc::feature_not_supported, clause{"queue-profiling-aspect"},
          "the device lacks aspect::queue_profiling");
  // CUDA's driver may wait for the GPU as it loads a kernel. @clause{cuda-early-loading}
  if (target.get_backend() == backend::ext_oneapi_cuda &&
      owner == target.get_platform().khr_get_default_context())
    detail::core_of(owner).load_early(detail::core_of(target));
  return core::channel::open(handle_access::core(owner), detail::core_of(target), profiling);
}

} // namespace

// @clause{queue-device}
queue::queue(const property_list& properties) : queue(device{}, properties) {}

queue::queue(const async_handler& on_error, const property_list& properties)
    : queue(device{}, on_error, properties) {}

queue::queue(const device& target, const property_list& properties)
    : queue(target, async_handler{}, properties) {}

// @clause{queue-context} @clause{platform-default-context} @clause{model-queue}
queue::queue(const device& target, const async_handler& on_error, const property_list& properties)
    : queue(target.get_platform().khr_get_default_context(), target, on_error, properties) {}

queue::queue(const context& owner, const device& target, const property_list& properties)
    : queue(owner, target, async_handler{}, properties) {}

// @clause{queue-constructors} @clause{queue-device} @clause{queue-context}
// @clause{model-queue}
queue::queue(const context& owner, const device& target, const async_handler& on_error,
             const property_list& properties)
    : handle(detail::from_core_t{},
             std::make_shared<core::queue>(open_channel(owner, target, properties), on_error,
                                           properties)) {}

// @clause{backend-query-noexcept}
backend queue::get_backend() const noexcept { return core_of(*this).channel->device.platform.id; }

// @clause{queue-context}
context queue::get_context() const {
  return handle_access::make<context>(core_of(*this).channel->context);
}

// @clause{queue-device}
device queue::get_device() const { return detail::to_public(core_of(*this).channel->device); }

// @clause{queue-is-in-order}
bool queue::is_in_order() const { return core_of(*this).in_order; }

const property_list& queue::properties() const noexcept { return core_of(*this).properties; }

// @clause{queue-submit} @clause{handler-function-runs-once} @clause{model-scopes}
// @clause{model-group-resubmitted} @clause{queue-secondary}
event queue::submit_erased(void* function, void (*call)(void* function, handler& group),
                           detail::call_site where) {
  const refsycl::trace::submission_scope line{where};
  struct submission {
    explicit submission(core::queue& target) : contents(target) {}
    core::command_group contents;
    handler only_user{contents};
  };
  // @clause{handler-used-after-submit}
  if (!core::the_policy().keeps_closed_handlers()) {
    submission brief{*core_};
    // @clause{handler-function-throws} @clause{handler-function-runs-once}
    call(function, brief.only_user);
    return handle_access::make<event>(core_of(*this).enqueue(std::move(brief.contents)));
  }
  auto open = std::make_unique<submission>(*core_);
  call(function, open->only_user);
  core::command_group contents = std::move(open->contents);
  // @clause{handler-used-after-submit}
  open->contents.is_open = false;
  // @clause{handler-used-after-submit}
  core::the_policy().take_closed_handler(
      {open.release(), [](void* closed) { delete static_cast<submission*>(closed); }});
  return handle_access::make<event>(core_of(*this).enqueue(std::move(contents)));
}

event queue::submit_erased(void* function, void (*call)(void* function, handler& group)) {
  return submit_erased(function, call, detail::call_site::here(nullptr, 0));
}

bool queue::uses_placeholder(handler& group) { return !group.group_.used_placeholders.empty(); }

// @clause{queue-wait}
void queue::wait() {
  refsycl::trace::span blocked;
  if (refsycl::trace::is_on()) blocked.waits("queue::wait");
  core::wait(core_of(*this).outstanding());
}

// @clause{async-error-delivery}
void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

/// @clause{async-error-held-by-queue}
void queue::throw_asynchronous() { core_of(*this).errors->deliver(); }

// tag::khr-empty[]
// @clause{khr-queue-empty-pending} @clause{khr-queue-empty-complete}
bool queue::khr_empty() const {
  return std::ranges::all_of(core_of(*this).outstanding(), [](const core::task_ptr& command) {
    return core::status(command) == info::event_command_status::complete;
  });
}
// end::khr-empty[]

event queue::ext_oneapi_submit_barrier(detail::call_site where) {
  return submit([](handler& group) { group.ext_oneapi_barrier(); }, where);
}

event queue::ext_oneapi_submit_barrier(const std::vector<event>& events, detail::call_site where) {
  return submit([&](handler& group) { group.ext_oneapi_barrier(events); }, where);
}

event queue::memcpy(void* to, const void* from, std::size_t bytes, detail::event_span after,
                    detail::call_site where) {
  return submit_after(after, where, [&](handler& group) { group.memcpy(to, from, bytes); });
}

event queue::memset(void* to, int value, std::size_t bytes, detail::event_span after,
                    detail::call_site where) {
  return submit_after(after, where, [&](handler& group) { group.memset(to, value, bytes); });
}

event queue::prefetch(const void* memory, std::size_t bytes, detail::event_span after,
                      detail::call_site where) {
  return submit_after(after, where, [&](handler& group) { group.prefetch(memory, bytes); });
}

event queue::mem_advise(const void* memory, std::size_t bytes, int advice, detail::event_span after,
                        detail::call_site where) {
  return submit_after(after, where,
                      [&](handler& group) { group.mem_advise(memory, bytes, advice); });
}

} // namespace sycl
