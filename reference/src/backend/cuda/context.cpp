#include "cuda/context.hpp"

#include "cuda/channel.hpp"
#include "cuda/kernel.hpp"

#include <algorithm>

namespace refsycl::backend::cuda {

// @clause{cuda-several-gpus}
const site& context::site_of(const backend::device& member) const {
  return *std::ranges::find(sites_, &member, &site::gpu);
}

// @clause{cuda-native-context}
std::vector<void*> context::export_natives() const {
  std::vector<void*> handles(sites_.size());
  std::ranges::transform(sites_, handles.begin(), &site::context);
  return handles;
}

void* context::allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                        std::size_t alignment) {
  // @clause{cuda-plain-memory}
  if (kind != sycl::usm::alloc::device) channel::expect_signals();
  return memory_->allocate(kind, owner ? site_of(*owner) : sites_.front(), bytes, alignment);
}

std::shared_ptr<void> context::release(void* memory) noexcept { return memory_->take_back(memory); }

std::unique_ptr<backend::kernel> context::load(backend::device& target, const kernel_code& code) {
  const current_context entered{site_of(target).context()};
  return std::make_unique<sycl_kernel>(site_of(target), code);
}

std::unique_ptr<backend::channel> context::open_channel(backend::device& target, bool profiling) {
  return std::make_unique<channel>(memory_, site_of(target), profiling);
}

} // namespace refsycl::backend::cuda
