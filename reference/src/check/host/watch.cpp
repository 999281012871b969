#include "check/host/watch.hpp"

#include <bit>
#include <optional>

#include <pthread.h>

namespace refsycl::check {
namespace {

/// By the bit width of their sizes, which bounds how far before a range one that overlaps it can
/// begin, and then by address.
using watch_index = std::map<unsigned, std::multimap<std::uintptr_t, std::shared_ptr<watch>>>;

/// Kept apart, since any number of copies may read one source.
watch_index& open_watches(bool are_written) {
  static auto* const instance = new std::array<watch_index, 2>;
  return (*instance)[are_written ? 1 : 0];
}

unsigned width_of(address_range range) {
  return static_cast<unsigned>(std::bit_width(range.bytes));
}

void gather(const watch_index& index, address_range range, std::size_t most, watch_list& found) {
  for (const auto& [width, watches] : index) {
    const std::size_t longest = SIZE_MAX >> (std::numeric_limits<std::size_t>::digits - width);
    std::size_t room = most;
    for (auto next = watches.lower_bound(range.begin - std::min(range.begin, longest));
         next != watches.end() && next->first < range.end() && room != 0; ++next)
      if (next->second->range.overlaps(range)) {
        found.push_back(next->second);
        --room;
      }
  }
}

/// Each change is 1, 0 or -1. Only the holder of the lock changes the counts.
void count_in_filter(address_range range, int reads, int writes) {
  using namespace watch_filter;
  const auto change = [=](counts* cell) {
    if (cell == nullptr) return;
    cell->of_reads.store(cell->of_reads + reads, std::memory_order_relaxed);
    cell->of_writes.store(cell->of_writes + writes, std::memory_order_relaxed);
  };
  change(&total);
  for (std::uintptr_t at = range.begin / fine.granule * fine.granule; at < range.end();) {
    const bool is_coarse = at % coarse.granule == 0 && range.end() - at >= coarse.granule;
    change(is_coarse ? coarse.make(at) : fine.make(at));
    at += is_coarse ? coarse.granule : fine.granule;
  }
}

constinit bool is_child_process = false;

[[gnu::constructor]] void notice_forks() {
  pthread_atfork(nullptr, nullptr, [] { is_child_process = true; });
}

} // namespace

void watch::open(interest wanted) {
  place_ = open_watches(is_written)[width_of(range)].emplace(range.begin, shared_from_this());
  is_open_ = true;
  set_interest(wanted);
}

void watch::close() {
  if (!is_open_) return;
  set_interest(interest::none);
  is_open_ = false;
  const std::shared_ptr<watch> until_return = std::move(place_->second);
  watch_index& index = open_watches(is_written);
  const auto peers = index.find(width_of(range));
  peers->second.erase(place_);
  if (peers->second.empty()) index.erase(peers);
}

void watch::set_interest(interest wanted) {
  if (!is_open_ || wanted == interest_) return;
  const int reads = minds(false) ? 1 : 0, writes = minds(true) ? 1 : 0;
  interest_ = wanted;
  count_in_filter(range, (minds(false) ? 1 : 0) - reads, (minds(true) ? 1 : 0) - writes);
}

watch_list watches_against(address_range range, bool writes, std::size_t most) {
  watch_list found;
  gather(open_watches(true), range, most, found);
  if (writes) gather(open_watches(false), range, most, found);
  return found;
}

std::uintptr_t first_watched_in(address_range range) {
  std::uintptr_t lowest = UINTPTR_MAX;
  for (const bool are_written : {false, true})
    for (const auto& [width, watches] : open_watches(are_written))
      if (const auto first = watches.lower_bound(range.begin);
          first != watches.end() && range.holds(first->first))
        lowest = std::min(lowest, first->first);
  return lowest;
}

bool may_enter_checker() { return !is_child_process && !checker_mutex::is_held_here(); }

address_range watched_access(address_range range, bool writes, const void* return_address) {
  if (!may_enter_checker()) return {};
  const std::scoped_lock lock{checker_lock};
  std::optional<address_range> shared;
  for (const auto& each : watches_against(range, writes)) {
    if (!each->minds(writes)) continue;
    shared = each->range.shared_with(shared.value_or(each->range));
    each->reached({reinterpret_cast<const void*>(range.begin), range.bytes, writes,
                   this_thread.calls().at(return_address)});
  }
  return shared.value_or(address_range{});
}

void memory_ends(address_range range, ending how) {
  if (!may_enter_checker()) return;
  const std::scoped_lock lock{checker_lock};
  const watch_list users = watches_against(range, true, SIZE_MAX);
  const site where = users.empty() ? site::unknown : current_site();
  for (const auto& each : users) {
    each->ended(how, where);
    each->close();
  }
}

} // namespace refsycl::check
