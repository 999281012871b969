// Work-items that spin for a lock. They give up in the end, so that a fault is no hang.

#include "support/lean_assertions.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace {

using lock_word = sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

constexpr int contenders = 16, patience = 100'000;

/// How many work-items of one work-group get a lock through `acquire`.
template <class Acquire>
int holders(Acquire acquire) {
  struct {
    int lock = 0, holders = 0;
  } shared;
  sycl::queue{}
      .parallel_for(sycl::nd_range<1>{contenders, contenders},
                    [acquire, to = &shared](sycl::nd_item<1>) {
                      if (!acquire(to->lock)) return;
                      ++to->holders;
                      lock_word{to->lock}.store(0);
                    })
      .wait();
  return shared.holders;
}

bool by_exchange(int& word) {
  for (int tries = 0; tries < patience; ++tries)
    if (lock_word{word}.exchange(1) == 0) return true;
  return false;
}

/// As for a lock that is one bit of a word.
bool by_comparison(int& word) {
  const lock_word lock{word};
  for (int tries = 0; tries < patience; ++tries)
    if (int seen = lock.load(); (seen & 1) == 0 && lock.compare_exchange_strong(seen, seen | 1))
      return true;
  return false;
}

/// Keeps the other bits that it last saw, and expects the lock's bit to be clear.
bool by_masked_comparison(int& word) {
  int seen = 0;
  for (int tries = 0; tries < patience; ++tries)
    if (seen &= ~1; lock_word{word}.compare_exchange_strong(seen, seen | 1)) return true;
  return false;
}

[[gnu::noinline]] bool in_a_function(int& word) { return by_exchange(word); }

} // namespace

TEST_CASE("Each work-item that spins for a lock gets it", "[clause:native-cpu-unvectorised]") {
  CHECK(holders([](int& word) { return by_exchange(word); }) == contenders);
  CHECK(holders([](int& word) { return by_comparison(word); }) == contenders);
  CHECK(holders([](int& word) { return by_masked_comparison(word); }) == contenders);
  CHECK(holders([](int& word) { return in_a_function(word); }) == contenders);
}

TEST_CASE("A ballot in divergent code has zeros for the work-items that are elsewhere",
          "[clause:group-ballot-divergent]") {
  std::array<unsigned, 8> seen{};
  sycl::queue{}
      .parallel_for(
          sycl::nd_range<1>{8, 8},
          [to = seen.data()](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
            const std::size_t own = item.get_local_id(0);
            if (own % 3 == 0)
              sycl::ext::oneapi::group_ballot(item.get_sub_group(), own != 3).extract_bits(to[own]);
          })
      .wait();
  CHECK(seen == std::array<unsigned, 8>{0x41, 0, 0, 0x41, 0, 0, 0x41, 0});
}
