#include "support/aspects.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace {

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::address_space;

template <class T, memory_order Order = memory_order::relaxed>
using ref = sycl::atomic_ref<T, Order, memory_scope::device>;

template <address_space Space>
using ref_in = sycl::atomic_ref<int, memory_order::relaxed, memory_scope::device, Space>;

/// The compiler diagnoses any optional feature that it finds here.
struct count_without_aspects {
  [[sycl::device_has()]] void operator()(sycl::nd_item<1> item) const {
    ++ref<int>(counts[item.get_local_id(0)]);
  }
  int* counts;
};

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

template <class Ref, class T = typename Ref::value_type>
concept has_common = requires(const Ref r, T x, typename Ref::difference_type step) {
  r.load();
  r.store(x);
  r.exchange(x);
  r.compare_exchange_weak(x, x);
  r.compare_exchange_strong(x, x);
  r.fetch_add(step);
  r.fetch_sub(step);
  r += step;
  r -= step;
};

// How many members of each family a class has.
template <class Ref>
constexpr int bitwise_members =
    int{requires(Ref r) { r.fetch_and({}); }} + int{requires(Ref r) { r.operator&=({}); }} +
    int{requires(Ref r) { r.fetch_or({}); }} + int{requires(Ref r) { r.operator|=({}); }} +
    int{requires(Ref r) { r.fetch_xor({}); }} + int{requires(Ref r) { r.operator^=({}); }};
template <class Ref>
constexpr int extreme_members =
    int{requires(Ref r) { r.fetch_min({}); }} + int{requires(Ref r) { r.fetch_max({}); }};
template <class Ref>
constexpr int step_members =
    int{requires(Ref r) { r.operator++(); }} + int{requires(Ref r) { r.operator++(0); }} +
    int{requires(Ref r) { r.operator--(); }} + int{requires(Ref r) { r.operator--(0); }};

template <auto... Arguments>
concept names_a_class = requires { typename sycl::atomic_ref<int, Arguments...>; };

template <class T, class Difference = T>
constexpr bool has_member_types = std::is_same_v<typename ref<T>::value_type, T> &&
                                  std::is_same_v<typename ref<T>::difference_type, Difference>;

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
  CHECK(sycl::atomic_ref<int, relaxed, memory_scope::sub_group>::default_scope ==
        memory_scope::sub_group);
  STATIC_CHECK(names_a_class<relaxed, memory_scope::work_group>);
  STATIC_CHECK_FALSE(names_a_class<relaxed>);
}

TEST_CASE("Each kind of type has its own operations", "[clause:atomic-ref-operations-by-type]") {
  const auto operations = []<class Ref> {
    return std::array{bitwise_members<Ref>, extreme_members<Ref>, step_members<Ref>};
  };
  STATIC_CHECK(has_common<ref<unsigned>>);
  STATIC_CHECK(has_common<ref<float>>);
  STATIC_CHECK(has_common<ref<int*>>);
  CHECK(operations.operator()<ref<unsigned>>() == std::array{6, 2, 4});
  CHECK(operations.operator()<ref<float>>() == std::array{0, 2, 0});
  CHECK(operations.operator()<ref<int*>>() == std::array{0, 0, 4});
}

TEST_CASE("Loads, stores and exchanges reach the object through any copy",
          "[clause:atomic-ref-load-store][clause:atomic-ref-exchange][clause:atomic-ref-copy]") {
  CHECK_FALSE(std::is_copy_assignable_v<ref<int>>);
  CHECK_FALSE(std::is_convertible_v<int&, ref<int>>);
  CHECK(std::is_nothrow_copy_constructible_v<ref<int>>);
  const auto results = with_object(1.5F, [](float& object) {
    const ref<float> atomic(object);
    const float first = atomic.load();
    ref<float>(atomic).store(2.5F);
    return std::array<float, 5>{first, atomic, atomic = 3.5F, atomic.exchange(4.5F), atomic.load()};
  });
  CHECK(results == std::array{1.5F, 2.5F, 3.5F, 3.5F, 4.5F});
}

