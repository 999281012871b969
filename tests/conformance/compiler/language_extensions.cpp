// Device code that needs more than SYCL promises: the compiler's extensions and the C++ library.
// The functions are chosen for the shapes of code that an optimiser makes of them.

#include "same_on_device.hpp"

#include <cstring>
#include <optional>
#include <variant>

namespace {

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

} // namespace

TEST_CASE("Integer arithmetic agrees with the host's", "[clause:device-language-extensions]") {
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
          "[clause:device-language-extensions]") {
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
