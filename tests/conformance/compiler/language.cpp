// The part of C++ that SYCL promises in device code.

#include "same_on_device.hpp"
#include "support/aspects.hpp"
#include "support/observations.hpp"

#include <climits>
#include <limits>
#include <new>

namespace {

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

struct fields {
  unsigned low : 3;
  int middle : 17;
};

union number {
  uint32_t narrow;
  uint64_t wide;
};

/// Its `operator new` gives the storage that it is handed.
struct tenant {
  static void* operator new(std::size_t /*size*/, uint64_t& room) { return &room; }
  static void operator delete(void* /*object*/, uint64_t& /*room*/) {}
  uint64_t value;
};

uint64_t never_throws(uint64_t x) noexcept { return x + 1; }

template <class T>
constexpr bool is_integer(bool is_signed, std::size_t least_bits) {
  return std::is_integral_v<T> && std::is_signed_v<T> == is_signed &&
         sizeof(T) * CHAR_BIT >= least_bits;
}

} // namespace

TEST_CASE("Integers, bit-fields, unions and control flow agree with the host's",
          "[clause:device-core-language]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    fields packed[2] = {};
    packed[a % 2].middle = static_cast<int>(b % 100'000) - 50'000;
    packed[b % 2].low = a % 8;
    number either{};
    if (b % 2 == 0)
      either.wide = a;
    else
      either.narrow = static_cast<uint32_t>(a);
    uint64_t walk = a;
    for (uint64_t step = 0; step < b % 5; ++step) {
      switch (walk % 3) {
      case 0:
        walk /= 3;
        continue;
      case 1:
        walk ^= b;
        break;
      default:
        walk -= step;
      }
      walk *= 5;
    }
    return all_of(a + b, a * b, a / (b | 1), a << b % 64, int64_t(a) / 7, int32_t(a) % 7,
                  packed[0].middle, packed[1].low, b % 2 == 0 ? either.wide : either.narrow, walk);
  });
}

TEST_CASE("A device function may be noexcept", "[clause:device-no-exceptions]") {
  check_same_on_device([](uint64_t a, uint64_t) noexcept {
    return all_of(never_throws(a), noexcept(never_throws(a)));
  });
}

TEST_CASE("A pointer keeps its value on its way to a device and back",
          "[clause:device-shared-pointers]") {
  sycl::queue queue;
  const int on_host = 0;
  const support::device_array<int> usm(queue, {6, 7});
  const std::array<const int*, 2> pointers{&on_host, usm.data() + 1};
  CHECK(support::on_device(queue, [pointers] { return pointers; }) == pointers);
  CHECK(support::on_device(queue, [pointers] { return *pointers[1]; }) == 7);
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
          "[clause:device-core-language][clause:deduction-automatic]") {
  SKIP_UNLESS_ASPECT(sycl::device{}, fp16);
  check_same_on_device([](uint64_t a, uint64_t) {
    const sycl::vec<sycl::half, 16> ones{static_cast<sycl::half>(true)};
    return all_of(static_cast<float>(ones[static_cast<int>(a % 16)]));
  });
}

TEST_CASE("Objects may be made in place", "[clause:device-placement-new]") {
  check_same_on_device([](uint64_t a, uint64_t b) {
    uint64_t rooms[2] = {};
    const auto* const plain = new (&rooms[a % 2]) uint64_t{a};
    const auto* const own = new (rooms[1 - a % 2]) tenant{b};
    return all_of(*plain, own->value);
  });
}

TEST_CASE("Objects may be polymorphic", "[clause:device-polymorphic-objects]") {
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
    return layouts<bool, char, signed char, unsigned char, short, unsigned short, int, unsigned,
                   long, unsigned long, long long, unsigned long long, float, double, std::int8_t,
                   std::int16_t, int32_t, int64_t>();
  };
  sycl::queue queue;
  CHECK(support::on_device(queue, describe) == describe());
}

TEST_CASE("The fundamental types have their widths and signs",
          "[clause:device-fundamental-types]") {
  support::check_on_host_and_device([](support::observer& seen) {
    seen.expect(static_cast<int>(true), 1);
    seen.expect(static_cast<int>(false), 0);
    seen.expect(CHAR_BIT, 8);
    seen.expect(is_integer<signed char>(true, 8) && is_integer<unsigned char>(false, 8), true);
    seen.expect(is_integer<short>(true, 16) && is_integer<unsigned short>(false, 16), true);
    seen.expect(is_integer<int>(true, 16) && is_integer<unsigned>(false, 16), true);
    seen.expect(is_integer<long>(true, 32) && is_integer<unsigned long>(false, 32), true);
    seen.expect(is_integer<long long>(true, 64) && is_integer<unsigned long long>(false, 64), true);
    seen.expect(sycl::bit_cast<uint32_t>(-1.5F), 0xbfc00000);
  });
  sycl::queue queue;
  if (queue.get_device().has(sycl::aspect::fp64))
    CHECK(support::on_device(queue, [x = -1.5] { return sycl::bit_cast<uint64_t>(x); }) ==
          0xbff8ULL << 48);
}
