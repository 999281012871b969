#pragma once

// An access against the earlier ones to the same bytes: races, and reads of what has no value.
//
// An observer is the point of view of whoever makes the access. It has `now()`; `exists(s)`, false
// for a stale stamp; `follows(s)` and the cheaper, weaker `plainly_follows(s)`; `distance_to(s)`;
// and `stands_for_now(s)`, whether any access that races with the present one races with `s` too.

#include "check/memory/accesses.hpp"
#include "check/order/device_order.hpp"
#include "check/order/threads.hpp"

namespace refsycl::check {

template <allocation::role Use>
struct device_observer {
  /// Each work-group has local memory anew, and the runtime orders the commands on a buffer.
  static constexpr bool is_local = Use == allocation::role::local,
                        is_usm = Use == allocation::role::usm;

  segment now() const { return order.now(); }
  bool exists(segment earlier) const { return earlier >= (is_local ? order.group_begin() : 1); }
  bool plainly_follows(segment earlier) const {
    return (!is_usm && !order.in_step(earlier)) || order.plainly_follows(earlier);
  }
  bool follows(segment earlier) const {
    return (!is_usm && !order.in_step(earlier)) || order.follows(earlier);
  }
  reach distance_to(segment earlier) const { return order.distance_to(earlier); }
  bool stands_for_now(segment earlier) const {
    return order.in_step(earlier) && !order.has_channels();
  }

  device_order& order;
};

struct host_observer {
  static constexpr bool is_local = false;

  segment now() const { return actor.current(); }
  static bool exists(segment earlier) { return earlier != 0; }
  bool plainly_follows(segment earlier) const {
    return earlier == 1 || actor.known.contains(earlier);
  }
  bool follows(segment earlier) const { return plainly_follows(earlier); }
  static reach distance_to(segment /*earlier*/) { return reach::system; }
  static bool stands_for_now(segment /*earlier*/) { return false; }

  host_actor& actor;
};

/// Sees no race, and leaves none behind: it only keeps track of which bytes have values.
struct blind_observer {
  static constexpr bool is_local = false;

  static segment now() { return 1; }
  static bool exists(segment earlier) { return earlier != 0; }
  static bool plainly_follows(segment /*earlier*/) { return true; }
  static bool follows(segment /*earlier*/) { return true; }
  static reach distance_to(segment /*earlier*/) { return reach::system; }
  static bool stands_for_now(segment /*earlier*/) { return false; }
};

[[gnu::cold]] void report_race(const allocation& memory, const access& made, stamp other,
                               reach distance);
[[gnu::cold]] void report_no_value(const allocation& memory, const access& made);

template <class Observer>
class cell_checker {
public:
  cell_checker(Observer observer, const allocation& memory, const access& made)
      : observer_(observer), memory_(memory), made_(made),
        self_{observer.now(), static_cast<std::uint32_t>(made.where),
              static_cast<std::uint8_t>(made.atomic), made.writes,
              made.value == access::value_use::tainted} {}

  void write(shadow_page& page, std::size_t cell) const {
    const stamp last = std::exchange(page.writers[cell], self_);
    check_against(last);
    for (const auto& layer : page.readers) {
      check_against(layer[cell]);
      if (made_.atomic == reach::none) layer[cell] = {};
    }
    // Atomic writes do not race with each other, but each may with a later plain access.
    if (made_.atomic != reach::none && observer_.exists(last.when) &&
        !observer_.plainly_follows(last.when))
      keep(page, cell, last);
  }

  /// Returns whether the cell has no value.
  bool read(shadow_page& page, std::size_t cell, const std::byte* contents) const {
    const stamp last = page.writers[cell];
    check_against(last);
    if (last.atomic_reach() != reach::none)
      for (const auto& layer : page.readers)
        if (layer[cell].writes != 0) check_against(layer[cell]);
    if constexpr (!std::is_same_v<Observer, blind_observer>) keep(page, cell, self_);
    if constexpr (Observer::is_local) return !observer_.exists(last.when);
    return (last.when == 0 || last.tainted != 0) && page.lacks_value(last, contents, cell);
  }

private:
  void check_against(stamp other) const {
    if (!observer_.exists(other.when) || observer_.plainly_follows(other.when)) return;
    const reach distance = observer_.distance_to(other.when);
    if (std::min(other.atomic_reach(), made_.atomic) < distance && !observer_.follows(other.when))
      report_race(memory_, made_, other, distance);
  }

  /// Takes the place of an access that it makes redundant, or else a new one.
  void keep(shadow_page& page, std::size_t cell, stamp next) const {
    for (const auto& layer : page.readers) {
      stamp& kept = layer[cell];
      const bool is_alike = kept.writes == next.writes && kept.atomic == next.atomic;
      if (!observer_.exists(kept.when) || (is_alike && observer_.plainly_follows(kept.when))) {
        kept = next;
        return;
      }
      if (is_alike && observer_.stands_for_now(kept.when)) return;
    }
    if (page.readers.size() < shadow_page::most_readers)
      page.readers.emplace_back(page.new_layer())[cell] = next;
  }

  Observer observer_;
  const allocation& memory_;
  const access& made_;
  stamp self_;
};

/// Checks an access within bounds, and remembers it. Returns whether a read met a byte with no
/// value.
template <class Observer>
bool remember(Observer observer, allocation& memory, std::size_t offset, const access& made) {
  const cell_checker checker{observer, memory, made};
  bool any_lacks = false, all_lack = true;
  for (const std::size_t end = offset + made.bytes; offset < end;) {
    const std::size_t within = offset % shadow_page::bytes,
                      count = std::min(end - offset, shadow_page::bytes - within);
    const std::byte* const contents = memory.begin + (offset - within);
    shadow_page& page = memory.page_at(offset);
    if (((within | count) & ((1U << page.shift) - 1)) != 0) page.refine(contents);
    for (std::size_t cell = within >> page.shift, last = (within + count) >> page.shift;
         cell < last; ++cell) {
      if (made.writes) {
        checker.write(page, cell);
      } else {
        const bool lacks = checker.read(page, cell, contents);
        any_lacks |= lacks;
        all_lack &= lacks;
      }
    }
    offset += count;
  }
  // A read of which only some bytes have values may be of an object with padding.
  if (any_lacks && all_lack && made.value == access::value_use::needed)
    report_no_value(memory, made);
  return any_lacks;
}

} // namespace refsycl::check
