#include "api/core_of.hpp"
#include "core/execution/graph_edit.hpp"
#include "core/execution/waiting.hpp"
#include "core/observer.hpp"
#include "core/trace/hooks.hpp"

#include <sycl/event.hpp>

#include <algorithm>

namespace sycl {

namespace core = refsycl::core;
using detail::handle_access;

namespace {

const core::command_record& profiled_command(const event& subject) {
  const auto& command = detail::core_of(subject).command;
  if (!command || !command->submit_time)
    raise(errc::invalid, detail::clause{"event-profiling-disabled"},
          "the event is not from a queue with property::queue::enable_profiling");
  return *command;
}

const core::task_ptr& action_of(const event& subject) {
  const core::task_ptr& last = handle_access::core(subject);
  return last->command->action ? last->command->action : last;
}

/// A device's clock is converted to the host's with some error, which must not reorder the times.
/// @clause{event-profiling-order} @clause{event-profiling-timebase}
// @clause{event-profiling-early}
refsycl::backend::timestamps ordered_times(const event& subject) {
  const auto& command = profiled_command(subject);
  core::wait(handle_access::core(subject));
  const auto raw = core::times(action_of(subject));
  const std::uint64_t start = std::max(raw.start, *command.submit_time);
  return {start, start + (std::max(raw.end, raw.start) - raw.start)};
}

} // namespace

// @clause{event-default}
event::event() : handle(detail::from_core_t{}, std::make_shared<core::task>()) {
  core::release(core_);
}

// @clause{backend-query-noexcept} @clause{event-backend} @clause{event-default}
backend event::get_backend() const noexcept {
  const auto& command = core_of(*this).command;
  return command ? command->backend : device{}.get_backend();
}

// @clause{event-wait-list} @clause{event-wait-list-contents}
std::vector<event> event::get_wait_list() {
  std::vector<event> direct;
  if (core_of(*this).command)
    for (const auto& earlier : core_->command->wait_list)
      if (auto alive = earlier.lock())
        direct.push_back(handle_access::make<event>(std::move(alive)));
  return direct;
}

void event::wait() {
  refsycl::trace::span blocked;
  if (refsycl::trace::is_on()) blocked.waits("event::wait");
  core::wait(detail::expect_valid(core_));
}

// @clause{event-wait-all}
void event::wait(const std::vector<event>& events) {
  refsycl::trace::span blocked;
  if (refsycl::trace::is_on()) blocked.waits("event::wait");
  for (const auto& next : events) core::wait(detail::expect_valid(next.core_));
}

// @clause{async-error-delivery}
void event::wait_and_throw() {
  wait();
  if (!core_->command) return;
  // @clause{async-error-destroyed-queue}
  if (core_->errors && core_->errors->has_orphans())
    core::the_observer().breach(detail::clause{"async-error-destroyed-queue"},
                                "an event is to report an error of a queue that is destroyed");
  // @clause{async-error-of-dependencies}
  for (const auto& upstream : core_->command->upstream_errors)
    if (const auto errors = upstream.lock()) errors->deliver();
  if (core_->errors) core_->errors->deliver();
}

// @clause{event-wait-all}
void event::wait_and_throw(const std::vector<event>& events) {
  wait(events);
  for (event next : events) next.wait_and_throw();
}

info::event_command_status
info::event::command_execution_status::query(const sycl::event& subject) {
  return core::status(handle_access::core(subject));
}

std::uint64_t info::event_profiling::command_submit::measure(const sycl::event& subject) {
  // @clause{event-profiling-early}
  return *profiled_command(subject).submit_time;
}

// @clause{event-profiling-order}
std::uint64_t info::event_profiling::command_start::measure(const sycl::event& subject) {
  const auto& command = profiled_command(subject);
  return std::max(core::start_time(action_of(subject)), *command.submit_time);
}

std::uint64_t info::event_profiling::command_end::measure(const sycl::event& subject) {
  return ordered_times(subject).end;
}

} // namespace sycl
