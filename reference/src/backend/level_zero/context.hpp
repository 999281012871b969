#pragma once

#include "level_zero/event.hpp"

namespace refsycl::backend::level_zero {

class context final : public backend::context {
public:
  context(shared_context handle, std::span<backend::device* const> devices);

  void* native() const override { return handle_.get(); }
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override;
  void release(void* memory) noexcept override;
  std::unique_ptr<backend::kernel> load(backend::device& target, const image& code) override;
  std::unique_ptr<backend::lane> open_lane(backend::device& target, bool profiling) override;

  const shared_context& handle() const { return handle_; }
  event_pool& events(bool timed) { return timed ? *timed_events_ : *plain_events_; }

  /// The device that owns `memory`, if `user` cannot reach it there; otherwise null.
  device* unreachable_owner(const device& user, const void* memory) const;

private:
  shared_context handle_;
  std::vector<device*> devices_;
  std::shared_ptr<event_pool> plain_events_, timed_events_;
};

std::vector<ze_device_handle_t> handles_of(std::span<backend::device* const> devices);

} // namespace refsycl::backend::level_zero
