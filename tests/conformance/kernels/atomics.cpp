#include "support/aspects.hpp"
#include "support/device_data.hpp"
#include "support/lists.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>

namespace {

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::address_space;

template <class T, memory_order Order = memory_order::relaxed>
using ref = sycl::atomic_ref<T, Order, memory_scope::device>;

/// Calls `function` in a kernel with an object in global memory, and returns its result.
template <class T, class Function>
auto with_object(T initial, Function function) {
  sycl::queue queue;
  const support::device_array<T> object(queue, 1, initial);
  return support::on_device(queue,
                            [function, object = object.data()] { return function(*object); });
}

/// Each of many work-items writes a number, then takes a ticket with `take_ticket`. Gives the sum
/// of the numbers that the holder of the last ticket sees, and the true sum.
template <class TakeTicket>
std::array<int, 2> sums_at_last_ticket(sycl::queue& queue, TakeTicket take_ticket) {
  constexpr int count = 4096;
  support::device_array<int> memory(queue, count + 2);
  queue.parallel_for(sycl::nd_range<1>(count, 16),
                     [=, data = memory.data()](sycl::nd_item<1> item) {
                       const int i = static_cast<int>(item.get_global_id(0));
                       data[i] = i;
                       if (take_ticket(data[count]) != count - 1) return;
                       for (int other = 0; other < count; ++other) data[count + 1] += data[other];
                     });
  return {memory.read().back(), count * (count - 1) / 2};
}

template <class Ref>
concept has_bitwise = requires(Ref r) { r.fetch_and({}); } || requires(Ref r) { r.fetch_or({}); } ||
                      requires(Ref r) { r.fetch_xor({}); };
template <class Ref>
concept has_extremes = requires(Ref r) { r.fetch_min({}); } || requires(Ref r) { r.fetch_max({}); };
template <class Ref>
concept has_steps = requires(Ref r) { r.operator++(); } || requires(Ref r) { r.operator--(0); };
template <class Ref>
concept has_fetch_add = requires(Ref r) { r.fetch_add({}); };

} // namespace

TEST_CASE("No concurrent update is lost, in global or local memory",
          "[clause:atomic-ref-indivisible]") {
  constexpr int groups = 64, group_size = 32, rounds = 100;
  sycl::queue queue;
  support::device_array<int> counts(queue, 1 + groups);
  support::device_array<float> real(queue, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> local(1, group);
    group.parallel_for(
        sycl::nd_range<1>(groups * group_size, group_size),
        [=, counts = counts.data(), real = real.data()](sycl::nd_item<1> item) {
          const sycl::atomic_ref<int, memory_order::relaxed, memory_scope::work_group,
                                 address_space::local_space>
              in_group(local[0]);
          if (item.get_group().leader()) in_group = 0;
          sycl::group_barrier(item.get_group());
          for (int round = 0; round < rounds; ++round) {
            ++in_group;
            ++ref<int>(counts[0]);
            ref<float>(*real) += 1.0F;
          }
          sycl::group_barrier(item.get_group());
          if (item.get_group().leader()) counts[1 + item.get_group(0)] = in_group;
        });
  });
  std::vector<int> expected(1 + groups, group_size * rounds);
  expected[0] = groups * group_size * rounds;
  CHECK(counts.read() == expected);
  CHECK(real.read()[0] == static_cast<float>(expected[0]));
}

TEST_CASE("Work-items that count down each get a different ticket",
          "[clause:atomic-ref-fetch-sub]") {
  constexpr int count = 500;
  sycl::queue queue;
  support::device_array<int> tickets(queue, count), counters(queue, 2, count);
  queue.parallel_for(count, [tickets = tickets.data(), counters = counters.data()](sycl::id<1> i) {
    tickets[i] = ref<int>(counters[0]).fetch_sub(1);
    ref<int>(counters[1]) -= 3;
  });
  std::vector<int> taken = tickets.read();
  std::sort(taken.begin(), taken.end());
  CHECK(taken == support::sequence(count, 1));
  CHECK(counters.read() == std::vector{0, -2 * count});
}

TEST_CASE("The default order decides the orders of loads and stores",
          "[clause:atomic-ref-default-orders]") {
  const auto orders = []<class Ref> {
    return std::array{Ref::default_read_order, Ref::default_write_order,
                      Ref::default_read_modify_write_order};
  };
  using enum memory_order;
  CHECK(orders.operator()<ref<int, relaxed>>() == std::array{relaxed, relaxed, relaxed});
  CHECK(orders.operator()<ref<int, acq_rel>>() == std::array{acquire, release, acq_rel});
  CHECK(orders.operator()<ref<int, seq_cst>>() == std::array{seq_cst, seq_cst, seq_cst});
  CHECK(ref<int>::default_scope == memory_scope::device);
}

