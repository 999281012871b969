#pragma once

#include "backend/interface.hpp"
#include "opencl/api.hpp"

#include <mutex>

namespace refsycl::backend::opencl {

/// Converts one device's profiling times to the host's. One offset serves every command, so that
/// times keep their order; it moves only when drift between the clocks would break causality.
class device_clock {
public:
  /// Measures the offset with a few markers, since `clGetDeviceAndHostTimer` is optional.
  device_clock(cl_context context, cl_device_id device);

  /// The times of a complete command that was enqueued no earlier than `enqueued`.
  timestamps times_of(cl_event command, std::uint64_t enqueued);

private:
  std::mutex mutex_;
  std::int64_t offset_;
};

class event final : public backend::event {
public:
  /// `clock` is null without profiling. `enqueued` is a host time from before the command.
  explicit event(event_handle command, std::shared_ptr<device_clock> clock = {},
                 std::uint64_t enqueued = 0)
      : command_(std::move(command)), clock_(std::move(clock)), enqueued_(enqueued) {}

  void* native() const override { return command_.get(); }
  void* export_native() const override { return command_.exported(); }
  sycl::info::event_command_status poll() override;
  void wait() override;
  timestamps times() override;

private:
  event_handle command_;
  std::shared_ptr<device_clock> clock_;
  std::uint64_t enqueued_;
  std::once_flag converted_;
  timestamps times_;
};

/// A wait list in the form that `clEnqueue*` takes.
class native_waits {
public:
  explicit native_waits(wait_list waits) {
    for (const event_ptr& wait : waits) add(*wait);
  }

  void add(const backend::event& wait) { events_.push_back(static_cast<cl_event>(wait.native())); }

  cl_uint size() const { return static_cast<cl_uint>(events_.size()); }
  const cl_event* data() const { return events_.empty() ? nullptr : events_.data(); }

private:
  std::vector<cl_event> events_;
};

} // namespace refsycl::backend::opencl
