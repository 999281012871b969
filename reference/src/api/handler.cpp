#include "api/core_of.hpp"
#include "core/observer.hpp"
#include "core/plan/queue.hpp"

#include <sycl/handler.hpp>

namespace sycl {
namespace {

// @clause{memory-hints}
void add_hint(detail::command_group& group, const refsycl::backend::memory_hint& hint,
              const char* name) {
  refsycl::core::the_observer().hinted(group, hint.address, hint.bytes);
  group.operation = {name, hint.bytes};
  if (hint.address != nullptr && hint.bytes != 0) group.work.steps.emplace_back(hint);
}

} // namespace

detail::command_group& detail::group_of(handler& owner) noexcept { return owner.group_; }

void handler::require(const detail::accessor_link& link) {
  auto* const state = link.state();
  // @clause{require-placeholder} @clause{require-non-placeholder} @clause{require-default-accessor}
  // @clause{require-empty-accessor}
  if (state != nullptr && state->is_placeholder) group_.require(*state);
}

void handler::depends_on(detail::event_span events) {
  group_.check_open();
  // @clause{handler-depends-on} @clause{model-events}
  for (const event& next : events)
    group_.dependencies.push_back(detail::expect_valid(detail::handle_access::core(next)));
}

void handler::set_host_action(std::function<void()> action) {
  // @clause{host-task-runs-once}
  begin_command().work.host_action = std::move(action);
  group_.is_host_task = true;
}

void handler::set_host_action(std::shared_ptr<void> task, void (*call)(void*)) {
  set_host_action([task = std::move(task), call] { call(task.get()); });
}

void handler::set_host_action(std::shared_ptr<void> task,
                              void (*call)(void*, const interop_handle&)) {
  set_host_action([task = std::move(task), call, handle = interop()] { call(task.get(), handle); });
}

void handler::memcpy(void* to, const void* from, std::size_t bytes) {
  // @clause{memcpy-bytes} @clause{memory-operation-zero-size}
  detail::add_copy(begin_command(), to, from, bytes);
  group_.operation = {"copy", bytes};
}

void handler::memset(void* to, int value, std::size_t bytes) {
  // @clause{memset-bytes}
  fill(to, static_cast<unsigned char>(value), bytes);
  group_.operation.name = "memset";
}

// @clause{memory-hints}
void handler::prefetch(const void* memory, std::size_t bytes) {
  add_hint(begin_command(), {memory, bytes, {}}, "prefetch");
}

// @clause{memory-hints} @clause{memory-hints-ignored}
void handler::mem_advise(const void* memory, std::size_t bytes, int advice) {
  add_hint(begin_command(), {memory, bytes, advice}, "mem_advise");
}

// @clause{enqueue-barrier-all} @clause{enqueue-barrier-is-command}
// @clause{enqueue-barrier-later-commands}
void handler::ext_oneapi_barrier() {
  begin_command().is_barrier = true;
  group_.waits_for_queue = true;
}

// @clause{enqueue-barrier-events} @clause{enqueue-barrier-is-command}
// @clause{enqueue-barrier-later-commands}
void handler::ext_oneapi_barrier(const std::vector<event>& events) {
  begin_command().is_barrier = true;
  depends_on(events);
}

} // namespace sycl
