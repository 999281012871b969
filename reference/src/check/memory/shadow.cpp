#include "check/memory/shadow.hpp"

#include <utility>

namespace refsycl::check {

void shadow_page::refine(const std::byte* memory) {
  // Four bytes tell better than one whether unseen code wrote them, so settle that now. Segment 1
  // is reserved for this, and has happened before everything.
  for (std::size_t cell = 0; cell < cells(); ++cell)
    if (stamp& written = writers[cell]; !lacks_value(written, memory, cell)) {
      written.tainted = 0;
      if (written.when == 0) written.when = 1;
    }

  const unsigned coarse_shift = std::exchange(shift, 0);
  const auto spread = [&](layer& coarse) {
    layer fine = new_layer();
    for (std::size_t cell = 0; cell < cells(); ++cell) fine[cell] = coarse[cell >> coarse_shift];
    coarse = std::move(fine);
  };
  spread(writers);
  for (layer& next : readers) spread(next);
}

bool shadow_page::lacks_value(stamp written, const std::byte* memory, std::size_t cell) const {
  if (written.when != 0 && written.tainted == 0) return false;
  const std::byte* const first = memory + (cell << shift);
  return std::all_of(first, first + (1U << shift), [](std::byte next) { return next == poison; });
}

} // namespace refsycl::check
