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
  blocks_.emplace(pointer, std::span{static_cast<std::byte*>(block), bytes + padding});
  return pointer;
}

std::shared_ptr<void> memory::release(void* pointer) noexcept {
  std::unique_lock lock{mutex_};
  const auto entry = blocks_.extract(pointer);
  lock.unlock();
  return entry ? release_block(entry.mapped().data()) : nullptr;
}

buffer_handle memory::view(cl_context context, void* pointer, std::size_t bytes,
                           std::shared_ptr<const void> owner) {
  if (!objects_share_blocks())
    throw sycl::exception{sycl::errc::feature_not_supported,
                          "this OpenCL driver cannot make a cl_mem of unified shared memory"};
  std::unique_lock lock{mutex_};
  const std::span<std::byte> block = blocks_.lower_bound(pointer)->second;
  lock.unlock();

  // A memory object shares a block's storage only if it starts where the block does.
  auto whole =
      create<buffer_handle>("clCreateBuffer", cl().CreateBuffer, context,
                            CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, block.size(), block.data());
  using reference = std::shared_ptr<const void>;
  auto kept = std::make_unique<reference>(std::move(owner));
  const auto drop = [](cl_mem, void* data) { delete static_cast<reference*>(data); };
  check(cl().SetMemObjectDestructorCallback(whole.get(), drop, kept.get()),
        "clSetMemObjectDestructorCallback");
  std::ignore = kept.release();
  if (bytes == block.size()) return whole;

  const cl_buffer_region part{
      static_cast<std::size_t>(static_cast<std::byte*>(pointer) - block.data()), bytes};
  return create<buffer_handle>("clCreateSubBuffer", cl().CreateSubBuffer, whole.get(),
                               CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &part);
}

} // namespace refsycl::backend::opencl
