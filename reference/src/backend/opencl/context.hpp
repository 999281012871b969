#pragma once

#include "backend/interop.hpp"
#include "opencl/memory.hpp"
#include "opencl/row_copier.hpp"

namespace refsycl::backend::opencl {

class context final : public interop_context {
public:
  context(context_handle object, std::vector<device*> devices, std::unique_ptr<memory> allocations)
      : context_(std::move(object)), devices_(std::move(devices)), memory_(std::move(allocations)) {
  }

  void* native() const override { return context_.get(); }
  void* export_native() const override { return context_.exported(); }
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override;
  std::shared_ptr<void> release(void* pointer) noexcept override {
    return memory_->release(pointer);
  }
  std::unique_ptr<backend::kernel> load(backend::device& target, const kernel_code& code) override;
  std::unique_ptr<backend::channel> open_channel(backend::device& target, bool profiling) override;

  adopted_channel adopt_channel(foreign queue, backend::device* target) override;
  event_ptr adopt_event(foreign event) override;
  std::unique_ptr<adopted_memory> adopt_memory(foreign memory) override;
  adopted_kernel adopt_kernel(foreign kernel, backend::device& target) override;
  std::unique_ptr<program> adopt_program(foreign code, program_state state,
                                         std::span<backend::device* const> targets) override;
  std::unique_ptr<program> translate(std::span<program* const> sources, program_state to,
                                     std::span<backend::device* const> targets) override;
  std::unique_ptr<program> program_of(backend::kernel& member) override;
  std::unique_ptr<object> view(void* memory, std::size_t bytes,
                               std::shared_ptr<const void> owner) override;

private:
  std::shared_ptr<device_clock> clock_of(cl_device_id id);
  row_copier& copier_of(const device& target);

  context_handle context_;
  std::vector<device*> devices_;
  std::unique_ptr<memory> memory_;
  std::mutex mutex_;
  std::unordered_map<cl_device_id, std::shared_ptr<device_clock>> clocks_;
  std::unordered_map<const device*, row_copier> copiers_;
};

} // namespace refsycl::backend::opencl
