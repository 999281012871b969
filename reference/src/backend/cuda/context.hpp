#pragma once

#include "backend/interop.hpp"
#include "cuda/memory.hpp"

namespace refsycl::backend::cuda {

/// One of the driver's contexts for each GPU.
class context final : public interop_context {
public:
  explicit context(std::vector<site> sites) : sites_(std::move(sites)) {}

  void* native() const override { return sites_.front().context(); }
  std::vector<void*> export_natives() const override;
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override;
  std::shared_ptr<void> release(void* memory) noexcept override;
  std::unique_ptr<backend::kernel> load(backend::device& target, const kernel_code& code) override;
  std::unique_ptr<backend::channel> open_channel(backend::device& target, bool profiling) override;

  // interop.cpp

  adopted_channel adopt_channel(foreign queue, backend::device* target) override;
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

private:
  const site& site_of(const backend::device& member) const;

  std::vector<site> sites_;
  std::shared_ptr<allocator> memory_ = std::make_shared<allocator>();
};

/// The handle of an object of the program's. Throws `errc::invalid` if it is null.
void* checked(foreign object);

/// The GPU of one of the driver's contexts.
int device_of(context_handle subject);

} // namespace refsycl::backend::cuda
