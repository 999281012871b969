#pragma once

#include "backend/interop.hpp"
#include "level_zero/event.hpp"

namespace refsycl::backend::level_zero {

class context final : public interop_context {
public:
  context(shared_context handle, std::span<backend::device* const> devices);

  // @clause{level-zero-native-context}
  void* native() const override { return handle_.get(); }
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override;
  std::shared_ptr<void> release(void* memory) noexcept override;
  std::unique_ptr<backend::kernel> load(backend::device& target, const kernel_code& code) override;
  std::unique_ptr<backend::channel> open_channel(backend::device& target, bool profiling) override;

  adopted_channel adopt_channel(foreign list, backend::device* target) override;
  event_ptr adopt_event(foreign signal) override;
  std::unique_ptr<adopted_memory> adopt_memory(foreign memory) override;
  adopted_kernel adopt_kernel(foreign code, backend::device& target) override;
  std::unique_ptr<backend::program>
  adopt_program(foreign code, program_state state,
                std::span<backend::device* const> targets) override;
  std::unique_ptr<backend::program> translate(std::span<backend::program* const> sources,
                                              program_state to,
                                              std::span<backend::device* const> targets) override;
  std::unique_ptr<backend::program> program_of(backend::kernel& member) override;
  std::unique_ptr<object> view(void* memory, std::size_t bytes,
                               std::shared_ptr<const void> owner) override;

  const shared_context& handle() const { return handle_; }
  event_pool& events(bool timed) { return timed ? *timed_events_ : *plain_events_; }
  scratch_pool& scratch() { return scratch_; }

  ze_memory_type_t type_of(const void* memory, ze_device_handle_t* owner = nullptr) const;

  /// The device that owns `memory`, if `user` cannot reach it there; otherwise null.
  device* unreachable_owner(const device& user, const void* memory) const;

private:
  shared_context handle_;
  scratch_pool scratch_{handle_};
  std::vector<device*> devices_;
  std::shared_ptr<event_pool> plain_events_, timed_events_;
};

/// The handle of an object of the program's. Throws `errc::invalid` if it is null.
void* checked(foreign object);

std::vector<ze_device_handle_t> handles_of(std::span<backend::device* const> devices);

} // namespace refsycl::backend::level_zero
