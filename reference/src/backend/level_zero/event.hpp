#pragma once

#include "level_zero/memory.hpp"

#include <atomic>
#include <mutex>

namespace refsycl::backend::level_zero {

/// An event that the host can wait for.
class event : public backend::event {
public:
  explicit event(ze_event_handle_t handle) : handle_(handle) {}

  void* native() const override { return handle_; }
  sycl::info::event_command_status poll() override;
  void wait() override;
  /// Without a record of the device's, both are the time at which the host saw the signal.
  timestamps times() override;

  ze_event_handle_t handle() const { return handle_; }
  /// Whether `poll` or `wait` has seen the signal. Asks nothing of the driver.
  bool known_complete() const { return seen_complete_at_ != 0; }

  /// Level Zero tells only whether a command has ended. One of ours counts as running once all that
  /// it follows has. Both are called before another thread can see the event.
  /// @clause{event-status-running}
  /// @{
  void mark_as_own() { is_own_ = true; }
  void follow(const std::shared_ptr<event>& earlier);
  /// @}

private:
  bool has_begun() const;

  /// Notes the signal, or throws. A failure is for good: core may ask again to collect it.
  void conclude(ze_result_t result, const char* function);

  ze_event_handle_t handle_;
  std::atomic<std::uint64_t> seen_complete_at_{0};
  std::atomic<ze_result_t> failure_{ZE_RESULT_SUCCESS};
  bool is_own_ = false;
  std::weak_ptr<event>
      first_earlier_; ///< Most commands follow one at most, and so allocate nothing.
  std::vector<std::weak_ptr<event>> further_earlier_;
};

/// The events of one context, made in blocks and used again and again.
///
/// A Level Zero event stays signalled until it is reset, and must not be reset while a command may
/// still signal it or wait for it. A slot comes back when its last owner lets go, so whoever
/// appends a command keeps all of its events until it is complete.
class event_pool : public std::enable_shared_from_this<event_pool> {
public:
  struct slot {
    ze_event_handle_t handle;
    std::uint64_t* start_ticks; ///< Host memory for a global timestamp; null if not timed.
  };

  struct slot_returner {
    std::shared_ptr<event_pool> pool;
    void operator()(slot* used) const noexcept;
  };

  using lease = std::unique_ptr<slot, slot_returner>;

  event_pool(shared_context context, std::vector<ze_device_handle_t> devices, bool timed);
  ~event_pool();

  /// An event that is not signalled.
  lease acquire();

private:
  struct block;
  void grow();

  shared_context context_;
  std::vector<ze_device_handle_t> devices_;
  bool timed_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<block>> blocks_;
  std::vector<slot*> free_;
};

class pooled_event : public event {
public:
  explicit pooled_event(event_pool::lease slot) : event(slot->handle), slot_(std::move(slot)) {}

  std::uint64_t* start_ticks() const { return slot_->start_ticks; }

private:
  event_pool::lease slot_;
};

/// The event of a profiled command. The device writes its global counter to `start_ticks` just
/// before the command, and the event itself records the duration.
class timed_event final : public pooled_event {
public:
  /// Made before the command is appended. A command that does no work has no defined duration.
  timed_event(event_pool::lease slot, device_clock& clock, bool does_work);

  timestamps times() override;

private:
  const device_clock& clock_;
  device_clock::anchor anchor_;
  std::uint64_t appended_at_;
  bool does_work_;
};

} // namespace refsycl::backend::level_zero
