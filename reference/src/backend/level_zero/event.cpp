#include "level_zero/event.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace refsycl::backend::level_zero {

sycl::info::event_command_status event::poll() {
  if (!known_complete()) {
    const auto result = ze().EventQueryStatus.attempt(handle_);
    if (result == ZE_RESULT_NOT_READY)
      return has_begun() ? sycl::info::event_command_status::running
                         : sycl::info::event_command_status::submitted;
    if (result != ZE_RESULT_SUCCESS) conclude(result, ze().EventQueryStatus.name);
    wait(); // It returns at once, and is where a driver prints what a kernel has printed.
  }
  return sycl::info::event_command_status::complete;
}

void event::follow(const std::shared_ptr<event>& earlier) {
  if (first_earlier_.expired())
    first_earlier_ = earlier;
  else
    further_earlier_.push_back(earlier);
}

bool event::has_begun() const {
  // The channel keeps these events for as long as this one's command is incomplete.
  const auto has_ended = [](const std::weak_ptr<event>& link) {
    const auto earlier = link.lock();
    return !earlier || earlier->known_complete() ||
           ze().EventQueryStatus.attempt(earlier->handle_) != ZE_RESULT_NOT_READY;
  };
  return is_own_ && has_ended(first_earlier_) && std::ranges::all_of(further_earlier_, has_ended);
}

void event::wait() {
  if (known_complete()) return;
  conclude(ze().EventHostSynchronize.attempt(handle_, std::numeric_limits<std::uint64_t>::max()),
           ze().EventHostSynchronize.name);
}

timestamps event::times() {
  wait();
  return {seen_complete_at_, seen_complete_at_};
}

// @clause{level-zero-driver-error}
void event::conclude(ze_result_t result, const char* function) {
  if (result != ZE_RESULT_SUCCESS) failure_ = result;
  if (failure_ != ZE_RESULT_SUCCESS) fail(failure_, function);
  std::uint64_t never = 0;
  // @clause{event-profiling-order}
  seen_complete_at_.compare_exchange_strong(never, now());
}

struct event_pool::block {
  static constexpr std::uint32_t size = 128;

  std::shared_ptr<void> start_ticks;
  owned<ze_event_pool_handle_t, &api::EventPoolDestroy> pool;
  // After the pool, so that they are destroyed before it.
  std::array<owned<ze_event_handle_t, &api::EventDestroy>, size> events;
  std::array<slot, size> slots{};
};

event_pool::event_pool(shared_context context, std::vector<ze_device_handle_t> devices, bool timed)
    : context_(std::move(context)), devices_(std::move(devices)), timed_(timed) {}

event_pool::~event_pool() = default;

event_pool::lease event_pool::acquire() {
  lease taken{nullptr, {shared_from_this()}};
  {
    const std::scoped_lock lock{mutex_};
    if (free_.empty()) grow();
    taken.reset(free_.back());
    free_.pop_back();
  }
  ze().EventHostReset(taken->handle);
  return taken;
}

void event_pool::slot_returner::operator()(slot* used) const noexcept {
  const std::scoped_lock lock{pool->mutex_};
  pool->free_.push_back(used); // Cannot throw: `grow` reserved room for every slot.
}

void event_pool::grow() {
  auto fresh = std::make_unique<block>();
  auto pool = blank<ze_event_pool_desc_t>(ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  pool.count = block::size;
  pool.flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
  if (timed_) {
    pool.flags |= ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP;
    fresh->start_ticks = allocate_scratch(context_, nullptr, block::size * sizeof(std::uint64_t));
  }
  fresh->pool = create<decltype(block::pool)>(ze().EventPoolCreate, context_.get(), &pool,
                                              devices_.size(), devices_.data());

  // The host may read what any command wrote as soon as it sees that command's event.
  auto event = blank<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
  event.signal = event.wait = ZE_EVENT_SCOPE_FLAG_HOST;
  auto* const ticks = static_cast<std::uint64_t*>(fresh->start_ticks.get());
  for (auto& handle : fresh->events) {
    handle = create<std::decay_t<decltype(handle)>>(ze().EventCreate, fresh->pool.get(), &event);
    fresh->slots[event.index] = {handle.get(), ticks ? ticks + event.index : nullptr};
    ++event.index;
  }

  const auto slots = (blocks_.size() + 1) * block::size;
  if (free_.capacity() < slots) free_.reserve(2 * slots);
  for (auto& each : blocks_.emplace_back(std::move(fresh))->slots) free_.push_back(&each);
}

timed_event::timed_event(event_pool::lease slot, device_clock& clock, bool does_work)
    : pooled_event(std::move(slot)), clock_(clock), anchor_(clock.recent_anchor()),
      appended_at_(now()), does_work_(does_work) {}

timestamps timed_event::times() {
  // The two clocks agree only to some microseconds, so what the host saw bounds the result.
  const auto latest = event::times().end;
  const auto start = std::clamp(clock_.host_time(anchor_, *start_ticks()), appended_at_, latest);
  if (!does_work_) return {start, start};
  ze_kernel_timestamp_result_t stamps{};
  ze().EventQueryKernelTimestamp(handle(), &stamps);
  return {start, std::min(start + clock_.duration(stamps.global), latest)};
}

} // namespace refsycl::backend::level_zero