TEST_CASE("An atomic_ref that is always lock-free says so", "[clause:atomic-ref-lock-free]") {
  STATIC_CHECK(std::is_same_v<decltype(ref<int>::required_alignment), const std::size_t>);
  STATIC_CHECK(std::is_same_v<decltype(ref<int>::is_always_lock_free), const bool>);
  STATIC_CHECK(noexcept(std::declval<const ref<int>&>().is_lock_free()));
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

TEST_CASE("A compare-exchange takes two orders, with a scope or without",
          "[clause:atomic-ref-compare-exchange][clause:atomic-ref-default-arguments]") {
  const auto results = with_object(0, [](int& object) {
    const ref<int> a(object);
    const auto both_with = [&](auto... scope) {
      constexpr memory_order order = memory_order::relaxed;
      int wrong = 4, weak = 0;
      static_assert(noexcept(a.compare_exchange_strong(wrong, 1, order, order, scope...)) &&
                    noexcept(a.compare_exchange_weak(wrong, 1, order, order, scope...)));
      a = 5;
      const bool first = a.compare_exchange_strong(wrong, 6, order, order, scope...);
      const bool second = a.compare_exchange_strong(wrong, 7, order, order, scope...);
      while (!a.compare_exchange_weak(weak, weak + 10, order, order, scope...)) {
      }
      return std::array<int, 5>{first, second, wrong, weak, a};
    };
    return std::array{both_with(), both_with(memory_scope::work_group)};
  });
  for (const auto& one : results) CHECK(one == std::array{0, 1, 5, 7, 17});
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
    return std::array{a.fetch_add(1), a.exchange(10), a += 5, a -= 3,  ++a, a++, --a, a--,
                      a &= 6,         a |= 13,        a ^= 6, a.load()};
  });
  CHECK(results == std::array{largest, -largest - 1, 15, 12, 13, 13, 13, 13, 4, 13, 11, 11});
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

