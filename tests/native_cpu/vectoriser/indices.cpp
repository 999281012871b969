// Expressions of the id, as values and as addresses. The vectoriser takes many of them to rise
// evenly from lane to lane, and has to notice where they do not.

#include "../pages.hpp"
#include "compare.hpp"

#include <bit>

namespace vectoriser {
namespace {

/// What an expression may use.
struct operands {
  u64 i; ///< The id, with the launch's offset.
  u64 n; ///< That plus a number that puts a power of two somewhere among the work-items.
  int j; ///< The id without the offset.
  u64 a; ///< Near a power of two, and often among the values of `n`.
  i64 d; ///< A divisor of either sign. As 32 bits or as 64, it is neither 0 nor -1.
  int s; ///< From 1 to 40.
};

using expression = u64(const operands&);

/// Each work-item evaluates the expression twice: always, and then under a mask.
struct trial {
  struct outcome {
    std::array<u64, most_items> values;
    std::array<u32, most_items> loaded;
  };

  std::size_t count, offset;
  std::array<u64, 2> shifts;
  u64 a;
  i64 d;
  int s;
  std::array<bool, most_items> on;
  std::array<u32*, 2> sources, targets; ///< Null if the values are too large for addresses.
  std::array<outcome, 2> outcomes;

  operands operands_of(std::size_t id, std::size_t position, int pass) const {
    return {id, id + shifts[pass], static_cast<int>(position), a, d, s};
  }
};

constexpr u32 mark(u64 value) { return mix(static_cast<u32>(value)) | 1; }

/// Tables take indices from minus this to plus this, which covers all of 32 bits.
constexpr i64 reach = (i64{1} << 32) + (1 << 20);

trial draw_trial(std::mt19937_64& random, std::size_t round) {
  const auto power = [&] {
    const int bits = std::array{3, 7, 8, 15, 16, 31, 32, 63, 64, 64}[random() % 10];
    return bits == 64 ? 0 : u64{1} << bits;
  };
  trial made{};
  const u64 edge = power();
  made.count = round % 2 == 0 ? 48 : random() % most_items + 1;
  made.offset = round % 3 == 0 ? power() % (u64{1} << 63) + 64 - random() % 64 : 0;
  if (made.offset > 128) made.offset -= 64;
  for (u64& shift : made.shifts) shift = edge - made.offset - random() % 48 + 8;
  made.a = (random() % 2 == 0 ? edge : power()) + random() % 16 - 8;
  made.s = static_cast<int>(random() % 40) + 1;
  made.d = static_cast<i64>((random() % 2 == 0 ? 0 : power()) + random() % 60 + 2);
  if (random() % 4 == 0) made.d = static_cast<i64>(-static_cast<u64>(made.d));
  for (bool& each : made.on) each = random() % 8 < std::array{8U, 1U, 4U, 7U, 7U}[round % 5];
  return made;
}

[[gnu::noinline]] void check_trials(const char* text, expression* plain, void (*launch)(trial*)) {
  // Far-flung indices would leave many pages behind, so each expression has tables of its own.
  const support::guarded_pages pages{4 * 2 * reach * sizeof(u32)};
  const auto table = [&](int which) { return pages.begin<u32>() + (2 * which + 1) * reach; };
  std::mt19937_64 random{2};
  for (std::size_t round = 0; round < 600; ++round) {
    trial run = draw_trial(random, round);
    const auto each_value = [&](const std::function<void(int, std::size_t, i64)>& visit) {
      for (int pass = 0; pass < 2; ++pass)
        for (std::size_t k = 0; k < run.count; ++k)
          if (pass == 0 || run.on[k])
            visit(pass, k, static_cast<i64>(plain(run.operands_of(k + run.offset, k, pass))));
    };
    bool fits = true;
    each_value([&](int, std::size_t, i64 value) { fits &= value > -reach && value < reach; });
    if (fits) {
      run.sources = {table(0), table(1)};
      run.targets = {table(2), table(3)};
      each_value([&](int pass, std::size_t, i64 value) {
        run.sources[pass][value] = mark(value);
        run.targets[pass][value] = 0;
      });
    }
    launch(&run);
    each_value([&](int pass, std::size_t k, i64 value) {
      const u64 found = run.outcomes[pass].values[k];
      const bool loaded = !fits || run.outcomes[pass].loaded[k] == mark(value);
      const bool stored = !fits || run.targets[pass][value] == mark(value);
      if (found == static_cast<u64>(value) && loaded && stored) return;
      const auto [i, n, j, a, d, s] = run.operands_of(k + run.offset, k, pass);
      CAPTURE(round, pass, run.count, i, n, j, a, d, s, value, found, loaded, stored);
      FAIL(text);
    });
  }
  SUCCEED(text);
}

template <class Expression>
void check_expression(const char* text, Expression plain) {
  check_trials(text, plain, [](trial* run) {
    const auto kernel = [run](sycl::item<1> item) {
      const std::size_t k = item[0] - item.get_offset()[0];
      const auto evaluate = [&](int pass) {
        const u64 value = Expression{}(run->operands_of(item[0], k, pass));
        run->outcomes[pass].values[k] = value;
        if (run->sources[pass] == nullptr) return;
        run->outcomes[pass].loaded[k] = run->sources[pass][static_cast<i64>(value)];
        run->targets[pass][static_cast<i64>(value)] = mark(value); // Racing stores all agree.
      };
      [[clang::always_inline]] evaluate(0);
      if (run->on[k]) [[clang::always_inline]]
        evaluate(1);
    };
    the_queue()
        .submit([&](sycl::handler& cgh) {
          cgh.parallel_for(sycl::range<1>{run->count}, sycl::id<1>{run->offset}, kernel);
        })
        .wait();
  });
}

/// One bit for each way to compare.
template <class T>
u64 relations(T left, T right) {
  return u64{left < right} | u64{left <= right} << 1 | u64{left == right} << 2 |
         u64{left > right} << 3 | u64{left >= right} << 4;
}

} // namespace

#define CHECK_INDEX(...)                                                                           \
  SECTION(#__VA_ARGS__) {                                                                          \
    check_expression(#__VA_ARGS__, [](const operands& given) -> u64 {                              \
      [[maybe_unused]] const auto [i, n, j, a, d, s] = given;                                      \
      return __VA_ARGS__;                                                                          \
    });                                                                                            \
  }

