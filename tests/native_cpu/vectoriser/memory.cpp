// Loads and stores of structures, private arrays, and atomic updates.

#include "compare.hpp"

#include <catch2/catch_template_test_macros.hpp>

namespace vectoriser {
namespace {

template <class T, std::size_t Count>
struct record {
  T members[Count];

  /// Gives each member a value that depends on its neighbour.
  [[gnu::always_inline]] void turn_from(const record& other) {
    T loaded[Count];
#pragma unroll
    for (std::size_t m = 0; m < Count; ++m) loaded[m] = other.members[m];
#pragma unroll
    for (std::size_t m = 0; m < Count; ++m)
      members[m] = static_cast<T>(loaded[(m + 1) % Count] + m + 1);
  }
};

template <class T, std::size_t Count>
void check_records() {
  CAPTURE(sizeof(T), Count);
  struct data {
    record<T, Count> dense[most_items], spread[2 * most_items], falling[most_items],
        scattered[most_items];
  };
  compare<data>([](std::size_t i, const choices& chosen, data& in) {
    in.dense[i].turn_from(in.spread[2 * i]);
    in.falling[most_items - 1 - i].turn_from(in.scattered[chosen.place[i]]);
    if (!chosen.on[i]) return;
    in.spread[2 * i + 1].turn_from(in.falling[most_items - 1 - i]);
    in.scattered[chosen.place[i]].turn_from(in.dense[i]);
  });
}

struct words {
  u32 from[most_items][16];
  u64 to[most_items];
};

[[gnu::noinline]] void add_through(u32* array, u32 index, u32 amount) { array[index] += amount; }

template <class T>
using atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

} // namespace

TEST_CASE("Structures of like members, dense, spread, reversed and scattered") {
  check_records<u8, 1>();
  check_records<u8, 3>();
  check_records<u8, 4>();
  check_records<u16, 1>();
  check_records<u16, 2>();
  check_records<u16, 5>();
  check_records<u32, 1>();
  check_records<u32, 2>();
  check_records<u32, 3>();
  check_records<u32, 4>();
  check_records<u32, 7>();
  check_records<u64, 1>();
  check_records<u64, 2>();
  check_records<u64, 3>();
  check_records<u64, 4>();
}

TEST_CASE("Structures of unlike members, of which some are left alone") {
  struct [[gnu::packed]] mixed {
    u8 a;
    u32 b, skipped;
    float c;
    u16 d, e;
    u64 f;
  };
  struct data {
    mixed items[most_items];
  };
  compare<data>([](std::size_t i, const choices& chosen, data& in) {
    mixed& own = in.items[chosen.number % 2 == 0 ? i : chosen.place[i]];
    const mixed old = own;
    own.b = std::bit_cast<u32>(old.c) + old.a;
    own.c = static_cast<float>(old.b);
    if (chosen.on[i]) own.e = old.d, own.d = old.e, own.f += old.b;
  });
}

TEST_CASE("Accesses that overlap keep their order") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    u32* const own = in.from[i];
    own[0] = 1;
    own[chosen.place[i] % 4] = 2;
    own[1] = own[2] + 3;
    std::memcpy(reinterpret_cast<char*>(own) + 6, &chosen.place[i], 4);
    own[2] += own[chosen.number % 4];
    in.to[i] = own[1] + own[3];
  });
}

TEST_CASE("Stores of one size that overlap in part keep their order") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    const u32 first = chosen.place[i], second = ~first, third = mix(first);
    char* const own = reinterpret_cast<char*>(in.from[i]);
    std::memcpy(own + 4, &first, 4);
    std::memcpy(own + 6, &second, 4);
    std::memcpy(own, &third, 4);
  });
}

TEST_CASE("Loops whose lanes walk through memory and leave in different rounds") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    const u32* const all = &in.from[0][0];
    std::size_t at = i, rounds = 0;
    for (; at < 900 && all[at] % 4 != 0; at += chosen.number % 50 + 1, ++rounds)
      for (u32 m = 0; m < chosen.place[i] % 4; ++m)
        if (all[at + m] % 16 == 1) goto found;
    at += 3;
  found:
    in.to[i] = all[at] + u64{all[rounds]} * at;
  });
}

