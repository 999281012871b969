#include "core/memory/history.hpp"

#include <algorithm>
#include <ranges>

namespace refsycl::core {
namespace {

using holder = history::holder;
using interval = history::interval;

bool has_failed(const holder& contents) { return contents.basis && contents.basis->failure(); }

void put(std::vector<holder>& holders, holder next) {
  const auto old = std::ranges::find(holders, next.place, &holder::place);
  (old != holders.end() ? *old : holders.emplace_back()) = std::move(next);
}

/// @clause{backend-failed-transfer}
void restore_displaced(interval& part) {
  auto& displaced = part.displaced;
  for (; !displaced.empty() && displaced.back().copy->is_complete(); displaced.pop_back()) {
    auto& [copy, contents] = displaced.back();
    const auto present = std::ranges::find(part.holders, copy, &holder::basis);
    if (present != part.holders.end() && copy->was_cancelled()) *present = std::move(contents);
  }
  while (!displaced.empty() && displaced.front().copy->is_complete() &&
         !displaced.front().copy->was_cancelled())
    displaced.pop_front();
}

/// Goes back to the value that the failed copies were to bring. If no memory has that any more, the
/// failed holders stay, so that each later reader fails too.
/// @clause{backend-failed-transfer}
void drop_failed(std::vector<holder>& holders) {
  const holder *oldest_failed = nullptr, *newest_sound = nullptr;
  for (const holder& next : holders) {
    if (!has_failed(next)) {
      if (!newest_sound || next.version > newest_sound->version) newest_sound = &next;
    } else if (!oldest_failed || next.copied_version < oldest_failed->copied_version) {
      oldest_failed = &next;
    }
  }
  if (oldest_failed && newest_sound && newest_sound->version >= oldest_failed->copied_version)
    std::erase_if(holders, has_failed);
}

void settle_holders(interval& part) {
  restore_displaced(part);
  for (holder& next : part.holders)
    if (next.basis && next.basis->is_complete() && !has_failed(next)) next.basis = nullptr;
  drop_failed(part.holders);
  if (part.holders.empty()) return;

  // Once the latest value is certain, the older ones are of no use.
  const std::uint64_t latest = part.latest().version;
  const auto is_certain = [&](const holder& next) { return next.version == latest && !next.basis; };
  if (std::ranges::none_of(part.holders, is_certain)) return;
  std::erase_if(part.holders, [&](const holder& next) { return next.version != latest; });
  part.displaced.clear();
  for (holder& next : part.holders) next.version = next.copied_version = 0;
}

bool is_past(const task_ptr& subject) { return !subject || may_forget(subject); }

bool order_alike(const task_ptr& one, const task_ptr& other) {
  return one == other || (is_past(one) && is_past(other));
}

bool are_alike(interval& one, interval& other) {
  const auto same_contents = [](const holder& left, const holder& right) {
    return left.place == right.place && left.version == right.version &&
           left.copied_version == right.copied_version && left.basis == right.basis &&
           order_alike(left.arrival, right.arrival);
  };
  forget_latest(one.readers);
  forget_latest(other.readers);
  return order_alike(one.writer, other.writer) && one.displaced.empty() &&
         other.displaced.empty() &&
         std::ranges::is_permutation(one.holders, other.holders, same_contents) &&
         std::ranges::equal(std::views::reverse(one.readers), std::views::reverse(other.readers));
}

} // namespace

const holder& interval::latest() const {
  return *std::ranges::max_element(holders, {}, &holder::version);
}

const holder* interval::held_at(core::place where) const {
  const auto found = std::ranges::find(holders, where, &holder::place);
  return found != holders.end() && found->version == latest().version ? &*found : nullptr;
}

void interval::add_copy(core::place to, const task_ptr& transfer) {
  const std::uint64_t version = latest().version;
  if (const auto old = std::ranges::find(holders, to, &holder::place); old != holders.end())
    displaced.push_back({transfer, *old});
  put(holders, {to, transfer, transfer, version, version});
}

void interval::add_write(core::place where, const task_ptr& user, bool discards) {
  writer = user;
  readers.clear();
  const holder* const old = discards ? nullptr : held_at(where);
  if (old != nullptr && old->basis)
    return put(holders, {where, user, old->basis, old->version + 1, old->copied_version});
  holders.assign(1, {where, user});
  displaced.clear();
}

// An empty buffer orders its users like any other, so it is tracked as if it had one byte.
history::history(std::size_t bytes, bool is_on_host) : is_empty_(bytes == 0) {
  interval& whole = intervals_[0] = {std::max<std::size_t>(bytes, 1)};
  if (is_on_host) whole.holders.push_back({nullptr});
}

history::interval_map::iterator history::split_at(std::size_t offset) {
  const auto after = intervals_.upper_bound(offset);
  const auto around = std::prev(after);
  if (around->first == offset) return around;
  if (around->second.end == offset) return after;
  const auto upper = intervals_.emplace_hint(after, offset, around->second);
  around->second.end = offset;
  return upper;
}

std::pair<history::interval_map::iterator, history::interval_map::iterator>
history::isolate(std::size_t offset, std::size_t bytes) {
  const auto first = split_at(offset);
  return {first, is_empty_ ? intervals_.end() : split_at(offset + bytes)};
}

void history::settle(std::size_t offset, std::size_t bytes) {
  auto [next, last] = isolate(offset, bytes);
  for (interval* previous = nullptr; next != last;) {
    settle_holders(next->second);
    if (previous != nullptr && are_alike(*previous, next->second)) {
      previous->end = next->second.end;
      next = intervals_.erase(next);
    } else {
      previous = &next++->second;
    }
  }
}

} // namespace refsycl::core
