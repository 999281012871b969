#include "opencl/event.hpp"

#include <algorithm>
#include <limits>

namespace refsycl::backend::opencl {
namespace {

std::int64_t device_time(cl_event command, cl_profiling_info moment) {
  return static_cast<std::int64_t>(query<cl_ulong>(cl().GetEventProfilingInfo, command, moment));
}

} // namespace

device_clock::device_clock(cl_context context, cl_device_id device)
    : offset_(std::numeric_limits<std::int64_t>::min()) {
  const auto queue = create<queue_handle>("clCreateCommandQueue", cl().CreateCommandQueue, context,
                                          device, CL_QUEUE_PROFILING_ENABLE);
  // A marker is queued after `before`, so each gives a lower bound; the greatest is the tightest.
  for (int sample = 0; sample < 8; ++sample) {
    const auto before = static_cast<std::int64_t>(now());
    event marker{enqueue("clEnqueueMarkerWithWaitList", cl().EnqueueMarkerWithWaitList, queue.get(),
                         0, nullptr)};
    marker.wait();
    auto* const command = static_cast<cl_event>(marker.native());
    // Intel's driver for CPUs answers zero for the time at which a marker was queued.
    const std::int64_t queued = device_time(command, CL_PROFILING_COMMAND_QUEUED);
    const std::int64_t first =
        queued != 0 ? queued : device_time(command, CL_PROFILING_COMMAND_SUBMIT);
    offset_ = std::max(offset_, before - first);
  }
}

timestamps device_clock::times_of(cl_event command, std::uint64_t enqueued) {
  const std::int64_t start = device_time(command, CL_PROFILING_COMMAND_START);
  const std::int64_t end = std::max(start, device_time(command, CL_PROFILING_COMMAND_END));
  const std::scoped_lock lock{mutex_};
  offset_ = std::min(offset_, static_cast<std::int64_t>(now()) - end);
  offset_ = std::max(offset_, static_cast<std::int64_t>(enqueued) - start);
  return {static_cast<std::uint64_t>(start + offset_), static_cast<std::uint64_t>(end + offset_)};
}

sycl::info::event_command_status event::poll() {
  using enum sycl::info::event_command_status;
  // After a kernel has crashed, NVIDIA's driver fails the query instead of answering it.
  cl_int failure = CL_SUCCESS;
  const auto answer = try_query<cl_int>(failure, cl().GetEventInfo, command_.get(),
                                        CL_EVENT_COMMAND_EXECUTION_STATUS);
  const cl_int status = answer.value_or(failure);
  if (status < 0) fail(status, "an OpenCL command", sycl::errc::runtime);
  return status == CL_COMPLETE ? complete : status == CL_RUNNING ? running : submitted;
}

void event::wait() {
  auto* const command = command_.get();
  const cl_int status = cl().WaitForEvents(1, &command);
  poll(); // The command's own error says more than the wait's, and not every driver reports it.
  check(status, "clWaitForEvents");
}

timestamps event::times() {
  if (!clock_) fail(CL_PROFILING_INFO_NOT_AVAILABLE, "clGetEventProfilingInfo");
  std::call_once(converted_, [&] { times_ = clock_->times_of(command_.get(), enqueued_); });
  return times_;
}

} // namespace refsycl::backend::opencl