TEST_CASE("A private array with indices that are alike and that differ") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    u32 counts[13]{};
    for (u32 m = 0; m < chosen.place[i] % 16; ++m) counts[in.from[i][m] % 13] += m + 1;
    if (chosen.on[i]) counts[chosen.number % 13] ^= 0x55;
    counts[i % 8] += 1000;
    for (u32 m = 0; m <= chosen.number % 13; ++m) in.to[i] = in.to[i] * 31 + counts[m];
  });
}

TEST_CASE("Private arrays that are copied and filled") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    u32 first[16], second[40];
    std::memcpy(first, in.from[i], sizeof first);
    std::memset(second, static_cast<int>(i), sizeof second);
    if (chosen.on[i])
      std::memcpy(second + chosen.place[i] % 20, first, chosen.place[i] % 17 * sizeof(u32));
    first[chosen.place[i] % 16] = second[i % 40];
    std::memcpy(in.from[i], first, sizeof first);
    in.to[i] = second[chosen.number % 40];
  });
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    u32 array[16];
    std::memcpy(array, in.from[i], sizeof array);
    std::memmove(array + chosen.place[i] % 4, array + i % 4, 32);
    std::memset(reinterpret_cast<char*>(array) + i % 7, 0xee, chosen.place[i] % 11);
    std::memcpy(in.from[i], array, sizeof array);
  });
}

TEMPLATE_TEST_CASE("A private array that is used in two widths", "", u8, u16, u64) {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    using other [[gnu::may_alias]] = TestType;
    alignas(8) u32 array[16];
    std::memcpy(array, in.from[i], sizeof array);
    other* const pieces = reinterpret_cast<other*>(array);
    array[chosen.place[i] % 16] += 7;
    if (chosen.on[i]) pieces[i % 8] += pieces[chosen.number % 8];
    in.to[i] = pieces[chosen.place[i] % 8] + u64{array[i % 16]};
  });
}

TEST_CASE("Pointers to private arrays that are chosen, compared and passed on") {
  compare<words>([](std::size_t i, const choices& chosen, words& in) {
    u32 left[8]{}, right[8]{}, lent[8]{}, walked[8]{};
    u32* const either = chosen.on[i] ? left : chosen.place[i] % 2 == 0 ? right : in.from[i];
    either[i % 8] += 5;
    add_through(lent, chosen.place[i] % 8, static_cast<u32>(i));
    u32 next = 0;
    for (u32* at = walked + i % 3; at < walked + chosen.place[i] % 9; ++at) *at = ++next;
    const u32 m = chosen.number % 8;
    in.to[i] = left[m] + 10 * right[m] + 100 * walked[m] + 1000 * lent[m];
  });
}

TEST_CASE("Atomic updates of one object, of a few and of many") {
  struct data {
    u32 sum, difference, all, any, odd, least, pairs[most_items], bins[5];
    i32 greatest;
    u64 wide;
  };
  compare<data>([](std::size_t i, const choices& chosen, data& in) {
    const u32 own = mix(chosen.number + i);
    atomic<u32>{in.pairs[(i + chosen.number % 16) / 16]} += own;
    if (!chosen.on[i]) return;
    atomic<u32>{in.sum} += own;
    atomic<u32>{in.difference} -= own;
    atomic<u32>{in.all} &= ~(1U << own % 32);
    atomic<u32>{in.any} |= 1U << own % 32;
    atomic<u32>{in.odd} ^= own;
    atomic<u32>{in.least}.fetch_min(own);
    atomic<i32>{in.greatest}.fetch_max(static_cast<i32>(own));
    atomic<u32> { in.bins[own % 5] }
    ++;
    const atomic<u64> wide{in.wide};
    for (u64 seen = wide.load(); !wide.compare_exchange_weak(seen, seen * (own | 1));) {
    }
  });
}

} // namespace vectoriser
