#pragma once

#include "opencl/memory.hpp"
#include "opencl/row_copier.hpp"

namespace refsycl::backend::opencl {

class channel final : public backend::channel {
public:
  /// `clock` is null without profiling. `in_order` says what `queue` is.
  channel(queue_handle queue, memory& allocations, row_copier& copier,
          std::shared_ptr<device_clock> clock, bool in_order)
      : queue_(std::move(queue)), memory_(allocations), copier_(copier), clock_(std::move(clock)),
        in_order_(in_order) {}

  void* native() const override { return queue_.get(); }
  void* export_native() const override { return queue_.exported(); }
  event_ptr launch(const backend::launch& work, wait_list waits) override;
  event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list waits) override;
  event_ptr copy_rows(const strided_copy& work, wait_list waits) override;
  event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                 wait_list waits) override;
  event_ptr marker(wait_list waits) override;
  void flush() override;

private:
  /// Calls `command(queue, native_waits)`, which enqueues something.
  template <class Command>
  event_ptr submit(wait_list waits, Command command);

  queue_handle queue_;
  memory& memory_;
  row_copier& copier_;
  std::shared_ptr<device_clock> clock_;
  bool in_order_;
  event_ptr previous_; ///< Kept only where the driver's queue does not keep the order.
};

} // namespace refsycl::backend::opencl
