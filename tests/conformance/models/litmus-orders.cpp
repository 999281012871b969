// What each memory order guarantees, in global memory, in each scope.

#include "conformance/models/litmus.hpp"

#include <cstdint>

using namespace litmus;
using enum sycl::memory_order;

namespace {

/// Two work-items each write their own data and then change one flag, which starts at 5. The one
/// that finds it changed reads the other's data.
struct meeting {
  int flag = 5;
  float real_flag = 5;
  std::array<int, 2> data{}, seen{};
};

/// How an operation is told that it is `acq_rel` and has the scope of the device.
enum class told : std::uint8_t { by_arguments, by_order_and_default_scope, by_defaults };

// The ways to change a flag are numbered.
constexpr int first_compare = 11, first_two_orders = 15, first_operator = 19, last_way = 29;

/// Whether an operation that takes an optional order and scope finds the flag changed.
bool named_finds_change(int way, const auto& flag, const auto& real_flag, auto... how) {
  int expected = 5;
  switch (way) {
  case 0:
    return flag.exchange(6, how...) != 5;
  case 1:
    return flag.fetch_add(1, how...) != 5;
  case 2:
    return flag.fetch_sub(1, how...) != 5;
  case 3:
    return flag.fetch_and(4, how...) != 5;
  case 4:
    return flag.fetch_or(2, how...) != 5;
  case 5:
    return flag.fetch_xor(1, how...) != 5;
  case 6:
    return flag.fetch_min(4, how...) != 5;
  case 7:
    return flag.fetch_max(6, how...) != 5;
  case 8:
    return real_flag.fetch_add(1, how...) != 5;
  case 9:
    return real_flag.fetch_min(4, how...) != 5;
  case 10:
    return real_flag.fetch_max(6, how...) != 5;
  default: // The second to come either fails or, from what it has seen, succeeds.
    const bool succeeds = way % 2 == 0;
    if (succeeds) expected = flag.load(relaxed, memory_scope::device);
    while ((succeeds || expected == 5) &&
           !(way < first_compare + 2
                 ? flag.compare_exchange_strong(expected, expected + 1, how...)
                 : flag.compare_exchange_weak(expected, expected + 1, how...))) {
    }
    return expected != 5;
  }
}

/// The same for a compare-exchange with two orders.
bool compare_finds_change(int way, const auto& flag, auto... scope) {
  const bool succeeds = way % 2 == 0;
  int expected = succeeds ? flag.load(relaxed, memory_scope::device) : 5;
  const memory_order failure = succeeds ? relaxed : acquire;
  while ((succeeds || expected == 5) &&
         !(way < first_two_orders + 2
               ? flag.compare_exchange_strong(expected, expected + 1, acq_rel, failure, scope...)
               : flag.compare_exchange_weak(expected, expected + 1, acq_rel, failure, scope...))) {
  }
  return expected != 5;
}

/// The same for what takes no order. `role` is 0 or 1.
bool operator_finds_change(int way, const auto& flag, int role) {
  switch (way - first_operator) {
  case 0:
    return (flag += 1) != 6;
  case 1:
    return (flag -= 1) != 4;
  case 2:
    return ++flag != 6;
  case 3:
    return --flag != 4;
  case 4:
    return flag++ != 5;
  case 5:
    return flag-- != 5;
  case 6:
    return (flag &= role == 0 ? 1 : 4) == 0;
  case 7:
    return (flag |= role == 0 ? 2 : 8) == 15;
  case 8:
    return (flag ^= 1) == 5;
  case 9:
    if (flag.load() != 5) return true;
    flag.store(6);
    return false;
  default:
    if (flag != 5) return true;
    flag = 6;
    return false;
  }
}

bool finds_change(int way, told how, meeting& m, int role) {
  const auto with = [&]<memory_order Order, memory_scope Scope>(auto... arguments) {
    return named_finds_change(way, sycl::atomic_ref<int, Order, Scope>(m.flag),
                              sycl::atomic_ref<float, Order, Scope>(m.real_flag), arguments...);
  };
  constexpr memory_scope narrow = memory_scope::work_group, wide = memory_scope::device;
  if (way >= first_operator)
    return operator_finds_change(way, sycl::atomic_ref<int, acq_rel, wide>(m.flag), role);
  if (way >= first_two_orders)
    return how == told::by_arguments
               ? compare_finds_change(way, operations::ref(m.flag), wide)
               : compare_finds_change(way, sycl::atomic_ref<int, relaxed, wide>(m.flag));
  if (how == told::by_arguments) return with.template operator()<relaxed, narrow>(acq_rel, wide);
  if (how == told::by_defaults) return with.template operator()<acq_rel, wide>();
  return with.template operator()<relaxed, wide>(acq_rel);
}

/// Has two work-groups meet in each of the ways from `first` to `last`.
void check_meetings(int first, int last) {
  sycl::queue queue;
  if (!supports(queue.get_device(), {.atomics = acq_rel}, memory_scope::device))
    SKIP("the device has no acquire-release operations of device scope");
  const int ways = last - first + 1;
  support::device_array<meeting> meetings(queue, 3 * static_cast<std::size_t>(ways));
  queue.parallel_for(
      sycl::nd_range<1>(2 * meetings.size(), 1), [=, all = meetings.data()](sycl::nd_item<1> item) {
        const int place = static_cast<int>(item.get_group(0) / 2);
        const int role = static_cast<int>(item.get_group(0) % 2);
        meeting& m = all[place];
        m.data[role] = 42;
        if (finds_change(first + place % ways, static_cast<told>(place / ways), m, role))
          m.seen[role] = 1 + m.data[1 - role];
      });
  for (int place = 0; const meeting& m : meetings.read()) {
    const int way = first + place++ % ways;
    CAPTURE(way);
    // Two loads may both come before the stores.
    CHECK((m.seen[0] + m.seen[1] == 43 || (way >= last_way - 1 && m.seen == std::array{0, 0})));
  }
}

} // namespace

