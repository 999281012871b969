#include "cuda/memory.hpp"

#include "cuda/disposal.hpp"

#include <bit>
#include <limits>

namespace refsycl::backend::cuda {
namespace {

using sycl::usm::alloc;

constexpr std::size_t driver_alignment = 256;
constexpr std::size_t largest_reused_block = std::size_t{1} << 20;
constexpr std::size_t most_idle_bytes = std::size_t{64} << 20;

unsigned attribute_of(const void* address, pointer_attribute which) {
  unsigned value = 0; // It stays zero for memory that the driver does not know.
  void* answer = &value;
  cu().PointerGetAttributes(1, &which, &answer, address);
  return value;
}

} // namespace

memory_type type_of(const void* address) {
  return memory_type{attribute_of(address, pointer_attribute::memory_type)};
}

bool is_managed(const void* address) {
  return attribute_of(address, pointer_attribute::is_managed) != 0;
}

// Managed memory would keep the advice that it was given.
bool allocator::shape::is_reused() const {
  return kind != alloc::shared && bytes <= largest_reused_block;
}

// @clause{cuda-usm}
void* allocator::ask_driver(const shape& wanted) {
  const current_context entered{wanted.context};
  void* start = nullptr;
  result status = result::out_of_memory;
  // What the program has promised counts against what was free before. @clause{cuda-shared-limit}
  if (wanted.kind == alloc::device && wanted.gpu->promised == 0) wanted.gpu->free_memory();
  if (wanted.kind == alloc::host)
    status = cu().MemHostAlloc.attempt(&start, wanted.bytes, host_portable_and_mapped);
  else if (wanted.kind == alloc::device)
    status = cu().MemAlloc.attempt(&start, wanted.bytes);
  // @clause{cuda-shared-limit}
  else if (wanted.gpu->has_room_for(wanted.bytes))
    status = cu().MemAllocManaged.attempt(&start, wanted.bytes, attach_global);
  // @clause{usm-exhausted}
  if (status == result::out_of_memory) return nullptr;
  if (status != result::success) fail(status, "Allocating CUDA memory");
  // @clause{cuda-shared-limit}
  if (wanted.kind != alloc::host) wanted.gpu->promised += wanted.bytes;
  return start;
}

void allocator::give_up(const block& unused) {
  dispose_when_idle(unused.made.context, [unused] {
    if (unused.made.kind == alloc::host) {
      cu().MemFreeHost.attempt(unused.start);
      return;
    }
    cu().MemFree.attempt(unused.start);
    // @clause{cuda-shared-limit}
    unused.made.gpu->promised -= unused.made.bytes;
  });
}

void* allocator::obtain(const shape& wanted) {
  {
    const std::scoped_lock lock{mutex_};
    if (const auto found = idle_.extract(wanted)) {
      idle_bytes_ -= wanted.bytes;
      return found.mapped();
    }
  }
  dispose_if_idle();
  if (void* const start = ask_driver(wanted)) return start;
  drop_idle();
  dispose_now();
  return ask_driver(wanted);
}

// @clause{usm-requested-alignment} @clause{usm-supported-alignments}
void* allocator::allocate(alloc kind, const site& where, std::size_t bytes, std::size_t alignment) {
  const std::size_t slack = alignment > driver_alignment ? alignment - driver_alignment : 0;
  // @clause{usm-size-limit}
  if (std::max(bytes, slack) > where.gpu->properties().max_mem_alloc_size) return nullptr;
  shape wanted{kind, where.gpu, where.context(), std::max(bytes + slack, driver_alignment)};
  if (wanted.is_reused()) wanted.bytes = std::bit_ceil(wanted.bytes);
  void* const start = obtain(wanted);
  if (start == nullptr) return nullptr;

  void* address = start;
  std::size_t space = wanted.bytes;
  std::align(alignment, bytes, address, space);
  const std::scoped_lock lock{mutex_};
  live_.emplace(address, block{wanted, start});
  return address;
}

std::shared_ptr<void> allocator::take_back(void* address) {
  std::unique_lock lock{mutex_};
  const auto found = live_.extract(address);
  lock.unlock();
  if (!found) return nullptr;
  return {address,
          [self = shared_from_this(), unused = found.mapped()](void*) { self->recycle(unused); }};
}

std::shared_ptr<void> allocator::borrow(alloc kind, const site& where, std::size_t bytes) {
  void* const address = allocate(kind, where, bytes, 1);
  if (address == nullptr)
    fail(result::out_of_memory, "Allocating " + std::to_string(bytes) + " bytes for a command");
  return take_back(address);
}

void allocator::recycle(const block& unused) {
  {
    const std::scoped_lock lock{mutex_};
    if (unused.made.is_reused() && idle_bytes_ + unused.made.bytes <= most_idle_bytes) {
      idle_.emplace(unused.made, unused.start);
      idle_bytes_ += unused.made.bytes;
      return;
    }
  }
  give_up(unused);
}

void allocator::drop_idle() {
  std::unique_lock lock{mutex_};
  const auto unused = std::exchange(idle_, {});
  idle_bytes_ = 0;
  lock.unlock();
  for (const auto& [made, start] : unused) give_up({made, start});
}

} // namespace refsycl::backend::cuda
