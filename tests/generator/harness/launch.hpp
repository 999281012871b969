#pragma once

// What a generated kernel is given, on a device and in the oracle alike.

#include "support.hpp"

#include <array>

namespace generated {

using sizes = std::array<std::size_t, 3>;

struct launch_shape {
  int dimensions;
  sizes global; ///< 1 in the dimensions that are not used.
  sizes local;  ///< Likewise, but all zero for a kernel over a plain range.
  bool uses_sub_groups;

  constexpr std::size_t items() const { return global[0] * global[1] * global[2]; }
  constexpr std::size_t group_size() const { return local[0] * local[1] * local[2]; }
};

/// Where the device put a work-item among the sub-groups of its work-group.
struct placement {
  u32 sub_group, lane;
};

using input_words = u64[64];

/// How many of each a work-item owns. lib/memory.rb relies on these.
inline constexpr std::size_t results_per_item = 8, cells_per_item = 3, columns_per_item = 4;

/// The parts of a kernel's memory. `captured` stays on the host, and is passed by value.
enum region : std::size_t { input, results, cells, columns, placements, captured, region_count };
using addresses = std::array<void*, region_count>;

template <class Kernel>
struct arguments {
  explicit arguments(const addresses& at)
      : input(static_cast<const input_words*>(at[region::input])),
        captured(*static_cast<const Kernel::captured*>(at[region::captured])),
        results(static_cast<u64*>(at[region::results])),
        cells(static_cast<Kernel::cell*>(at[region::cells])),
        columns(static_cast<Kernel::column*>(at[region::columns])),
        placements(static_cast<placement*>(at[region::placements])) {}

  const input_words* input;
  u8 zero = 0; ///< A value that the kernel's compiler cannot know.
  Kernel::captured captured;
  u64* results;
  Kernel::cell* cells;
  Kernel::column* columns;
  placement* placements;
  std::size_t items = Kernel::shape.items();
};

/// Uninitialised at first. `tile` has two elements for each work-item, and the others have one.
template <class Kernel>
struct local_memory {
  Kernel::column* tile;
  Kernel::cell* cells;
  Kernel::links* links;
};

} // namespace generated
