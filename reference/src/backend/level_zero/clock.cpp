#include "level_zero/clock.hpp"

#include "base/clock.hpp"

#include <algorithm>
#include <limits>

namespace refsycl::backend::level_zero {
namespace {

constexpr std::uint64_t second = 1'000'000'000;

} // namespace

device_clock::device_clock(ze_device_handle_t device, const ze_device_properties_t& properties)
    : device_(device),
      tick_nanoseconds_(double{second} /
                        std::max(static_cast<double>(properties.timerResolution), 1.0)),
      global_bits_(properties.timestampValidBits),
      kernel_bits_(properties.kernelTimestampValidBits) {}

device_clock::anchor device_clock::recent_anchor() {
  const std::scoped_lock lock{mutex_};
  if (!anchor_ || now() - anchor_->host_time > second) anchor_ = measure_anchor();
  return *anchor_;
}

// The driver's own host timestamp is on a clock that Level Zero does not name, so the call is
// bracketed instead. The narrowest of a few brackets is one in which the thread was not preempted.
device_clock::anchor device_clock::measure_anchor() const {
  anchor best;
  auto narrowest = std::numeric_limits<std::uint64_t>::max();
  for (int attempt = 0; attempt < 3; ++attempt) {
    std::uint64_t driver_host_time = 0, ticks = 0;
    const auto before = now();
    ze().DeviceGetGlobalTimestamps(device_, &driver_host_time, &ticks);
    if (const auto width = now() - before; width < narrowest) {
      narrowest = width;
      best = {before + width / 2, ticks};
    }
  }
  return best;
}

std::uint64_t device_clock::host_time(anchor since, std::uint64_t ticks) const {
  return since.host_time + elapsed(since.ticks, ticks, global_bits_);
}

std::uint64_t device_clock::duration(const ze_kernel_timestamp_data_t& stamps) const {
  return elapsed(stamps.kernelStart, stamps.kernelEnd, kernel_bits_);
}

std::uint64_t device_clock::elapsed(std::uint64_t from, std::uint64_t to,
                                    std::uint32_t valid_bits) const {
  auto ticks = to - from;
  if (valid_bits < 64) ticks %= std::uint64_t{1} << valid_bits;
  return static_cast<std::uint64_t>(static_cast<double>(ticks) * tick_nanoseconds_);
}

} // namespace refsycl::backend::level_zero