TEST_CASE("An atomic pointer moves by elements",
          "[clause:atomic-ref-pointer-steps][clause:atomic-ref-eight-bytes]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), atomic64);
  const support::device_array<int> elements(queue, support::sequence(8));
  const auto results = with_object(elements.data(), [](int*& object) {
    const ref<int*> a(object);
    return std::array{
        *a.fetch_add(5),  *a.fetch_sub(2), *(a += 3), *(a -= 4), *++a, *a--, *--a, *a++,
        *a.fetch_add(-1), *a.load()};
  });
  CHECK(results == std::array{0, 5, 6, 2, 3, 3, 1, 1, 2, 1});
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

TEST_CASE("Each listed type has an atomic_ref", "[clause:atomic-ref-types]") {
  STATIC_CHECK(has_member_types<int>);
  STATIC_CHECK(has_member_types<unsigned>);
  STATIC_CHECK(has_member_types<long>);
  STATIC_CHECK(has_member_types<unsigned long>);
  STATIC_CHECK(has_member_types<long long>);
  STATIC_CHECK(has_member_types<unsigned long long>);
  STATIC_CHECK(has_member_types<float>);
  STATIC_CHECK(has_member_types<double>);
  STATIC_CHECK(has_member_types<std::array<char, 3>*, std::ptrdiff_t>);
}

TEST_CASE("Every atomic_ref of RefSYCL is lock-free, and aligned to its size",
          "[clause:atomic-ref-always-lock-free]") {
  const auto holds = []<class... T> {
    return ((ref<T>::is_always_lock_free && ref<T>::required_alignment == sizeof(T)) && ...);
  };
  CHECK(holds.operator()<int, unsigned long, long long, float, double, int*>());
}

TEST_CASE("Operations on four bytes need no aspect", "[clause:atomic-ref-eight-bytes]") {
  sycl::queue queue;
  support::device_array<int> counts(queue, 2);
  queue.parallel_for(sycl::nd_range<1>(6, 2), count_without_aspects{counts.data()});
  CHECK(counts.read() == std::vector{3, 3});
}

TEST_CASE("Operations on eight bytes use all of them, where the device has atomic64",
          "[clause:atomic-ref-eight-bytes][clause:atomic-ref-fetch-add]"
          "[clause:atomic-ref-min-max]") {
  constexpr long long big = 1LL << 40;
  const auto steps = []<class T>(T& object) {
    const ref<T> a(object);
    return std::array{a.fetch_add(big),     a.fetch_min(-big), a.fetch_sub(1), a += 2 * big,
                      a.fetch_max(2 * big), a.exchange(-big),  a.load()};
  };
  if (!sycl::device().has(sycl::aspect::atomic64)) {
    CHECK_ERRC(kernel_not_supported, with_object(1LL, steps));
    return;
  }
  CHECK(with_object(1LL, steps) == std::array{1LL, big + 1, -big, big - 1, big - 1, 2 * big, -big});
  if (sycl::device().has(sycl::aspect::fp64))
    CHECK(with_object(1.0, steps) ==
          std::array<double, 7>{1, big + 1, -big, big - 1, big - 1, 2 * big, -big});
}

TEST_CASE("Floating-point operations are exact where nothing needs rounding",
          "[clause:atomic-ref-floating-point][clause:atomic-ref-operators]") {
  const auto results = with_object(1.5F, [](float& object) {
    const ref<float> a(object);
    return std::array{a.fetch_add(0.25F), a.fetch_sub(2.0F), a += 4.0F, a -= 0.5F, a.load()};
  });
  CHECK(results == std::array{1.5F, 1.75F, 3.75F, 3.25F, 3.25F});
}

TEST_CASE("Each named operation takes an order and a scope, or an order, or neither",
          "[clause:atomic-ref-default-arguments]") {
  const auto results = with_object(0, [](int& object) {
    const ref<int> a(object);
    const auto all_with = [&](auto... how) {
      int expected = 20;
      static_assert(noexcept(a.store(1, how...)) && noexcept(a.load(how...)) &&
                    noexcept(a.compare_exchange_weak(expected, 1, how...)) &&
                    noexcept(a.fetch_add(1, how...)) && noexcept(a += 1) &&
                    noexcept(a.exchange(1, how...)) && noexcept(a.fetch_min(1, how...)) &&
                    noexcept(a.fetch_xor(1, how...)) && noexcept(a = 1) && noexcept(int{a}) &&
                    noexcept(a++) && noexcept(a.compare_exchange_strong(expected, 1, how...)) &&
                    noexcept(a.fetch_sub(1, how...)) && noexcept(a.fetch_and(1, how...)) &&
                    noexcept(a.fetch_or(1, how...)) && noexcept(a.fetch_max(1, how...)) &&
                    noexcept(a -= 1) && noexcept(a &= 1) && noexcept(a |= 1) && noexcept(a ^= 1) &&
                    noexcept(++a) && noexcept(--a) && noexcept(a--));
      a.store(10, how...);
      return std::array<int, 11>{
          a.exchange(20, how...),  a.compare_exchange_strong(expected, 30, how...),
          a.fetch_add(3, how...),  a.fetch_sub(2, how...),
          a.fetch_and(14, how...), a.fetch_or(3, how...),
          a.fetch_xor(5, how...),  a.fetch_min(4, how...),
          a.fetch_max(7, how...),  a.compare_exchange_weak(expected, 1, how...),
          a.load(how...)};
    };
    return std::array{all_with(), all_with(memory_order::relaxed),
                      all_with(memory_order::relaxed, memory_scope::work_group)};
  });
  for (const auto& one : results) CHECK(one == std::array{10, 1, 30, 33, 31, 14, 15, 10, 4, 0, 7});
}

TEST_CASE("An atomic_ref reaches a buffer, USM and local memory, with or without naming the space",
          "[clause:atomic-ref-address-space][clause:atomic-ref-as-standard]") {
  STATIC_CHECK(std::is_same_v<ref<int>, ref_in<address_space::generic_space>>);
  sycl::queue queue;
  support::device_array<int> usm(queue, 2);
  int element = 0;
  {
    sycl::buffer<int> buffer(&element, 1);
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor global(buffer, cgh);
      const sycl::local_accessor<int> local(1, cgh);
      cgh.parallel_for(sycl::nd_range<1>(1, 1), [=, usm = usm.data()](sycl::nd_item<1>) {
        ref_in<address_space::local_space>{local[0]} = 1;
        ref_in<address_space::global_space>{global[0]} = 2;
        ref_in<address_space::global_space>{usm[0]} = 3;
        for (int* object : {&local[0], &global[0], usm}) ref<int>{* object} += 10;
        usm[1] = local[0];
      });
    });
  }
  CHECK(element == 12);
  CHECK(usm.read() == std::vector{13, 11});
}
