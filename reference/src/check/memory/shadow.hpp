#pragma once

// What is remembered of each byte of tracked memory: its last write, and the reads since.

#include "check/order/segments.hpp"
#include "check/report/sites.hpp"

#include <memory>

namespace refsycl::check {

/// The widest set of work-items, or the host too, for which an access is atomic.
enum class reach : std::uint8_t { none, sub_group, work_group, device, system };

/// One remembered access. All zeros stand for none.
struct stamp {
  segment when : segment_bits;
  std::uint64_t path : site_bits;
  std::uint64_t atomic : 3; ///< A `reach`.
  std::uint64_t writes : 1;
  std::uint64_t tainted : 1; ///< A write of what may have had no value itself.

  site where() const { return site(path); }
  reach atomic_reach() const { return reach(atomic); }
};

static_assert(sizeof(stamp) == 8);

/// New memory is filled with this. A byte that holds anything else was written by code that the
/// checker does not see, such as `fread`.
inline constexpr std::byte poison{0xbe};

/// The shadow of 4 KiB. A cell covers four bytes until an access covers only a part of one.
struct shadow_page {
  static constexpr std::size_t bytes = 4096;
  /// Reads that nothing orders among themselves are remembered up to this many for each cell.
  static constexpr std::size_t most_readers = 8;

  using layer = std::unique_ptr<stamp[]>;

  std::size_t cells() const { return bytes >> shift; }
  layer new_layer() const { return std::make_unique<stamp[]>(cells()); }

  /// Gives each byte a cell of its own. `memory` is what the page covers.
  void refine(const std::byte* memory);

  /// Whether a cell with this last write has no value.
  bool lacks_value(stamp written, const std::byte* memory, std::size_t cell) const;

  unsigned shift = 2;
  layer writers;
  std::vector<layer> readers;
};

} // namespace refsycl::check