TEST_CASE("Each kind of type has its own operations",
          "[clause:atomic-ref-operations-by-type][clause:atomic-legacy-float]") {
  const auto operations = []<class Ref> {
    return std::array{has_fetch_add<Ref>, has_bitwise<Ref>, has_extremes<Ref>, has_steps<Ref>};
  };
  CHECK(operations.operator()<ref<unsigned>>() == std::array{true, true, true, true});
  CHECK(operations.operator()<ref<float>>() == std::array{true, false, true, false});
  CHECK(operations.operator()<ref<int*>>() == std::array{true, false, false, true});
  CHECK(operations.operator()<sycl::atomic<int>>() == std::array{true, true, true, false});
  CHECK(operations.operator()<sycl::atomic<float>>() == std::array{false, false, false, false});
}

TEST_CASE("Loads, stores and exchanges reach the object through any copy",
          "[clause:atomic-ref-load-store][clause:atomic-ref-exchange][clause:atomic-ref-copy]") {
  CHECK_FALSE(std::is_copy_assignable_v<ref<int>>);
  const auto results = with_object(1.5F, [](float& object) {
    const ref<float> atomic(object);
    const float first = atomic.load();
    ref<float>(atomic).store(2.5F);
    return std::array<float, 5>{first, atomic, atomic = 3.5F, atomic.exchange(4.5F), atomic.load()};
  });
  CHECK(results == std::array{1.5F, 2.5F, 3.5F, 3.5F, 4.5F});
}

TEST_CASE("An atomic_ref that is always lock-free says so", "[clause:atomic-ref-lock-free]") {
  CHECK(ref<double>::required_alignment >= alignof(double));
  const bool lock_free =
      with_object(0, [](int& object) { return ref<int>(object).is_lock_free(); });
  CHECK((lock_free || !ref<int>::is_always_lock_free));
}

TEST_CASE("A compare-exchange stores on a match and reports the value otherwise",
          "[clause:atomic-ref-compare-exchange]") {
  const auto results = with_object(5, [](int& object) {
    const ref<int> atomic(object);
    int wrong = 4, right = 5, weak = 0;
    const std::array<int, 6> strong{atomic.compare_exchange_strong(wrong, 9), wrong, atomic,
                                    atomic.compare_exchange_strong(right, 6), right, atomic};
    while (!atomic.compare_exchange_weak(weak, weak + 10)) {
    }
    return std::array{strong[0], strong[1], strong[2], strong[3],
                      strong[4], strong[5], weak,      atomic.load()};
  });
  CHECK(results == std::array{0, 5, 5, 1, 5, 6, 6, 16});
}

TEST_CASE("A compare-exchange compares bits", "[clause:atomic-ref-compare-bits]") {
  const auto results = with_object(-0.0F, [](float& object) {
    const ref<float> atomic(object);
    float zero = 0.0F, nan = std::numeric_limits<float>::quiet_NaN();
    const bool zeros_match = atomic.compare_exchange_strong(zero, 1.0F);
    atomic = nan;
    return std::array{zeros_match, atomic.compare_exchange_strong(nan, 1.0F)};
  });
  CHECK(results == std::array{false, true});
}

TEST_CASE("Arithmetic returns the earlier value, and operators the new one",
          "[clause:atomic-ref-fetch-add][clause:atomic-ref-operators]") {
  constexpr int largest = std::numeric_limits<int>::max();
  const auto results = with_object(largest, [](int& object) {
    const ref<int> a(object);
    return std::array{a.fetch_add(1), a.exchange(10), a += 5, a -= 3, ++a, a++, --a, a--,
                      a &= 6,         a |= 9,         a ^= 3};
  });
  CHECK(results == std::array{largest, -largest - 1, 15, 12, 13, 13, 13, 13, 4, 13, 14});
}

TEST_CASE("Bitwise operations return the earlier value", "[clause:atomic-ref-bitwise]") {
  const auto results = with_object(0b1100U, [](unsigned& object) {
    const ref<unsigned> a(object);
    return std::array{a.fetch_and(0b1010U), a.fetch_or(0b1001U), a.fetch_xor(0b0011U), a.load()};
  });
  CHECK(results == std::array{0b1100U, 0b1000U, 0b1001U, 0b1010U});
}

TEST_CASE("Minimum and maximum compare as the type does", "[clause:atomic-ref-min-max]") {
  const auto steps = []<class T>(T& object) {
    const ref<T> a(object);
    const T minus_two = static_cast<T>(-2);
    return std::array{a.fetch_min(minus_two), a.fetch_max(minus_two), a.fetch_max(3),
                      a.fetch_min(2), a.load()};
  };
  CHECK(with_object(1, steps) == std::array{1, -2, -2, 3, 2});
  CHECK(with_object(1U, steps) == std::array{1U, 1U, -2U, -2U, 2U});
  CHECK(with_object(1.0F, steps) == std::array{1.0F, -2.0F, -2.0F, 3.0F, 2.0F});
}

