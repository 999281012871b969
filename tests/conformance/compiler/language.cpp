// Each function here takes numbers that the compiler cannot know, and runs on the host and on the
// device. They are chosen for the shapes of code that an optimiser makes of them.

#include "support/aspects.hpp"
#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <optional>
#include <random>
#include <variant>
#include <vector>

namespace {

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

/// Checks `function(a, b)` for the pairs of some edge values, and for seeded random pairs.
template <class Function>
void check_same_on_device(Function function) {
  std::vector<uint64_t> inputs;
  const uint64_t edges[] = {0,          1,          2,          0x7fffffff, 0x80000000,
                            0xffffffff, ~0ULL >> 1, 1ULL << 63, ~0ULL};
  for (const uint64_t a : edges)
    for (const uint64_t b : edges) inputs.insert(inputs.end(), {a, b});
  std::mt19937_64 random{2020}; // NOLINT(bugprone-random-generator-seed): a test repeats itself.
  for (int i = 0; i < 200; ++i) inputs.push_back(random() >> i % 64);

  using result = decltype(function(0, 0));
  sycl::queue queue;
  const std::size_t count = inputs.size() / 2;
  const support::device_array<uint64_t> in(queue, inputs);
  support::device_array<result> out(queue, count);
  queue.parallel_for(count, [=, from = in.data(), to = out.data()](std::size_t i) {
    to[i] = function(from[2 * i], from[2 * i + 1]);
  });
  const std::vector<result> seen = out.read();
  for (std::size_t i = 0; i < count; ++i) {
    CAPTURE(inputs[2 * i], inputs[2 * i + 1]);
    REQUIRE(seen[i] == function(inputs[2 * i], inputs[2 * i + 1]));
  }
}

template <class... Values>
std::array<uint64_t, sizeof...(Values)> all_of(Values... values) {
  return {static_cast<uint64_t>(values)...};
}

template <class T>
uint64_t checked_arithmetic(T a, T b) {
  T sum, difference, product;
  const uint64_t flags = __builtin_add_overflow(a, b, &sum) * 4 +
                         __builtin_sub_overflow(a, b, &difference) * 2 +
                         __builtin_mul_overflow(a, b, &product);
  return static_cast<uint64_t>(sum ^ difference / 3 ^ product / 5) * 8 + flags;
}

uint32_t reversed(uint32_t x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

struct [[gnu::packed]] three_bytes {
  unsigned low : 3;
  int middle : 17;
  unsigned high : 4;
};

struct [[gnu::packed]] five_bytes {
  uint64_t low : 3;
  int64_t high : 37;
};

struct chain {
  const chain* next;
  const char* name;
};

constexpr chain last{nullptr, "last"}, middle{&last, "middle"}, first{&middle, &"the first"[4]};

struct shape {
  virtual int corners() const { return 0; }
  uint64_t size = 1;
};
struct filled : virtual shape {};
struct outlined : virtual shape {};
struct square final : filled, outlined {
  int corners() const override { return 4; }
};

constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

template <class... Types>
std::array<std::size_t, 2 * sizeof...(Types)> layouts() {
  return {sizeof(Types)..., alignof(Types)...};
}

} // namespace

TEST_CASE("Integer arithmetic agrees with the host's", "[clause:device-core-language]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    const bool p = (a & 1) != 0, q = (b & 1) != 0;
    const auto turn = static_cast<unsigned>(b % 64);
    return all_of(checked_arithmetic<int32_t>(int32_t(a), int32_t(b)),
                  checked_arithmetic<int64_t>(int64_t(a), int64_t(b)),
                  checked_arithmetic<uint32_t>(a, b), checked_arithmetic<uint64_t>(a, b),
                  checked_arithmetic<std::int8_t>(std::int8_t(a), std::int8_t(b)), reversed(a),
                  __builtin_bswap64(a), __builtin_popcountll(a), __builtin_clzll(a | 1),
                  a << turn | a >> (-turn & 63), a > b ? a - b : 0, (a > b) - (a < b),
                  int64_t(a) / 7, int32_t(a) % 7, (p != q) + 2 * (p < q) + 4 * (p && q), -int(p));
  });
}

