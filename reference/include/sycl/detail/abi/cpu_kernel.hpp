#pragma once

// A kernel's code for the native CPU device: machine code that runs whole work-groups.

#include <sycl/detail/abi/kernel_abi.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// The architecture of code that needs x86-64-v3, which has AVX2 and FMA. Code of architecture zero
/// needs no more than the rest of its program.
inline constexpr std::uint32_t cpu_architecture_avx2 = 3;

/// The code may read, and write back unchanged, this many bytes around local and private memory.
inline constexpr std::size_t cpu_memory_margin = 1024;

/// The most work-items of a work-group.
inline constexpr std::size_t largest_cpu_work_group = 8192;

/// No side of a `cpu_work` is longer, and it has no more work-items.
inline constexpr std::size_t largest_cpu_work = std::size_t{1} << 20;

/// No global size is larger in a launch of a `cpu_entry` that takes only whole vectors.
inline constexpr std::size_t largest_whole_vector_range = (std::size_t{1} << 31) - 1;

/// Work-groups that follow each other along x, or a box of the points of a `range`.
struct cpu_work {
  extent local_size, group_id, group_count, global_size;
  extent origin;      ///< The global id of its first work-item.
  std::size_t groups; ///< One, unless the entry has no barriers.
  /// The sizes of the two blocks that the code is given.
  std::size_t local_bytes, frame_bytes;
};

/// `local` has the entry's own local memory, and then that of the launch. `frames` has one frame,
/// or if the entry has barriers, one for each `lanes` work-items of each row, rounded up.
using cpu_function = void(const void* body, const cpu_work* work, std::byte* local,
                          std::byte* frames);

/// One way to run a kernel. A _vector_ is `lanes` consecutive work-items that run as one.
struct cpu_entry {
  std::int64_t function = 0; ///< Where its `cpu_function` is, counted from this member.
  std::uint32_t lanes = 0;
  /// One if `lanes` must divide the x of `local_size` and of `origin`, and the launch must have no
  /// offset.
  std::uint32_t needs_whole_vectors = 0;
  /// The least x of `local_size` for which it is faster than the entries after it.
  std::uint32_t least_width = 0;
  std::uint16_t has_barriers = 0;
  /// An entry runs the first row of all its work-groups, then the second row of each, and so on.
  /// One if that suits the kernel, since it streams through memory and has no local memory.
  std::uint16_t streams = 0;
  std::uint64_t frame_size = 0; ///< A vector's private memory, and what it keeps over a barrier.
  std::uint64_t local_size = 0; ///< A multiple of `local_memory_alignment`.
  std::uint64_t alignment = 0;  ///< Of both blocks.
};

/// The bytes of a row of `code_format::native_cpu`.
struct cpu_kernel {
  /// One if it was optimised, and the host device's code has nothing, such as a sanitizer, that it
  /// lacks.
  std::uint32_t is_preferred = 0;
  std::uint32_t entry_count = 0;
  std::array<cpu_entry, 4> entries{}; ///< The fastest first. The last takes any work.
};

} // namespace sycl::detail
