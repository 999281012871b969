#include "level_zero/memory.hpp"

#include <bit>
#include <limits>

namespace refsycl::backend::level_zero {
namespace {

// @clause{usm-device-memory} @clause{usm-host-memory} @clause{usm-shared-memory}
// @clause{level-zero-native-context}
ze_result_t ask_driver(ze_context_handle_t context, sycl::usm::alloc kind, const device* owner,
                       std::size_t bytes, std::size_t alignment, void*& memory) {
  const auto on_host = blank<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  const auto on_device = blank<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  if (!owner) return ze().MemAllocHost.attempt(context, &on_host, bytes, alignment, &memory);
  // @clause{usm-size-limit} @clause{usm-exhausted}
  if (bytes > owner->properties().max_mem_alloc_size) return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  if (kind == sycl::usm::alloc::device)
    return ze().MemAllocDevice.attempt(context, &on_device, bytes, alignment, owner->handle(),
                                       &memory);
  return ze().MemAllocShared.attempt(context, &on_device, &on_host, bytes, alignment,
                                     owner->handle(), &memory);
}

} // namespace

void* allocate(ze_context_handle_t context, sycl::usm::alloc kind, const device* owner,
               std::size_t bytes, std::size_t alignment) {
  // Level Zero has no query for the largest alignment, so anything above a page is done by hand.
  constexpr std::size_t page = 4096;
  const std::size_t slack = alignment > page ? alignment - page : 0;
  if (bytes > std::numeric_limits<std::size_t>::max() - slack) return nullptr;

  void* memory = nullptr;
  auto space = bytes + slack;
  // @clause{usm-exhausted} @clause{usm-requested-alignment} @clause{usm-supported-alignments}
  switch (const auto result = ask_driver(context, kind, owner, space, alignment - slack, memory)) {
  case ZE_RESULT_SUCCESS:
    return std::align(alignment, bytes, memory, space);
  case ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY:
  case ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY:
  case ZE_RESULT_ERROR_UNSUPPORTED_SIZE:
    return nullptr;
  default:
    fail(result, "Allocating Level Zero memory");
  }
}

void release(ze_context_handle_t context, void* memory) noexcept {
  if (unloading()) return;
  void* base = nullptr; // Below `memory`, if that was aligned by hand.
  if (ze().MemGetAddressRange.attempt(context, memory, &base, nullptr) == ZE_RESULT_SUCCESS)
    ze().MemFree.attempt(context, base);
}

std::shared_ptr<void> allocate_scratch(const shared_context& context, const device* owner,
                                       std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  void* memory = allocate(context.get(), owner ? sycl::usm::alloc::device : sycl::usm::alloc::host,
                          owner, bytes, alignment);
  if (!memory)
    fail(owner ? ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY : ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY,
         "Allocating " + std::to_string(bytes) + " bytes for a command");
  return {memory, [context](void* unused) { release(context.get(), unused); }};
}

std::shared_ptr<void> scratch_pool::borrow(const device* owner, std::size_t bytes) {
  const std::pair kind{owner, bytes <= largest_staged_copy ? std::bit_ceil(bytes) : bytes};
  std::unique_lock lock{mutex_};
  auto found = idle_.extract(kind);
  lock.unlock();
  auto block = found ? std::move(found.mapped()) : allocate_scratch(context_, owner, kind.second);
  void* const address = block.get();
  return {address, [this, kind, block = std::move(block)](void*) mutable {
            const std::scoped_lock returning{mutex_};
            idle_.emplace(kind, std::move(block));
          }};
}

std::shared_ptr<void> scratch_pool::take_large() {
  const auto large = std::make_shared<blocks>();
  const std::scoped_lock lock{mutex_};
  for (auto next = idle_.begin(); next != idle_.end();) {
    const auto block = next++;
    if (block->first.second > largest_staged_copy) large->insert(idle_.extract(block));
  }
  return large;
}

} // namespace refsycl::backend::level_zero