TEST_CASE("Operations on eight bytes use all of them",
          "[clause:atomic-ref-fetch-add][clause:atomic-ref-min-max]") {
  SKIP_UNLESS_ASPECT(sycl::device(), atomic64);
  SKIP_UNLESS_ASPECT(sycl::device(), fp64);
  constexpr long long big = 1LL << 40;
  const auto steps = []<class T>(T& object) {
    const ref<T> a(object);
    return std::array{a.fetch_add(big), a.fetch_min(-big), a.fetch_sub(1), a.load()};
  };
  CHECK(with_object(1LL, steps) == std::array{1LL, big + 1, -big, -big - 1});
  CHECK(with_object(1.0, steps) == std::array<double, 4>{1, big + 1, -big, -big - 1});
}

TEST_CASE("An atomic pointer moves by elements", "[clause:atomic-ref-pointer-steps]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), atomic64);
  const support::device_array<int> elements(queue, support::sequence(8));
  const auto results = with_object(elements.data(), [](int*& object) {
    const ref<int*> a(object);
    return std::array{*a.fetch_add(5), *a.fetch_sub(2), *(a += 3), *(a -= 4), *++a, *a--,
                      *a.load()};
  });
  CHECK(results == std::array{0, 5, 6, 2, 3, 3, 2});
}

TEST_CASE("An acquire sees what came before the release that it reads",
          "[clause:atomic-ref-release-acquire]") {
  sycl::queue queue;
  if (!support::contains(
          queue.get_device().get_info<sycl::info::device::atomic_memory_order_capabilities>(),
          memory_order::acq_rel))
    SKIP("the device has no acquire-release operations");
  const auto [seen, written] =
      sums_at_last_ticket(queue, [](int& next) { return ref<int, memory_order::acq_rel>(next)++; });
  CHECK(seen == written);
}

TEST_CASE("Fences order memory around relaxed operations", "[clause:atomic-fence-synchronizes]") {
  sycl::queue queue;
  if (!support::contains(
          queue.get_device().get_info<sycl::info::device::atomic_fence_scope_capabilities>(),
          memory_scope::device))
    SKIP("the device has no fence of device scope");
  const auto [seen, written] = sums_at_last_ticket(queue, [](int& next) {
    sycl::atomic_fence(memory_order::release, memory_scope::device);
    const int ticket = ref<int>(next)++;
    sycl::atomic_fence(memory_order::acquire, memory_scope::device);
    return ticket;
  });
  CHECK(seen == written);
}

TEST_CASE("A kernel and the host update one object at the same time", "[clause:atomic-with-host]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_atomic_shared_allocations);
  constexpr int count = 200'000;
  int* const total = sycl::malloc_shared<int>(1, queue);
  *total = 0;
  sycl::event kernel = queue.parallel_for(count, [=](sycl::id<1>) {
    sycl::atomic_ref<int, memory_order::relaxed, memory_scope::system>(*total) += 1;
  });
  for (int i = 0; i < count; ++i) std::atomic_ref(*total) += 2;
  kernel.wait();
  CHECK(*total == 3 * count);
  sycl::free(total, queue);
}

TEST_CASE("The deprecated atomic works through members and free functions",
          "[clause:atomic-legacy-operations][clause:atomic-legacy-functions]") {
  const auto results = with_object(0, [](int& object) {
    sycl::atomic<int> a{sycl::global_ptr<int>(&object)};
    int expected = 20;
    a.store(10);
    const std::array<int, 10> members{a.exchange(20),  a.compare_exchange_strong(expected, 30),
                                      a.fetch_add(3),  a.fetch_sub(2),
                                      a.fetch_and(14), a.fetch_or(3),
                                      a.fetch_xor(5),  a.fetch_min(4),
                                      a.fetch_max(7),  a.load()};
    sycl::atomic_store(a, 10);
    const std::array<int, 10> functions{
        sycl::atomic_exchange(a, 20),  sycl::atomic_compare_exchange_strong(a, expected, 30),
        sycl::atomic_fetch_add(a, 3),  sycl::atomic_fetch_sub(a, 2),
        sycl::atomic_fetch_and(a, 14), sycl::atomic_fetch_or(a, 3),
        sycl::atomic_fetch_xor(a, 5),  sycl::atomic_fetch_min(a, 4),
        sycl::atomic_fetch_max(a, 7),  sycl::atomic_load(a)};
    return std::array{members, functions};
  });
  constexpr std::array expected{10, 1, 30, 33, 31, 14, 15, 10, 4, 7};
  CHECK(results[0] == expected);
  CHECK(results[1] == expected);
}

TEST_CASE("The deprecated atomic reads another type's bytes",
          "[clause:atomic-legacy-reinterprets]") {
  const float value = with_object(std::bit_cast<unsigned>(2.5F), [](unsigned& object) {
    return sycl::atomic<float>(sycl::global_ptr<unsigned>(&object)).load();
  });
  CHECK(value == 2.5F);
}