TEST_CASE("Each operation has the order and the scope of its arguments, or else of its class",
          "[clause:atomic-ref-default-arguments][clause:atomic-ref-release-acquire]"
          "[clause:atomic-ref-as-standard]") {
  check_meetings(0, last_way);
}

TEST_CASE("A compare-exchange with one order has it on success and on failure",
          "[clause:atomic-ref-compare-one-order]") {
  check_meetings(first_compare, first_two_orders - 1);
}

TEST_CASE("A compare-exchange with two orders has the one that its outcome calls for",
          "[clause:atomic-ref-compare-exchange]") {
  check_meetings(first_two_orders, first_operator - 1);
}

TEST_CASE("Message passing: an acquire that reads a release sees the data",
          "[clause:atomic-ref-release-acquire][clause:memory-order-values]"
          "[clause:memory-scope-values]") {
  check(
      {.atomics = acq_rel}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, release);
        } else if (t.seen[0] = atomic.load(t.x, acquire); t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Message passing: fences carry the data past relaxed operations",
          "[clause:atomic-fence-synchronizes][clause:atomic-fence-orders]") {
  check(
      {.fences = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.fence(release);
          atomic.store(t.x, 1);
        } else if (role == 1 && atomic.load(t.x) != 0) {
          atomic.fence(acq_rel); // Takes the data in, and passes it on.
          t.seen[2] = t.data - 42;
          atomic.store(t.y, 1);
        } else if (role == 2 && atomic.load(t.y) != 0) {
          atomic.fence(relaxed);
          atomic.fence(acquire);
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      [](const trial& t) { return is_stale(t) || t.seen[2] != 0; });
}

TEST_CASE("Message passing: a compare-exchange with one order releases, and acquires on failure",
          "[clause:atomic-ref-compare-one-order]") {
  check(
      {.atomics = acq_rel}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        const auto flag = operations::ref(t.x);
        int expected = role == 0 ? 0 : -1;
        if (role == 0) {
          t.data = 42;
          t.seen[2] = flag.compare_exchange_strong(expected, 1, release, atomic.scope) ? 0 : 1;
          t.seen[3] = flag.compare_exchange_weak(expected, 2, release, atomic.scope) ? 1 : 0;
        } else if (!flag.compare_exchange_weak(expected, 3, acq_rel, atomic.scope) &&
                   expected == 1) {
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      [](const trial& t) { return is_stale(t) || t.seen[2] != 0 || t.seen[3] != 0 || t.x != 1; });
}

TEST_CASE("Coherence: relaxed operations never see an object go back",
          "[clause:consistency-coherence][clause:consistency-as-cpp]") {
  check(
      {}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          atomic.store(t.x, 1);
          atomic.store(t.x, 2);
          t.seen[0] = atomic.load(t.x);
        } else if (role == 1) {
          t.seen[1] = atomic.load(t.x);
          t.seen[2] = atomic.load(t.x);
        } else {
          t.seen[3] = atomic.add(t.x, 0);
        }
      },
      [](const trial& t) { return t.seen[0] != 2 || t.seen[2] < t.seen[1] || t.x != 2; });
}

TEST_CASE("Coherence: two readers agree on the order of two writers",
          "[clause:consistency-coherence]") {
  check(
      {}, 4,
      [](std::size_t role, trial& t, operations atomic) {
        if (role < 2) return atomic.store(t.x, static_cast<int>(role) + 1);
        t.seen[2 * role - 4] = atomic.load(t.x);
        t.seen[2 * role - 3] = atomic.load(t.x);
      },
      [](const trial& t) {
        return t.seen == std::array{1, 2, 2, 1} || t.seen == std::array{2, 1, 1, 2};
      });
}

