#include "cuda/event.hpp"

#include "cuda/disposal.hpp"

#include <cmath>

namespace refsycl::backend::cuda {
namespace {

using sycl::info::event_command_status;

std::uint64_t nanoseconds_between(const mark& first, const mark& second) {
  return std::llround(std::max(ask(cu().EventElapsedTime, first.get(), second.get()), 0.0F) * 1e6);
}

event_command_status status_of(event_handle event) {
  return cu().EventQuery.says_complete(event) ? event_command_status::complete
                                              : event_command_status::running;
}

} // namespace

// The GPU passes the mark somewhere between the two readings, so the closest pair is best.
std::shared_ptr<const clock_anchor> clock_anchor::take(stream& idle) {
  clock_anchor best{};
  std::uint64_t shortest = UINT64_MAX;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const std::uint64_t before = now();
    mark passed = idle.record(true).first;
    cu().EventSynchronize(passed.get());
    if (const std::uint64_t taken = now() - before; taken < shortest) {
      shortest = taken;
      best = {std::move(passed), before + taken / 2};
    }
  }
  return std::make_shared<const clock_anchor>(std::move(best));
}

command::command(std::shared_ptr<stream> owner, std::uint64_t position, timing marks, bool prints)
    : stream_(std::move(owner)), position_(position), anchor_(std::move(marks.anchor)),
      start_(std::move(marks.start)), prints_(prints), end_(std::move(marks.end)),
      marked_position_(position) {}

std::pair<event_handle, std::uint64_t> command::end() const {
  const std::scoped_lock lock{mutex_};
  if (!end_ && stream_->has_reached(position_)) end_ = stream_->make_mark(false);
  if (!end_) std::tie(end_, marked_position_) = stream_->record();
  return {end_.get(), marked_position_};
}

// @clause{cuda-native-event}
void* command::native() const {
  const current_context entered{stream_->context};
  return end().first;
}

// @clause{cuda-wait-alone}
void command::set_apart() {
  if (!stream_->has_reached(position_)) native();
}

event_command_status command::poll() {
  if (stream_->has_reached(position_)) return event_command_status::complete;
  const current_context entered{stream_->context};
  const auto [event, position] = end();
  const event_command_status status = status_of(event);
  if (status == event_command_status::complete) stream_->reach(position);
  return status;
}

void command::wait() {
  if (stream_->has_reached(position_) && !prints_) return;
  const current_context entered{stream_->context};
  std::unique_lock lock{mutex_};
  const bool is_marked = end_ != nullptr;
  lock.unlock();
  // @clause{cuda-wait-alone}
  if (!is_marked && stream_->is_fed_by_this_thread()) return stream_->synchronise();
  const auto [event, position] = end();
  cu().EventSynchronize(event);
  stream_->reach(position);
  dispose_if_idle();
}

// The driver answers in a float, which would blur a duration if both ends came from the anchor.
// @clause{cuda-profiling}
timestamps command::times() {
  const current_context entered{stream_->context};
  const std::uint64_t start = anchor_->on_host + nanoseconds_between(anchor_->on_gpu, start_);
  return {start, start + nanoseconds_between(start_, end_)};
}

// @clause{cuda-native-queue}
void command::precede(const stream& waiter) {
  if (&waiter == stream_.get() || stream_->has_reached(position_)) return;
  cu().StreamWaitEvent(waiter.handle, static_cast<event_handle>(native()), 0);
}

// @clause{cuda-make-event}
event_command_status foreign_event::poll() {
  const current_context entered{context_};
  return status_of(handle_);
}

// @clause{cuda-make-event}
void foreign_event::wait() {
  const current_context entered{context_};
  cu().EventSynchronize(handle_);
}

void foreign_event::precede(const stream& waiter) {
  cu().StreamWaitEvent(waiter.handle, handle_, 0);
}

} // namespace refsycl::backend::cuda
