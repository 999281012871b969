#include "opencl/channel.hpp"

#include "opencl/kernel.hpp"

namespace refsycl::backend::opencl {

template <class Command>
event_ptr channel::submit(wait_list waits, Command command) {
  const std::uint64_t enqueued = clock_ ? now() : 0;
  native_waits after{waits};
  if (previous_) after.add(*previous_);
  auto result = std::make_shared<event>(command(queue_.get(), after), clock_, enqueued);
  if (!in_order_) previous_ = result;
  return result;
}

event_ptr channel::launch(const backend::launch& work, wait_list waits) {
  return submit(waits, [&](cl_command_queue queue, const native_waits& after) {
    return static_cast<kernel&>(work.kernel).launch(queue, work, after);
  });
}

event_ptr channel::copy(void* to, const void* from, std::size_t bytes, wait_list waits) {
  return submit(waits, [&](cl_command_queue queue, const native_waits& after) {
    return memory_.copy(queue, to, from, bytes, after);
  });
}

event_ptr channel::copy_rows(const strided_copy& work, wait_list waits) {
  return submit(waits, [&](cl_command_queue queue, const native_waits& after) {
    return copier_.copy(queue, work, after);
  });
}

event_ptr channel::fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                        wait_list waits) {
  return submit(waits, [&](cl_command_queue queue, const native_waits& after) {
    return memory_.fill(queue, to, pattern, bytes, after);
  });
}

event_ptr channel::marker(wait_list waits) {
  return submit(waits, [](cl_command_queue queue, const native_waits& after) {
    return enqueue("clEnqueueMarkerWithWaitList", cl().EnqueueMarkerWithWaitList, queue,
                   after.size(), after.data());
  });
}

void channel::flush() { check(cl().Flush(queue_.get()), "clFlush"); }

} // namespace refsycl::backend::opencl
