#include "check/host/heap.hpp"

#include "check/host/address_table.hpp"
#include "check/host/watch.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <malloc.h>

namespace refsycl::check::heap {
namespace {

/// Only its owner changes it. Others read `begin` first, which is written last.
struct block_record {
  std::atomic<std::uintptr_t> begin; ///< Zero if there is no block.
  std::size_t bytes : 62;
  std::size_t is_freed : 1;
  std::size_t is_followed : 1;
  trail origin;
  std::uint32_t spare_bytes; ///< A vector's capacity beyond its elements.
};

/// Starts a vector's spare capacity. Code that was compiled without --check adds elements unseen,
/// and so overwrites it.
constexpr std::array<unsigned char, 8> spare_mark{0xf5, 0x9c, 0xc1, 0xb7, 0xe3, 0x8d, 0xd9, 0xab};

std::span<unsigned char> mark_in(const block_record& block) {
  return {reinterpret_cast<unsigned char*>(block.begin + block.bytes - block.spare_bytes),
          std::min<std::size_t>(block.spare_bytes, spare_mark.size())};
}

/// Blocks so large that no two begin in one cell, and so small that the start of each is at most
/// 256 cells before any of its bytes. The last `Held` to be freed are held back.
template <unsigned Shift, std::size_t Held>
class size_class {
public:
  static constexpr std::size_t granule = std::size_t{1} << Shift, largest = granule << 8;

  block_record* make(std::uintptr_t begin) { return records_.make(begin); }

  block_record* starting_at(std::uintptr_t begin) const {
    block_record* const found = records_.find(begin);
    return found != nullptr && found->begin == begin ? found : nullptr;
  }

  block_record* holding(std::uintptr_t address) const {
    for (std::size_t back = 0; back <= largest; back += granule)
      if (block_record* const found = records_.find(address - back))
        if (const std::uintptr_t begin = found->begin; begin != 0 && begin <= address)
          return address - begin < found->bytes ? found : nullptr;
    return nullptr;
  }

  /// Returns the block whose place it takes, or null.
  block_record* hold_back(block_record& freed) {
    // Two threads may draw the same turn, which only cuts one block's time short.
    const std::size_t turn = turn_.load(std::memory_order_relaxed);
    turn_.store(turn + 1, std::memory_order_relaxed);
    return held_[turn % Held].exchange(&freed);
  }

private:
  address_table<block_record, Shift> records_;
  std::array<std::atomic<block_record*>, Held> held_{};
  std::atomic<std::size_t> turn_{0};
};

// No two of glibc's blocks begin within 32 bytes.
constinit size_class<5, 4096> small_blocks;
constinit size_class<13, 32> medium_blocks;
constinit size_class<21, 4> large_blocks;
constinit size_class<29, 1> huge_blocks;

auto in_class_of(std::size_t bytes, const auto& action) {
  if (bytes <= small_blocks.largest) return action(small_blocks);
  if (bytes <= medium_blocks.largest) return action(medium_blocks);
  return bytes <= large_blocks.largest ? action(large_blocks) : action(huge_blocks);
}

block_record* in_any_class(const auto& search) {
  if (block_record* const found = search(small_blocks)) return found;
  if (block_record* const found = search(medium_blocks)) return found;
  if (block_record* const found = search(large_blocks)) return found;
  return search(huge_blocks);
}

block_record* record_of(std::uintptr_t begin) {
  return in_any_class([=](const auto& blocks) { return blocks.starting_at(begin); });
}

/// The record of a block that the program gives up, or null if it is not known.
block_record* end_life(void* address) {
  block_record* const block = record_of(reinterpret_cast<std::uintptr_t>(address));
  if (block == nullptr) return nullptr;
  if (block->is_freed != 0) { // The allocator would have noticed, had it not been held back.
    std::fputs("refsycl: a block of the heap is freed twice\n", stderr);
    std::abort();
  }
  if (block->is_followed != 0) memory_ends({block->begin, block->bytes}, ending::freed);
  return block;
}

/// Lets the system have the memory of a block that is held back.
void drop_pages(address_range block) {
  constexpr std::size_t any_page = 64 << 10;
  const std::uintptr_t first = (block.begin + any_page - 1) / any_page * any_page;
  madvise(reinterpret_cast<void*>(first), (block.end() - first) / any_page * any_page,
          MADV_DONTNEED);
}

} // namespace

void* add(void* block, std::size_t bytes, trail made) {
  const auto begin = reinterpret_cast<std::uintptr_t>(block);
  if (block == nullptr || checker_mutex::is_held_here()) return block;
  if (block_record* const record =
          in_class_of(bytes, [=](auto& blocks) { return blocks.make(begin); })) {
    record->bytes = bytes;
    record->is_freed = record->is_followed = record->spare_bytes = 0;
    record->origin = made;
    record->begin.store(begin, std::memory_order_release);
  }
  return block;
}

void release(void* block, trail freed) {
  block_record* const record = end_life(block);
  if (record == nullptr) return __libc_free(block);
  record->is_freed = 1;
  record->origin = freed;
  if (record->bytes > medium_blocks.largest) drop_pages({record->begin, record->bytes});
  block_record* const oldest =
      in_class_of(record->bytes, [=](auto& blocks) { return blocks.hold_back(*record); });
  if (oldest == nullptr) return;
  const std::uintptr_t begin = oldest->begin;
  oldest->begin.store(0, std::memory_order_release);
  __libc_free(reinterpret_cast<void*>(begin));
}

// A small block always moves, so that a pointer to the old one is seen to dangle. For a large one
// that would make growth by small steps quadratic.
void* resize(void* block, std::size_t bytes, trail resized) {
  if (const block_record* const old = record_of(reinterpret_cast<std::uintptr_t>(block));
      old != nullptr && old->bytes <= small_blocks.largest) {
    void* const moved = add(__libc_malloc(bytes), bytes, resized);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(bytes, malloc_usable_size(block)));
    release(block, resized);
    return moved;
  }
  block_record* const old = end_life(block);
  const std::uintptr_t begin = old != nullptr ? old->begin.exchange(0) : 0;
  void* const moved = __libc_realloc(block, bytes);
  if (moved == nullptr && old != nullptr) old->begin = begin;
  return add(moved, bytes, resized);
}

void note_elements(address_range capacity, std::size_t used_bytes) {
  block_record* const block = record_of(capacity.begin);
  if (block == nullptr || block->bytes != capacity.bytes) return;
  const std::size_t spare = capacity.bytes - used_bytes;
  block->spare_bytes = spare <= UINT32_MAX ? static_cast<std::uint32_t>(spare) : 0;
  const std::span<unsigned char> mark = mark_in(*block);
  std::copy_n(spare_mark.begin(), mark.size(), mark.begin());
}

std::optional<host_object> follow(std::uintptr_t address) {
  block_record* const block =
      in_any_class([=](const auto& blocks) { return blocks.holding(address); });
  if (block == nullptr) return {};
  block->is_followed = 1;
  host_object found{host_object::kind::heap_block,
                    {block->begin, block->bytes},
                    site_of(block->origin),
                    block->is_freed != 0};
  if (const auto mark = mark_in(*block);
      !found.is_dead && !mark.empty() && std::equal(mark.begin(), mark.end(), spare_mark.begin())) {
    found.what = host_object::kind::vector_elements;
    found.range.bytes -= block->spare_bytes;
  }
  return found;
}

} // namespace refsycl::check::heap
