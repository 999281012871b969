#pragma once

#include "opencl/memory.hpp"

namespace refsycl::backend::opencl {

class context final : public backend::context {
public:
  context(context_handle object, std::unique_ptr<memory> allocations)
      : context_(std::move(object)), memory_(std::move(allocations)) {}
  ~context() override { memory_->release_all(); }

  void* native() const override { return context_.get(); }
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override;
  void release(void* pointer) noexcept override { memory_->release(pointer); }
  std::unique_ptr<backend::kernel> load(backend::device& target, const image& code) override;
  std::unique_ptr<backend::lane> open_lane(backend::device& target, bool profiling) override;

private:
  std::shared_ptr<device_clock> clock_of(cl_device_id id);

  context_handle context_;
  std::unique_ptr<memory> memory_;
  std::mutex mutex_;
  std::unordered_map<cl_device_id, std::shared_ptr<device_clock>> clocks_;
};

} // namespace refsycl::backend::opencl
