#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace refsycl::check {

struct address_range {
  std::uintptr_t begin = 0;
  std::size_t bytes = 0;

  static address_range of(const volatile void* first, std::size_t bytes) {
    return {reinterpret_cast<std::uintptr_t>(first), bytes};
  }

  std::uintptr_t end() const { return begin + bytes; }
  bool holds(std::uintptr_t address) const { return address - begin < bytes; }
  bool holds(const volatile void* address) const {
    return holds(reinterpret_cast<std::uintptr_t>(address));
  }
  bool overlaps(address_range other) const { return holds(other.begin) || other.holds(begin); }
  bool covers(address_range other) const { return holds(other.begin) && other.end() <= end(); }

  address_range shared_with(address_range other) const {
    const std::uintptr_t first = std::max(begin, other.begin), last = std::min(end(), other.end());
    return {first, last > first ? last - first : 0};
  }
};

} // namespace refsycl::check
