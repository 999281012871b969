#include "opencl/context.hpp"

#include "opencl/channel.hpp"
#include "opencl/kernel.hpp"
#include "opencl/program.hpp"

namespace refsycl::backend::opencl {

void* context::allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                        std::size_t alignment) {
  return memory_->allocate(kind, static_cast<device*>(owner), bytes, alignment);
}

std::unique_ptr<backend::kernel> context::load(backend::device& target, const kernel_code& code) {
  const auto& where = static_cast<const device&>(target);
  return std::make_unique<sycl_kernel>(code, build_kernel(context_.get(), where, code),
                                       context_.get(), *memory_, where);
}

std::unique_ptr<backend::channel> context::open_channel(backend::device& target, bool profiling) {
  auto* const id = static_cast<device&>(target).id();
  auto queue = create<queue_handle>("clCreateCommandQueue", cl().CreateCommandQueue, context_.get(),
                                    id, profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
  return std::make_unique<channel>(std::move(queue), *memory_,
                                   copier_of(static_cast<device&>(target)),
                                   profiling ? clock_of(id) : nullptr, true);
}

row_copier& context::copier_of(const device& target) {
  const std::scoped_lock lock{mutex_};
  return copiers_.try_emplace(&target, context_.get(), *memory_, target).first->second;
}

std::shared_ptr<device_clock> context::clock_of(cl_device_id id) {
  const std::scoped_lock lock{mutex_};
  auto& clock = clocks_[id];
  if (!clock) clock = std::make_shared<device_clock>(context_.get(), id);
  return clock;
}

} // namespace refsycl::backend::opencl
