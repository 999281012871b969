#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace refsycl::host_execution {

/// Null when memory is short. `std::free` releases it.
inline void* allocate_aligned(std::size_t bytes, std::size_t alignment) noexcept {
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes) == 0 ? memory : nullptr;
}

inline bool lies_in(const volatile void* pointer, const void* block, std::size_t bytes) noexcept {
  return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(block) <
         bytes;
}

struct free_memory {
  void operator()(std::byte* memory) const noexcept { std::free(memory); }
};

} // namespace refsycl::host_execution
