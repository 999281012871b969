#pragma once

// Tracked memory. It is cut from one vast reservation whose addresses are never used twice, with a
// wide gap on each side of an allocation. So an address alone tells which allocation a pointer came
// from, even when it is out of bounds or has been freed.

#include "check/memory/shadow.hpp"

#include <sycl/access.hpp>
#include <sycl/detail/memory/buffer_core.hpp>

#include <map>

namespace refsycl::check {

struct command;

/// An accessor's right to a part of a buffer, while its command runs or the host accessor lives.
struct grant {
  const command* holder;
  std::size_t offset, bytes; ///< Of the buffer or the sub-buffer.
  sycl::detail::box part;
  bool is_ranged, writes;
  bool by_runtime; ///< For a write-back, which may copy elements that have no value.

  bool covers(std::size_t at, std::size_t count) const {
    return at - offset < bytes && count <= bytes - (at - offset) &&
           (!is_ranged || (in_part(at) && in_part(at + count - 1)));
  }
  bool in_part(std::size_t at) const;
};

struct allocation {
  enum class role : std::uint8_t {
    scratch, ///< The runtime's own. Only its bounds are checked.
    usm,
    buffer,    ///< A buffer's memory on the device.
    host_copy, ///< A buffer's memory on the host.
    local,
    alias, ///< One kernel argument's own copy of another allocation, in a probe.
  };

  /// The page that covers an offset.
  shadow_page& page_at(std::size_t offset) {
    shadow_page& page = pages[offset / shadow_page::bytes];
    if (!page.writers) page.writers = page.new_layer();
    return page;
  }

  std::size_t offset_of(const volatile void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin);
  }
  bool holds(std::size_t offset, std::size_t count) const {
    return offset < bytes && count <= bytes - offset;
  }

  /// "the USM allocation made at app.cpp:9", for a report.
  std::string describe() const;

  std::byte* begin = nullptr;
  std::size_t bytes = 0;
  role use = role::scratch;
  sycl::usm::alloc kind = sycl::usm::alloc::device;
  const void* context = nullptr;
  const void* owner = nullptr; ///< The device of device or shared USM.
  site made{}, freed{};
  bool is_freed = false, was_discarded = false;
  bool is_left = false;    ///< Local memory of a work-group that has ended.
  bool is_watched = false; ///< The running kernel has a rule of its own about some of its bytes.

  std::vector<shadow_page> pages;
  std::vector<grant> grants;
  /// Segments of the commands that have reached it, and the first segment of the latest.
  segment_set users;
  segment last_user = 0;
  /// Set for shared USM without concurrent access. Only then are the three below kept: as above,
  /// for kernels alone, and the segments in which the host has reached it.
  bool needs_turns = false;
  segment_set kernels, host_users;
  segment last_kernel = 0;
  /// By offset: what has been released through an atomic object, beyond the running command.
  std::map<std::size_t, segment_set> released;
};

namespace arena {

inline constexpr unsigned slot_shift = 18;
inline constexpr std::size_t size = std::size_t{1} << 44;

inline constinit std::uintptr_t base = 0;
inline constinit std::size_t extent = 0; ///< Zero until the arena is opened, then `size`.
inline constinit allocation** slots = nullptr;

/// Reserves the addresses. Call it before the program's code runs.
void open();

/// The allocation in whose bytes or gaps an address lies, or null.
inline allocation* find(const volatile void* address) {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) - base;
  return offset < extent ? slots[offset >> slot_shift] : nullptr;
}

/// Null when memory or addresses are short. The record is never destroyed.
allocation* allocate(std::size_t bytes, std::size_t alignment, allocation::role use);

/// Gives the memory back. The addresses stay accessible, for a run that carries on.
void release(allocation& memory);

} // namespace arena
} // namespace refsycl::check
