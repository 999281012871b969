#include "opencl/memory.hpp"

#include <limits>

namespace refsycl::backend::opencl {

void* memory::allocate(sycl::usm::alloc kind, const device* owner, std::size_t bytes,
                       std::size_t alignment) {
  const std::size_t padding = alignment > block_alignment ? alignment - block_alignment : 0;
  if (bytes > std::numeric_limits<std::size_t>::max() - padding) return nullptr;
  std::size_t space = bytes + padding;
  void* const block = allocate_block(kind, owner, space);
  if (!block) return nullptr;

  void* pointer = block;
  std::align(alignment, bytes, pointer, space);
  const std::scoped_lock lock{mutex_};
  blocks_.emplace(pointer, block);
  return pointer;
}

void memory::release(void* pointer) noexcept {
  std::unique_lock lock{mutex_};
  const auto entry = blocks_.extract(pointer);
  lock.unlock();
  if (entry) release_block(entry.mapped());
}

void memory::release_all() noexcept {
  for (const auto& [pointer, block] : std::exchange(blocks_, {})) release_block(block);
}

} // namespace refsycl::backend::opencl
