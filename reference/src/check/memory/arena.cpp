#include "check/memory/arena.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <sys/mman.h>

namespace refsycl::check {

bool grant::in_part(std::size_t at) const {
  std::size_t element = (at - offset) / part.element_size;
  for (std::size_t d = part.whole.size(); d-- > 0; element /= part.whole[d])
    if (element % part.whole[d] - part.offset[d] >= part.count[d]) return false;
  return true;
}

std::string allocation::describe() const {
  const std::string size = std::to_string(bytes) + " bytes";
  switch (use) {
  case role::usm:
    return "the USM allocation of " + size + " made at " + locate(made).file_and_line();
  case role::buffer:
  case role::host_copy:
    return "a buffer of " + size;
  case role::local:
    return "local memory";
  default:
    return "the runtime's own memory";
  }
}

namespace arena {
namespace {

constexpr std::size_t slot_bytes = std::size_t{1} << slot_shift;

void* map_zeros(void* where, std::size_t bytes) {
  void* const mapped =
      mmap(where, bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (where != nullptr ? MAP_FIXED : 0), -1, 0);
  if (mapped != MAP_FAILED) return mapped;
  std::perror("refsycl: the checking mode cannot reserve its 16 TiB of addresses");
  std::_Exit(2);
}

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

} // namespace

void open() {
  slots = static_cast<allocation**>(map_zeros(nullptr, (size >> slot_shift) * sizeof(void*)));
  base = reinterpret_cast<std::uintptr_t>(map_zeros(nullptr, size));
  madvise(reinterpret_cast<void*>(base), size, MADV_DONTDUMP);
  extent = size;
}

allocation* allocate(std::size_t bytes, std::size_t alignment, allocation::role use) {
  static constinit std::size_t used = 0;
  const std::size_t span = round_up(bytes, slot_bytes), gap = 4 * span;
  const std::size_t begin =
      round_up(base + used + gap, std::max(alignment, shadow_page::bytes)) - base;
  const std::size_t end = round_up(begin + span + gap, slot_bytes);
  if (end > size) return nullptr;

  auto* const memory = new allocation;
  memory->begin = reinterpret_cast<std::byte*>(base + begin);
  memory->bytes = bytes;
  memory->use = use;
  memory->pages.resize(round_up(bytes, shadow_page::bytes) / shadow_page::bytes);
  std::fill(slots + (std::exchange(used, end) >> slot_shift), slots + (end >> slot_shift), memory);
  if (use != allocation::role::local) std::fill_n(memory->begin, round_up(bytes, 4), poison);
  return memory;
}

void release(allocation& memory) {
  memory.is_freed = true;
  map_zeros(memory.begin, round_up(memory.bytes, slot_bytes));
  memory.pages = std::vector<shadow_page>{};
  memory.users = {};
  memory.released.clear();
}

} // namespace arena
} // namespace refsycl::check