// NOLINTBEGIN(bugprone-misplaced-widening-cast,bugprone-signed-char-misuse): they are the subject.

TEST_CASE("Sums and products of the id"){
    CHECK_INDEX(a - n) CHECK_INDEX(2 * n + 1) CHECK_INDEX(s - 3 * j) CHECK_INDEX(j * s)
        CHECK_INDEX(u32(n) << s % 4) CHECK_INDEX((n << 61) + i)
            CHECK_INDEX(j > 0 ? u64(u32(j - 1)) : a)
                CHECK_INDEX(j >= s ? u64(u32(j - s) >> 1) + u32(j - s) : 7)}

TEST_CASE("Narrow integers that wrap within a vector"){
    CHECK_INDEX(u8(n)) CHECK_INDEX(i8(n)) CHECK_INDEX(u16(a - n)) CHECK_INDEX(i16(2 * n))
        CHECK_INDEX(u32(n)) CHECK_INDEX(i32(n)) CHECK_INDEX(i32(a - n)) CHECK_INDEX(u32(i))
            CHECK_INDEX(i8(16 * i) + u8(32 * i)) CHECK_INDEX(u32(i8(n)))}

TEST_CASE("Bitwise operations and shifts of the id"){
    CHECK_INDEX(n & 15) CHECK_INDEX(n & ~u64{15}) CHECK_INDEX((i & 3) + (i & 0xf8))
        CHECK_INDEX(n | 0x30) CHECK_INDEX((i | 7) - (n | 31)) CHECK_INDEX(n ^ 63)
            CHECK_INDEX((i ^ 7) + (i ^ 8)) CHECK_INDEX(~(2 * n) ^ 1) CHECK_INDEX(n & a)
                CHECK_INDEX(n ^ s) CHECK_INDEX(n | (i & 8)) CHECK_INDEX(n >> 5)
                    CHECK_INDEX(i32(n) >> 4) CHECK_INDEX(i32(4 * n) >> 2)
                        CHECK_INDEX(u32(a - 8 * n) >> 3) CHECK_INDEX(i64(n) >> 63)
                            CHECK_INDEX(u32(n) >> s % 8)}

TEST_CASE("Quotients and remainders of the id"){
    CHECK_INDEX(n / 3 + n % 7) CHECK_INDEX(n % 37) CHECK_INDEX(i64(n) / 100)
        CHECK_INDEX(i32(n) % 21 + i32(n) / -19) CHECK_INDEX(u8(n) / 23 + u8(n) % 200)
            CHECK_INDEX(n / d) CHECK_INDEX(n % d) CHECK_INDEX(i64(n) / d + i64(3 * n) % d)
                CHECK_INDEX(u32(n) / u32(d) + u32(n) % u32(d)) CHECK_INDEX(i32(n) % i32(d))
                    CHECK_INDEX(i32(a - n) / i32(d))
                        CHECK_INDEX(u8(20 * n) % u8(s + 100) + u16(n) / u16(s))
                            CHECK_INDEX(j >= s ? (j - s) / s * 64 + (j - s) % s : -1)
                                CHECK_INDEX(a / (j + 1) + u32(a) % (u32(n) | 1))}

TEST_CASE("Quotients and remainders of a product that wraps within a vector"){
    CHECK_INDEX(u32(n) * 0x24924925U % u32(d)) // Seven times the factor is 3, in 32 bits.
    CHECK_INDEX(u32(n) * 0x28000000U / u32(d)) CHECK_INDEX(u8(37 * n) % u8(s))}

TEST_CASE("Clamps and choices of the id"){
    CHECK_INDEX(std::min(n, a)) CHECK_INDEX(std::clamp(j - 3, 0, s))
        CHECK_INDEX(std::max(i32(n), i32(a - n))) CHECK_INDEX(j == s ? 0 : j + 1)
            CHECK_INDEX(s % 2 == 0 ? u8(n) : u8(i))}

TEST_CASE("Comparisons of 64 bits, across 2^63 and 2^64"){
    CHECK_INDEX(relations(n, a)) CHECK_INDEX(relations(i64(n), i64(a)))
        CHECK_INDEX(relations(i, a) + 32 * relations(i64(8 * i), i64(a)))
            CHECK_INDEX(relations(n << 28, a) + 32 * relations(u64(u32(n)), a))
                CHECK_INDEX(relations(u64(i32(n)), a) + 32 * relations(-n, a))}

TEST_CASE("Conversions between reals and integers of 64 bits") {
  CHECK_INDEX(std::bit_cast<u32>(float(n)) + (u64{std::bit_cast<u32>(float(i64(n)))} << 32))
  CHECK_INDEX(std::bit_cast<u64>(double(n)) + 3 * std::bit_cast<u64>(double(i64(n))))
  CHECK_INDEX(i64(double(i64(n) >> 1) * 1.5) + i64(float(i32(n))))
  CHECK_INDEX(u64(double(n >> 1) * 1.5) + u64(float(u32(n))))
}

// NOLINTEND(bugprone-misplaced-widening-cast,bugprone-signed-char-misuse)

} // namespace vectoriser