TEST_CASE("Bit-fields, copies and control flow agree with the host's",
          "[clause:device-core-language]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    three_bytes small[4] = {};
    five_bytes large[4] = {};
    small[a % 4].middle = static_cast<int>(b % 100'000) - 50'000;
    small[b % 4].high = a % 16;
    large[b % 4].high = static_cast<int64_t>(a) >> 30;
    large[a % 4].low = b % 8;

    unsigned char bytes[32] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    std::memmove(bytes + a % 4, bytes + b % 4, 8 + a % 3);
    std::memset(bytes + b % 8, static_cast<int>(a % 256), a % 3);
    uint64_t word = 0;
    std::memcpy(&word, bytes + a % 5, 7);

    std::variant<int, float> number = static_cast<int>(a % 100);
    if (b % 2 == 0) number = static_cast<float>(b % 100);
    std::optional<uint64_t> maybe;
    switch (a % 4) {
    case 0:
      maybe = b;
      break;
    case 3:
      word ^= b;
      break;
    default:
      break;
    }
    return all_of(small[b % 4].middle, small[a % 4].high, large[a % 4].high, large[b % 4].low, word,
                  std::visit([](auto x) { return static_cast<int>(x * 2); }, number),
                  maybe.value_or(5), std::array{3, 1, 4}.at(a % 3));
  });
}

TEST_CASE("A variable that starts with a pointer has room for the rest",
          "[clause:device-core-language]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    struct record {
      const uint64_t* at;
      uint64_t values[3];
    };
    record one{&a, {a, b, a + b}}, other{&b, {b, a, a ^ b}};
    one.values[a % 3] += other.values[b % 3];
    other.values[a % 3] += *(b % 2 == 0 ? one : other).at;
    return all_of(one.values[b % 3], other.values[b % 3], *one.at, *other.at);
  });
}

TEST_CASE("A constant may point to other constants", "[clause:device-constant-tables]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    static constexpr const char* words[] = {"zero", "one", "two"};
    const chain* at = &first;
    for (uint64_t steps = a % 4; steps > 0 && at->next != nullptr; --steps) at = at->next;
    return all_of(at->name[b % 4], words[a % 3][b % 3], at == &last);
  });
}

TEST_CASE("A const local variable is an object of its own", "[clause:device-core-language]") {
  check_same_on_device([](uint64_t a, uint64_t) {
    const int one[] = {1, 2}, other[] = {1, 2};
    const int* const places[] = {one, other};
    return all_of(places[a % 2] == places[0]);
  });
}

TEST_CASE("A const local variable needs no static initialisation",
          "[clause:device-core-language]") {
  SKIP_UNLESS_ASPECT(sycl::device{}, fp16);
  check_same_on_device([](uint64_t a, uint64_t) {
    const sycl::vec<sycl::half, 16> ones{static_cast<sycl::half>(true)};
    return all_of(static_cast<float>(ones[static_cast<int>(a % 16)]));
  });
}

TEST_CASE("Objects may be polymorphic, and made in place",
          "[clause:device-polymorphic-objects][clause:device-placement-new]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    alignas(square) std::byte storage[sizeof(square)];
    auto* made = new (storage) square;
    outlined other;
    outlined& either = a % 2 == 0 ? *made : other;
    either.size = b;
    return all_of(static_cast<filled&>(*made).size, other.size, made->square::corners());
  });
}

TEST_CASE("Code that is discarded, or evaluated by the compiler, is unrestricted",
          "[clause:device-constant-evaluation]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [] {
          constexpr int value = factorial(5);
          if constexpr (value == 0) throw *new int{factorial(value)};
          return value;
        }) == 120);
}

TEST_CASE("Fundamental types are laid out as on the host", "[clause:device-type-layout]") {
  const auto describe = [] {
    static_assert(std::numeric_limits<float>::is_iec559 &&
                  std::numeric_limits<float>::digits == 24);
    static_assert(std::numeric_limits<double>::is_iec559 &&
                  std::numeric_limits<double>::digits == 53);
    return layouts<bool, char, wchar_t, char16_t, char32_t, short, int, long, long long, float,
                   double, void*, std::size_t>();
  };
  sycl::queue queue;
  CHECK(support::on_device(queue, describe) == describe());
}
