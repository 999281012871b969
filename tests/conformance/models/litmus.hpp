#pragma once

// Litmus tests: a few work-items each play a role on a handful of objects, many times over, and the
// host looks at what they saw. No role waits for another beyond a fixed number of tries, so none
// needs more forward progress than SYCL promises. A test can only fail by showing an outcome that
// the memory model forbids. A processor that keeps its stores in order shows few of those, but the
// checking mode reports a race on `data`, which is plain memory, if an order or a scope is too
// weak.

#include "support/checking.hpp"
#include "support/device_data.hpp"
#include "support/lists.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace litmus {

using sycl::memory_order;
using sycl::memory_scope;

/// One playing of a pattern.
struct trial {
  int x = 0, y = 0;            ///< For atomic operations.
  int arrived = 0;             ///< How many roles are about to begin.
  int data = 0;                ///< For plain accesses.
  std::array<int, 4> seen{};   ///< Each element is written by one role.
  std::array<int, 4> played{}; ///< By role.
};

/// Atomic operations and fences of one scope.
struct operations {
  memory_scope scope;

  static auto ref(int& object) {
    return sycl::atomic_ref<int, memory_order::relaxed, memory_scope::work_group>(object);
  }
  int load(int& object, memory_order order = memory_order::relaxed) const {
    return ref(object).load(order, scope);
  }
  void store(int& object, int value, memory_order order = memory_order::relaxed) const {
    ref(object).store(value, order, scope);
  }
  int add(int& object, int value, memory_order order = memory_order::relaxed) const {
    return ref(object).fetch_add(value, order, scope);
  }
  void fence(memory_order order) const { sycl::atomic_fence(order, scope); }
};

/// The orders that a pattern needs of atomic operations, and of fences if it has any.
struct needs {
  memory_order atomics = memory_order::relaxed;
  memory_order fences = memory_order::relaxed;
};

inline bool supports(const sycl::device& device, needs orders, memory_scope scope) {
  namespace info = sycl::info::device;
  using support::contains;
  return contains(device.get_info<info::atomic_memory_order_capabilities>(), orders.atomics) &&
         contains(device.get_info<info::atomic_memory_scope_capabilities>(), scope) &&
         (orders.fences == memory_order::relaxed ||
          (contains(device.get_info<info::atomic_fence_order_capabilities>(), orders.fences) &&
           contains(device.get_info<info::atomic_fence_scope_capabilities>(), scope)));
}

/// Gives the other roles a chance to begin a trial at the same instant, until `patience` runs out.
/// The operations are relaxed, so they order nothing.
inline void line_up(trial& objects, operations atomic, std::size_t roles, int& patience) {
  atomic.add(objects.arrived, 1);
  while (patience > 0 && atomic.load(objects.arrived) < static_cast<int>(roles)) --patience;
}

/// Plays `pattern(role, trial, operations)` with the roles as far apart as `scope` allows: in
/// different work-groups, in one work-group or in one sub-group. They change places from round to
/// round, so a device that runs them one by one still shows several orders.
template <class Pattern>
std::vector<trial> play(sycl::queue& queue, memory_scope scope, std::size_t roles,
                        Pattern pattern) {
  constexpr std::size_t rounds = support::is_checked ? 8 : 384;
  const bool is_wide = scope == memory_scope::device || scope == memory_scope::system;
  const std::size_t groups = roles;
  const std::size_t width = std::min<std::size_t>(
      32, queue.get_device().get_info<sycl::info::device::max_work_group_size>());
  support::device_array<trial> trials(queue, groups * width * rounds);
  const sycl::nd_range<1> space(groups * width, width);
  queue.parallel_for(space, [=, all = trials.data()](sycl::nd_item<1> item) {
    const std::size_t group = item.get_group(0), local = item.get_local_id(0);
    std::size_t team = local, member = group;
    if (scope == memory_scope::work_group) {
      const std::size_t teams = std::max<std::size_t>(width / roles, 1);
      team = group * width + local % teams;
      member = local / teams;
    } else if (scope == memory_scope::sub_group) {
      team = group * width + item.get_sub_group().get_group_linear_id();
      member = item.get_sub_group().get_local_linear_id();
    }
    if (member >= roles) return;
    // Most of it goes to the first work-item, which may have to sit out the start of a thread.
    int patience = !is_wide || support::is_checked ? 0 : local == 0 ? 1 << 20 : 1 << 14;
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::size_t place = (member + round / 2) % roles;
      const std::size_t role = round % 2 == 0 ? place : roles - 1 - place;
      trial& objects = all[team * rounds + round];
      line_up(objects, operations{scope}, roles, patience);
      pattern(role, objects, operations{scope});
      objects.played[role] = 1;
    }
  });
  std::vector<trial> complete = trials.read();
  std::erase_if(complete, [&](const trial& one) { return one.played[0] + one.played[1] == 0; });
  return complete;
}

/// Checks, in each scope that the device supports, that no trial is `forbidden`.
template <class Pattern, class Forbidden>
void check(needs orders, std::size_t roles, Pattern pattern, Forbidden forbidden) {
  sycl::queue queue;
  bool has_run = false;
  for (const memory_scope scope : {memory_scope::sub_group, memory_scope::work_group,
                                   memory_scope::device, memory_scope::system}) {
    if (!supports(queue.get_device(), orders, scope)) continue;
    CAPTURE(scope);
    std::vector<trial> trials = play(queue, scope, roles, pattern);
    CHECK_FALSE(trials.empty());
    // A group may be too small to hold all the roles.
    std::erase_if(trials, [&](const trial& one) {
      return std::ranges::count(one.played, 1) != static_cast<std::ptrdiff_t>(roles);
    });
    CHECK(std::ranges::count_if(trials, forbidden) == 0);
    has_run = true;
  }
  if (!has_run) SKIP("the device lacks the memory orders of this pattern");
}

/// Message passing: the flag was seen, in `seen[0]`, and the data, in `seen[1]`, was not.
inline bool is_stale(const trial& one) { return one.seen[0] != 0 && one.seen[1] != 42; }

} // namespace litmus
