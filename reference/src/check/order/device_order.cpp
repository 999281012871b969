#include "check/order/device_order.hpp"

namespace refsycl::check {
namespace {

constexpr std::array device_scopes{reach::sub_group, reach::work_group, reach::device};

/// Keeps a list short for a work-item that polls one object.
void note(std::vector<channel::view>& views, channel::view next) {
  constexpr std::size_t recent = 8;
  for (std::size_t i = views.size() - std::min(views.size(), recent); i < views.size(); ++i)
    if (views[i].source == next.source) {
      views[i].until = std::max(views[i].until, next.until);
      return;
    }
  views.push_back(next);
}

template <class Map>
void forget(Map& map) {
  if (!map.empty()) map = {};
}

} // namespace

// In each list the runs begin in ascending order, and one that begins later ends no sooner.
bool channel::holds(segment wanted, segment until) const {
  return std::ranges::any_of(runs, [&](const std::vector<release>& list) {
    const auto after = std::ranges::partition_point(
        list, [&](const release& next) { return next.time <= until && next.run.begin <= wanted; });
    return after != list.begin() && std::prev(after)->run.contains(wanted);
  });
}

void device_order::hearsay::absorb(hearsay& other) {
  for (const auto view : other.acquired) note(acquired, view);
  observed.insert(observed.end(), other.observed.begin(), other.observed.end());
  fence_scope = std::max(fence_scope, other.fence_scope);
  other = {};
}

void device_order::begin_command(const segment_set& known) {
  known_ = &known;
  last_found_ = {};
  command_begin_ = ++now_;
  begin_step();
}

void device_order::begin_step() {
  step_begin_ = now_ + 1;
  begin_group();
  item_heard_ = sub_group_heard_ = group_heard_ = sub_group_pool_ = group_pool_ = {};
  forget(channels_in(reach::device));
  channels_.clear();
}

void device_order::begin_group() {
  begin_sub_group();
  group_ = {now_, now_};
  if (!has_channels()) return;
  group_heard_ = group_pool_ = {};
  forget(channels_in(reach::work_group));
  forget(channels_in(reach::sub_group));
}

void device_order::begin_sub_group() {
  begin_work_item();
  sub_group_ = {now_, now_};
  if (!has_channels()) return;
  group_pool_.absorb(sub_group_pool_);
  group_pool_.absorb(sub_group_heard_);
  forget(channels_in(reach::sub_group));
}

void device_order::begin_work_item() {
  item_begin_ = ++now_;
  if (has_channels()) sub_group_pool_.absorb(item_heard_);
}

void device_order::meet(reach group) {
  const bool whole = group == reach::work_group;
  whole ? begin_sub_group() : begin_work_item();
  (whole ? group_ : sub_group_).end = now_;
  if (!has_channels()) return;
  hearsay &pool = whole ? group_pool_ : sub_group_pool_,
          &shared = whole ? group_heard_ : sub_group_heard_;
  const bool has_new_fence = pool.fence_scope != reach::none;
  shared.absorb(pool);
  if (has_new_fence) { // One member's fence serves the group: any may make the atomic write.
    publish(channels_.emplace_back());
    shared.fence = &channels_.back();
  }
}

void device_order::atomic_read(const void* object, reach scope, bool acquires) {
  if (!has_channels()) return;
  for (const reach level : device_scopes) {
    const auto found = channels_in(level).find(object);
    if (found == channels_in(level).end()) continue;
    const channel::view view{found->second, now_};
    auto& observed = item_heard_.observed;
    if (acquires && level <= scope) {
      note(item_heard_.acquired, view);
    } else if (const auto same = std::ranges::find(
                   observed, view.source, [](const auto& seen) { return seen.first.source; });
               same != observed.end()) {
      same->first = view;
    } else {
      observed.emplace_back(view, level);
    }
  }
}

void device_order::atomic_write(const void* object, reach scope, bool releases) {
  if (!releases && !has_channels()) return;
  for (const reach level : device_scopes) {
    const auto target = [&]() -> channel& {
      channel*& slot = channels_in(level)[object];
      if (slot == nullptr) slot = &channels_.emplace_back();
      return *slot;
    };
    if (releases && level <= scope) {
      publish(target());
      continue;
    }
    for (const hearsay* source : heard())
      if (source->fence != nullptr && level <= source->fence_scope)
        target().inherited.emplace_back(now_, channel::view{source->fence, now_});
  }
  ++now_;
}

void device_order::fence(reach scope, bool acquires, bool releases) {
  if (acquires)
    for (hearsay* source : heard())
      std::erase_if(source->observed, [&](const auto& seen) {
        if (seen.second <= scope) note(source->acquired, seen.first);
        return seen.second <= scope;
      });
  if (!releases) return;
  publish(channels_.emplace_back());
  item_heard_.fence = &channels_.back();
  item_heard_.fence_scope = std::max(item_heard_.fence_scope, scope);
  ++now_;
}

void device_order::publish(channel& target) {
  const std::array<segment_run, 3> known{group_, sub_group_, {item_begin_, now_ + 1}};
  for (std::size_t i = 0; i < known.size(); ++i)
    if (known[i].begin != known[i].end &&
        (target.runs[i].empty() || target.runs[i].back().run.end != known[i].end))
      target.runs[i].push_back({known[i], now_});
  for (const hearsay* source : heard())
    for (const auto view : source->acquired)
      if (view.source != &target) target.inherited.emplace_back(now_, view);
}

bool device_order::follows_before_step(segment earlier) {
  if (earlier <= 1 || in_command(earlier)) return true;
  last_found_ = known_->run_of(earlier);
  return last_found_.end != 0;
}

// Breadth first, since what is wanted is nearly always in a channel that was acquired directly.
bool device_order::acquired(segment earlier) const {
  std::deque<channel::view> open;
  for (const hearsay* source : {&item_heard_, &sub_group_heard_, &group_heard_})
    for (const auto view : source->acquired) {
      if (view.source->holds(earlier, view.until)) return true;
      open.push_back(view);
    }
  std::unordered_map<const channel*, segment> searched;
  for (; !open.empty(); open.pop_front()) {
    const auto [source, until] = open.front();
    segment& done = searched[source];
    // A release from before the segment cannot have known of it.
    const auto first = std::ranges::lower_bound(source->inherited, std::max(earlier, done + 1), {},
                                                [](const auto& entry) { return entry.first; });
    for (auto next = first; next != source->inherited.end() && next->first <= until; ++next) {
      if (next->second.source->holds(earlier, next->second.until)) return true;
      open.push_back(next->second);
    }
    done = std::max(done, until);
  }
  return false;
}

} // namespace refsycl::check