TEST_CASE("Transitivity: data passes along a chain of releases and acquires",
          "[clause:consistency-happens-before][clause:consistency-between-groups]") {
  check(
      {.atomics = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, release);
        } else if (role == 1) {
          if (atomic.load(t.x, acquire) != 0) atomic.store(t.y, 1, release);
        } else if (t.seen[0] = atomic.load(t.y, acquire); t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Release sequence: a relaxed increment in between keeps the link",
          "[clause:memory-order-release-sequence][clause:consistency-as-cpp]") {
  check(
      {.atomics = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.add(t.x, 1, acq_rel);
        } else if (role == 1) {
          atomic.add(t.x, 2);
        } else if (t.seen[0] = atomic.load(t.x, acquire) % 2; t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Message passing: a seq_cst operation or fence releases and acquires too",
          "[clause:memory-order-values][clause:atomic-fence-orders]") {
  check(
      {.atomics = seq_cst, .fences = seq_cst}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, seq_cst);
        } else if (role == 1 && atomic.load(t.x) != 0) {
          atomic.fence(seq_cst);
          atomic.store(t.y, 1);
        } else if (role == 2 && atomic.load(t.y, seq_cst) != 0) {
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Store buffering: of two seq_cst stores, one is seen",
          "[clause:memory-order-seq-cst][clause:memory-order-values]") {
  check(
      {.atomics = seq_cst}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        atomic.store(role == 0 ? t.x : t.y, 1, seq_cst);
        t.seen[role] = atomic.load(role == 0 ? t.y : t.x, seq_cst);
      },
      [](const trial& t) { return t.seen[0] == 0 && t.seen[1] == 0; });
}

TEST_CASE("Store buffering: seq_cst fences do the same for relaxed operations",
          "[clause:memory-order-seq-cst][clause:atomic-fence-orders]") {
  check(
      {.fences = seq_cst}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        atomic.store(role == 0 ? t.x : t.y, 1);
        atomic.fence(seq_cst);
        t.seen[role] = atomic.load(role == 0 ? t.y : t.x);
      },
      [](const trial& t) { return t.seen[0] == 0 && t.seen[1] == 0; });
}

TEST_CASE("IRIW: two readers agree on the order of independent seq_cst stores",
          "[clause:memory-order-seq-cst]") {
  check(
      {.atomics = seq_cst}, 4,
      [](std::size_t role, trial& t, operations atomic) {
        int &first = role % 2 == 0 ? t.x : t.y, &second = role % 2 == 0 ? t.y : t.x;
        if (role < 2) return atomic.store(first, 1, seq_cst);
        t.seen[2 * role - 4] = atomic.load(first, seq_cst);
        t.seen[2 * role - 3] = atomic.load(second, seq_cst);
      },
      [](const trial& t) { return t.seen == std::array{1, 0, 1, 0}; });
}

TEST_CASE("Each order and each scope has a constant",
          "[clause:memory-order-values][clause:memory-scope-values]") {
  STATIC_CHECK_FALSE(std::is_convertible_v<memory_order, int>);
  STATIC_CHECK(sycl::memory_order_relaxed == relaxed);
  STATIC_CHECK(sycl::memory_order_acquire == acquire);
  STATIC_CHECK(sycl::memory_order_release == release);
  STATIC_CHECK(sycl::memory_order_acq_rel == acq_rel);
  STATIC_CHECK(sycl::memory_order_seq_cst == seq_cst);
  STATIC_CHECK_FALSE(std::is_convertible_v<memory_scope, int>);
  STATIC_CHECK(sycl::memory_scope_work_item == memory_scope::work_item);
  STATIC_CHECK(sycl::memory_scope_sub_group == memory_scope::sub_group);
  STATIC_CHECK(sycl::memory_scope_work_group == memory_scope::work_group);
  STATIC_CHECK(sycl::memory_scope_device == memory_scope::device);
  STATIC_CHECK(sycl::memory_scope_system == memory_scope::system);
}

TEST_CASE("Devices and contexts list their orders and scopes",
          "[clause:memory-order-support][clause:memory-scope-support]") {
  namespace of_device = sycl::info::device;
  namespace of_context = sycl::info::context;
  using support::contains;
  const sycl::device device;
  const sycl::context context(device);
  constexpr memory_scope group = memory_scope::work_group;
  CHECK(contains(device.get_info<of_device::atomic_memory_order_capabilities>(), relaxed));
  CHECK(contains(device.get_info<of_device::atomic_fence_order_capabilities>(), relaxed));
  CHECK(contains(device.get_info<of_device::atomic_memory_scope_capabilities>(), group));
  CHECK(contains(device.get_info<of_device::atomic_fence_scope_capabilities>(), group));
  CHECK(contains(context.get_info<of_context::atomic_memory_order_capabilities>(), relaxed));
  CHECK(contains(context.get_info<of_context::atomic_fence_order_capabilities>(), relaxed));
  CHECK(contains(context.get_info<of_context::atomic_memory_scope_capabilities>(), group));
  CHECK(contains(context.get_info<of_context::atomic_fence_scope_capabilities>(), group));
}
