#pragma once

// Happens-before, without vector clocks. A segment is a stretch that one work-item or host actor
// runs between two points of synchronisation. Segments are numbered as they begin, and the device
// runs one at a time, so whatever something knows to have happened is a few runs of numbers.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace refsycl::check {

using segment = std::uint64_t;

inline constexpr unsigned segment_bits = 39;
/// The device's segments count from 1 and the host's from here, so that a command's are one run.
inline constexpr segment first_host_segment = segment{1} << (segment_bits - 1);

struct segment_run {
  segment begin = 0, end = 0;

  bool contains(segment wanted) const { return wanted - begin < end - begin; }
};

class segment_set {
public:
  /// The run that holds a segment, or an empty one.
  segment_run run_of(segment wanted) const {
    const auto next = std::ranges::upper_bound(runs_, wanted, {}, &segment_run::end);
    return next != runs_.end() && next->contains(wanted) ? *next : segment_run{};
  }

  bool contains(segment wanted) const { return run_of(wanted).end != 0; }

  const std::vector<segment_run>& runs() const { return runs_; }

  bool includes(const segment_set& other) const {
    return std::ranges::all_of(other.runs_,
                               [&](segment_run run) { return run_of(run.begin).end >= run.end; });
  }

  void add(segment_run run) {
    if (run.begin == run.end) return;
    const auto first = std::ranges::lower_bound(runs_, run.begin, {}, &segment_run::end);
    auto last = first;
    for (; last != runs_.end() && last->begin <= run.end; ++last)
      run = {std::min(run.begin, last->begin), std::max(run.end, last->end)};
    runs_.insert(runs_.erase(first, last), run);
  }

  void add(const segment_set& other) {
    if (&other == this) return;
    for (const segment_run run : other.runs_) add(run);
  }

private:
  std::vector<segment_run> runs_; ///< Ascending, and apart from each other.
};

} // namespace refsycl::check
