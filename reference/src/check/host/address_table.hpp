#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include <sys/mman.h>

namespace refsycl::check {

/// A cell for each 2^Shift bytes of the address space, all zeros at first. It takes no lock and
/// nothing from the heap, so `malloc` may use it. Only the cells that are used take memory.
template <class Cell, unsigned Shift>
class address_table {
public:
  static constexpr std::size_t granule = std::size_t{1} << Shift;

  /// Null if no cell near this one has been made.
  Cell* find(std::uintptr_t address) const {
    if (address >> address_bits != 0) return nullptr;
    Cell* const leaf = leaves_[address >> leaf_bits].load(std::memory_order_acquire);
    return leaf != nullptr ? leaf + (address >> Shift) % leaf_cells : nullptr;
  }

  /// Null if memory is short.
  Cell* make(std::uintptr_t address) {
    if (Cell* const known = find(address); known != nullptr || address >> address_bits != 0)
      return known;
    constexpr std::size_t bytes = leaf_cells * sizeof(Cell);
    void* const leaf = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (leaf == MAP_FAILED) return nullptr;
    if (Cell* none = nullptr;
        !leaves_[address >> leaf_bits].compare_exchange_strong(none, static_cast<Cell*>(leaf)))
      munmap(leaf, bytes);
    return find(address);
  }

private:
  static constexpr unsigned address_bits = 48, leaf_bits = 32;
  static constexpr std::size_t leaf_cells = std::size_t{1} << (leaf_bits - Shift);

  std::array<std::atomic<Cell*>, std::size_t{1} << (address_bits - leaf_bits)> leaves_{};
};

} // namespace refsycl::check
