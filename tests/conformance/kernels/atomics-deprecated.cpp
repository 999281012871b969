#include "support/aspects.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <bit>
#include <utility>

namespace {

using sycl::memory_order;
using sycl::access::address_space;

/// Calls `function` in a kernel with a pointer to an object in global memory, and gives its result.
template <class T, class Function>
auto with_pointer(T initial, Function function) {
  sycl::queue queue;
  const support::device_array<T> object(queue, 1, initial);
  return support::on_device(
      queue, [function, object = object.data()] { return function(sycl::global_ptr<T>(object)); });
}

/// How many of the members that are for integers only a class has.
template <class T, class Atomic = sycl::atomic<T>>
constexpr int integer_members = int{requires(Atomic a, T x) { a.compare_exchange_strong(x, x); }} +
                                int{requires(Atomic a, T x) { a.fetch_add(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_sub(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_and(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_or(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_xor(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_min(x); }} +
                                int{requires(Atomic a, T x) { a.fetch_max(x); }};

constexpr std::array expected_steps{10, 0, 1, 30, 33, 31, 14, 15, 10, 4, 7};

} // namespace

TEST_CASE("The deprecated atomic is made from a multi_ptr of its address space",
          "[clause:atomic-legacy-deprecated]") {
  using local_atomic = sycl::atomic<int, address_space::local_space>;
  STATIC_CHECK(std::is_same_v<sycl::atomic<int>, sycl::atomic<int, address_space::global_space>>);
  STATIC_CHECK(std::is_convertible_v<sycl::global_ptr<int>, sycl::atomic<int>>);
  STATIC_CHECK(std::is_convertible_v<sycl::raw_global_ptr<int>, sycl::atomic<int>>);
  STATIC_CHECK(std::is_convertible_v<sycl::decorated_local_ptr<int>, local_atomic>);
  STATIC_CHECK_FALSE(std::is_convertible_v<sycl::raw_global_ptr<int>, local_atomic>);
}

TEST_CASE("The members of the deprecated atomic work, with an order or without",
          "[clause:atomic-legacy-operations]") {
  const auto results = with_pointer(0, [](sycl::atomic<int> a) {
    const auto all_with = [&](auto... order) {
      int expected = 19; // The first compare-exchange corrects it for the second.
      a.store(10, order...);
      return std::array<int, 11>{a.exchange(20, order...),
                                 a.compare_exchange_strong(expected, 25, order..., order...),
                                 a.compare_exchange_strong(expected, 30, order...),
                                 a.fetch_add(3, order...),
                                 a.fetch_sub(2, order...),
                                 a.fetch_and(14, order...),
                                 a.fetch_or(3, order...),
                                 a.fetch_xor(5, order...),
                                 a.fetch_min(4, order...),
                                 a.fetch_max(7, order...),
                                 std::as_const(a).load(order...)};
    };
    return std::array{all_with(), all_with(memory_order::relaxed)};
  });
  for (const auto& one : results) CHECK(one == expected_steps);
}

TEST_CASE("Its free functions do the same", "[clause:atomic-legacy-functions]") {
  const auto results = with_pointer(0, [](sycl::atomic<int> a) {
    const auto all_with = [&](auto... order) {
      int expected = 19;
      sycl::atomic_store(a, 10, order...);
      return std::array<int, 11>{
          sycl::atomic_exchange(a, 20, order...),
          sycl::atomic_compare_exchange_strong(a, expected, 25, order..., order...),
          sycl::atomic_compare_exchange_strong(a, expected, 30, order...),
          sycl::atomic_fetch_add(a, 3, order...),
          sycl::atomic_fetch_sub(a, 2, order...),
          sycl::atomic_fetch_and(a, 14, order...),
          sycl::atomic_fetch_or(a, 3, order...),
          sycl::atomic_fetch_xor(a, 5, order...),
          sycl::atomic_fetch_min(a, 4, order...),
          sycl::atomic_fetch_max(a, 7, order...),
          sycl::atomic_load(a, order...)};
    };
    return std::array{all_with(), all_with(memory_order::relaxed)};
  });
  for (const auto& one : results) CHECK(one == expected_steps);
}

TEST_CASE("It loses no concurrent update, on eight bytes too",
          "[clause:atomic-legacy-operations][clause:atomic-ref-eight-bytes]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), atomic64);
  constexpr long long count = 10'000, step = 1LL << 32;
  support::device_array<long long> total(queue, 1);
  queue.parallel_for(count, [object = total.data()](sycl::id<1>) {
    sycl::atomic<long long>(sycl::global_ptr<long long>(object)).fetch_add(step);
  });
  CHECK(total.read().front() == count * step);
}

TEST_CASE("An atomic float can be loaded, stored and exchanged", "[clause:atomic-legacy-float]") {
  const auto results = with_pointer(0.0F, [](sycl::atomic<float> a) {
    a.store(1.5F);
    return std::array{a.exchange(2.5F), a.load()};
  });
  CHECK(results == std::array{1.5F, 2.5F});
}

TEST_CASE("An atomic float has no other operation", "[clause:atomic-legacy-float-unavailable]") {
  CHECK(integer_members<int> == 8);
  CHECK(integer_members<float> == 0);
}

TEST_CASE("Nor has an atomic double", "[clause:atomic-legacy-float-constrained]") {
  CHECK(integer_members<float> == 0);
  CHECK(integer_members<double> == 0);
}

TEST_CASE("The deprecated atomic reads another type's bytes",
          "[clause:atomic-legacy-reinterprets]") {
  const float value = with_pointer(std::bit_cast<unsigned>(2.5F), [](sycl::global_ptr<unsigned> p) {
    return sycl::atomic<float>(p).load();
  });
  CHECK(value == 2.5F);
}
