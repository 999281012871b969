// The smaller extensions of oneAPI.

#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <sstream>

namespace oneapi = sycl::ext::oneapi;
namespace next = oneapi::experimental;
using oneapi::bfloat16;
using oneapi::sub_group_mask;
using support::device_array;

namespace {

std::uint16_t bits_of(bfloat16 value) { return std::bit_cast<std::uint16_t>(value); }

/// What bfloat16 and dot_acc give. `one` is 1, which the compiler of a kernel cannot know.
struct numbers {
  explicit numbers(float one = 1) {
    const bfloat16 unit = one, three = 3 * one, nan = std::numeric_limits<bfloat16>::quiet_NaN();
    // The step after 1 is 2^-7.
    conversions = {one + 0x1p-8F, one + 0x3p-8F, one + 0x1.1p-8F, -3.4e38F * one,
                   259 * static_cast<int>(one)};
    bfloat16 stepped = three;
    const bfloat16 before = stepped++;
    stepped *= 2.5F;
    arithmetic = {unit / three, three + 0x1p-7F, 2 - three, -three * three, before, --stepped};
    // 1.0625 squared is halfway between two values, and the addend decides.
    const bfloat16 root = 1.0625F * one, tiny = 0x1p-40F;
    functions = {next::fma(root, root, tiny), next::fma(root, root, -tiny), next::fmax(nan, three),
                 next::isnan(nan), next::sqrt(sycl::vec<bfloat16, 2>{unit, three})[1]};
    const sycl::vec<float, 2> wide{one + 0x1p-9F, -one - 0x1p-9F};
    const auto up = wide.convert<bfloat16, sycl::rounding_mode::rtp>();
    vectors = {up[0], up[1], (up * three)[1], (sycl::marray<bfloat16, 2>{unit, three} + unit)[1]};

    const int all = static_cast<int>(-one);
    const sycl::vec<std::int8_t, 4> bytes{all, 2, -3, 4};
    dots = {oneapi::dot_acc(bytes, sycl::vec<std::uint8_t, 4>{200, 1, 2, 3}, 1000),
            oneapi::dot_acc(all, 0x01020304U, 0), oneapi::dot_acc(0xff000002U, all, 7),
            oneapi::dot_acc(all, all, INT32_MAX)};
  }

  std::array<bfloat16, 5> conversions, functions;
  std::array<bfloat16, 6> arithmetic;
  std::array<bfloat16, 4> vectors;
  std::array<int, 4> dots;
};

/// From the host and from a kernel.
const std::array<numbers, 2>& computed() {
  static const std::array both = [] {
    sycl::queue queue;
    return std::array{numbers{}, support::on_device(queue, [one = 1.0F] { return numbers{one}; })};
  }();
  return both;
}

template <std::size_t Size>
std::vector<float> widened(const std::array<bfloat16, Size>& values) {
  return {values.begin(), values.end()};
}

/// What one work-item makes of masks. Each is noted as an integer.
struct masks {
  unsigned size, lanes;
  std::array<std::uint64_t, 2> ballots;
  std::array<std::uint64_t, 4> made, words;
  std::array<std::uint64_t, 9> bits, operators;
  std::array<std::size_t, 12> queries;
};

constexpr std::uint64_t pattern = 0x9d5a'3c71'e8b2'46f6, second = 0x0f0f'00ff'3333'5553;

masks use_masks(sycl::sub_group group) {
  const auto word = [](const sub_group_mask& mask) {
    std::uint64_t bits = 0;
    mask.extract_bits(bits);
    return bits;
  };
  const sub_group_mask a{pattern}, b{second}, none;
  const auto changed = [&](auto change) {
    sub_group_mask copy = a;
    change(copy);
    return word(copy);
  };
  using mask = sub_group_mask&;
  const unsigned lane = group.get_local_linear_id();
  sycl::marray<std::uint8_t, 2> bytes;
  a.extract_bits(bytes, 1);
  return {static_cast<unsigned>(group.get_max_local_range()[0]),
          group.get_local_linear_range(),
          {word(oneapi::group_ballot(group)), word(oneapi::group_ballot(group, lane % 2 == 1))},
          {word(none), word(a), word(sycl::marray<std::uint8_t, 2>{0x35, 0x81}), a.size()},
          {bytes[0], bytes[1], changed([](mask m) { m.insert_bits(std::int8_t{-127}, 1); }),
           changed([](mask m) { m.insert_bits(sycl::marray<std::uint8_t, 2>{1, 2}); })},
          {changed([](mask m) { m.set(); }), changed([](mask m) { m.reset(); }),
           changed([](mask m) { m.flip(); }),
           changed([](mask m) { m.set(0), m.reset(1), m.flip(2); }),
           changed([](mask m) { m[0] = m[1], m[2].flip(), m[3] = ~m[3]; }),
           changed([](mask m) { m.reset_low(); }), changed([](mask m) { m.reset_high(); }), a[1],
           a.test(0)},
          {word(a & b), word(a | b), word(a ^ b), word(~a), word(a << 1), word(a >> 2),
           word(a << 64), a == sub_group_mask{pattern}, a != b},
          {a.count(), a.find_low(), a.find_high(), none.find_low(), none.find_high(), a.all(),
           a.any(), a.none(), (~none).all(), none.any(), none.none(), a.size()}};
}

/// Of a work-group whose last sub-group is partial on most devices.
const std::vector<masks>& used_masks() {
  static const std::vector<masks> seen = [] {
    sycl::queue queue;
    device_array<masks> out(queue, 20);
    queue.parallel_for(sycl::nd_range<1>{20, 20}, [to = out.data()](sycl::nd_item<1> item) {
      to[item.get_local_id(0)] = use_masks(item.get_sub_group());
    });
    return out.read();
  }();
  return seen;
}

std::uint64_t low_bits(unsigned count) { return count < 64 ? (1ULL << count) - 1 : ~0ULL; }

} // namespace

TEST_CASE("The extensions of numbers and groups have their macros",
          "[clause:bfloat16-macro][clause:sub-group-mask-macro][clause:group-load-macro]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_BFLOAT16 == 1);
  STATIC_CHECK(SYCL_EXT_ONEAPI_SUB_GROUP_MASK == 2);
  STATIC_CHECK(SYCL_EXT_ONEAPI_GROUP_LOAD_STORE == 1);
}

TEST_CASE("A bfloat16 is the upper half of a float", "[clause:bfloat16-format]") {
  STATIC_CHECK((sizeof(bfloat16) == 2 && std::is_trivially_copyable_v<bfloat16>));
  for (const std::uint16_t bits : {0x0001, 0x3f80, 0x8000, 0xc049, 0x7f7f, 0xff80})
    CHECK(std::bit_cast<std::uint32_t>(float{std::bit_cast<bfloat16>(bits)}) == std::uint32_t{bits}
                                                                                    << 16);
}

TEST_CASE("A number rounds to the nearest bfloat16", "[clause:bfloat16-conversion]") {
  for (const numbers& each : computed())
    CHECK(widened(each.conversions) ==
          std::vector{1.0F, 1 + 0x1p-6F, 1 + 0x1p-7F, -INFINITY, 260.0F});
  CHECK(std::isnan(float{bfloat16{std::bit_cast<float>(0x7f800001U)}}));
  const sycl::half narrow = bfloat16{sycl::half{2.5}};
  CHECK(narrow == 2.5F);
}

TEST_CASE("Arithmetic on a bfloat16 gives one", "[clause:bfloat16-arithmetic]") {
  for (const numbers& each : computed())
    CHECK(widened(each.arithmetic) == std::vector<float>{171.0F / 512, 3, -1, -9, 3, 9});
  const bfloat16 one = 1;
  STATIC_CHECK(std::is_same_v<std::tuple<decltype(one + 1), decltype(1.0F * one),
                                         decltype(one / 1.0), decltype(one - sycl::half{})>,
                              std::tuple<bfloat16, bfloat16, bfloat16, bfloat16>>);
  CHECK((one == 1 && one < 1.001F && one != -one && !bfloat16{0}));
}

TEST_CASE("The standard library knows bfloat16", "[clause:bfloat16-library]") {
  using limits = std::numeric_limits<bfloat16>;
  STATIC_CHECK(limits::digits == 8);
  CHECK(widened(std::array{limits::min(), limits::max(), limits::lowest(), limits::epsilon(),
                           limits::denorm_min(), limits::infinity()}) ==
        std::vector<float>{0x1p-126F, 0x1.fep127F, -0x1.fep127F, 0x1p-7F, 0x1p-133F, INFINITY});
  CHECK(std::hash<bfloat16>{}(0.0F) == std::hash<bfloat16>{}(-0.0F));
  std::stringstream text;
  text << bfloat16{2.5} << " 257";
  bfloat16 first{}, then{};
  text >> first >> then;
  CHECK(widened(std::array{first, then}) == std::vector{2.5F, 256.0F});
}

TEST_CASE("A vec and an marray hold bfloat16", "[clause:bfloat16-vectors]") {
  for (const numbers& each : computed())
    CHECK(widened(each.vectors) == std::vector<float>{1 + 0x1p-7F, -1, -3, 4});
  STATIC_CHECK(sycl::known_identity_v<sycl::multiplies<>, bfloat16> == 1);
}

TEST_CASE("The functions of a bfloat16 round once", "[clause:bfloat16-functions]") {
  for (const numbers& each : computed())
    CHECK(widened(each.functions) ==
          std::vector<float>{145.0F / 128, 144.0F / 128, 3, 1, 222.0F / 128});
  for (const double x : {0.375, 2.5, 3.75}) {
    const bfloat16 b = x;
    const std::array seen{next::ceil(b),  next::cos(b),   next::exp(b),    next::exp10(b),
                          next::exp2(b),  next::fabs(-b), next::floor(b),  next::log(b),
                          next::log10(b), next::log2(b),  next::rint(b),   next::rsqrt(b),
                          next::sin(b),   next::sqrt(b),  next::trunc(-b), next::fmin(b, -b)};
    const std::array exact{std::ceil(x),   std::cos(x),
                           std::exp(x),    std::pow(10, x),
                           std::exp2(x),   x,
                           std::floor(x),  std::log(x),
                           std::log10(x),  std::log2(x),
                           std::rint(x),   1 / std::sqrt(x),
                           std::sin(x),    std::sqrt(x),
                           std::trunc(-x), -x};
    for (std::size_t i = 0; i < seen.size(); ++i) CHECK(bits_of(seen[i]) == bits_of(exact[i]));
  }
}

TEST_CASE("dot_acc adds the products of four bytes",
          "[clause:dot-accumulate-macro][clause:dot-accumulate]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_DOT_ACCUMULATE == 1);
  for (const numbers& each : computed())
    CHECK(each.dots == std::array{1000 - 200 + 2 - 6 + 12, -10, 7 - 255 - 2, INT32_MIN + 3});
}

TEST_CASE("A ballot has the votes of the sub-group", "[clause:group-ballot]") {
  for (const masks& each : used_masks())
    CHECK(each.ballots ==
          std::array{low_bits(each.lanes), low_bits(each.lanes) & 0xaaaa'aaaa'aaaa'aaaa});
}

TEST_CASE("A mask is made from integers, and gives them back",
          "[clause:sub-group-mask-construct][clause:sub-group-mask-words]") {
  const masks& seen = used_masks().back();
  const std::uint64_t all = low_bits(seen.size), a = pattern & all;
  CHECK(seen.made == decltype(seen.made){0, a, 0x8135 & all, seen.size});
  CHECK(seen.words == decltype(seen.words){a >> 1 & 0xff, a >> 9 & 0xff,
                                           ((a & ~0x1feULL) | 0x102) & all,
                                           ((a & ~0xffffULL) | 0x201) & all});
}

TEST_CASE("A mask behaves like a bitset of its size",
          "[clause:sub-group-mask-bits][clause:sub-group-mask-queries]"
          "[clause:sub-group-mask-operators]") {
  const masks& seen = used_masks().back();
  if (seen.size < 4) SKIP("the test needs a sub-group of four work-items");
  const std::uint64_t all = low_bits(seen.size), a = pattern & all, b = second & all;
  std::size_t highest = 63;
  while ((a >> highest & 1) == 0) --highest;
  CHECK(seen.bits ==
        decltype(seen.bits){all, 0, a ^ all, a ^ 7, a ^ 13, a ^ 2, a ^ 1ULL << highest, 1, 0});
  CHECK(seen.queries == decltype(seen.queries){std::bitset<64>{a}.count(), 1, highest, seen.size,
                                               seen.size, 0, 1, 0, 1, 0, 1, seen.size});
  CHECK(seen.operators ==
        decltype(seen.operators){a & b, a | b, a ^ b, a ^ all, a << 1 & all, a >> 2, 0, 1, 1});
}

TEST_CASE("A group loads and stores its elements in blocks or in stripes",
          "[clause:group-load-store][clause:group-load-placement][clause:group-load-hints]"
          "[clause:group-load-order]") {
  sycl::queue queue;
  device_array<short> in(queue, support::sequence<short>(8));
  device_array<int> out(queue, 24);
  queue.parallel_for(
      sycl::nd_range<1>{4, 4}, [from = in.data(), to = out.data()](sycl::nd_item<1> item) {
        const sycl::group<1> g = item.get_group();
        const next::properties striped{next::data_placement_striped, next::contiguous_memory,
                                       next::full_group, next::alignment<2>};
        sycl::int2 pair;
        std::array<int, 2> row{};
        next::group_load(g, from, pair);
        next::group_store(g, pair, to, striped);
        next::group_load(g, from, sycl::span<int, 2>{row}, striped);
        next::group_store(g, sycl::span<int, 2>{row}, to + 8,
                          next::properties{next::data_placement_blocked});
        // With no barrier of its own, each work-item reads what another has just stored.
        to[20 + (g.get_local_id(0) + 1) % 4] = to[8 + (2 * g.get_local_id(0) + 3) % 8];
        int single = 0;
        next::group_load(g, to + 20, single);
        next::group_store(g, single * 10, to + 16);
      });
  CHECK(out.read() ==
        std::vector{0, 2, 4, 6, 1, 3, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7, 40, 50, 60, 70, 4, 5, 6, 7});
}

TEST_CASE("The pointers into USM are global pointers",
          "[clause:usm-pointer-macro][clause:usm-pointer-aliases]") {
  STATIC_CHECK(SYCL_EXT_INTEL_USM_ADDRESS_SPACES == 2);
  namespace intel = sycl::ext::intel;
  using std::tuple;
  using legacy = sycl::global_ptr<int>;
  using raw = sycl::raw_global_ptr<int>;
  using decorated = sycl::decorated_global_ptr<int>;
  STATIC_CHECK(std::is_same_v<tuple<intel::device_ptr<int>, intel::host_ptr<int>,
                                    sycl::device_ptr<int>, sycl::host_ptr<int>>,
                              tuple<legacy, legacy, legacy, legacy>>);
  STATIC_CHECK(
      std::is_same_v<tuple<intel::raw_device_ptr<int>, intel::raw_host_ptr<int>,
                           intel::decorated_device_ptr<int>, intel::decorated_host_ptr<int>,
                           intel::device_ptr<int, sycl::access::decorated::no>>,
                     tuple<raw, raw, decorated, decorated, raw>>);
}

TEST_CASE("A queue keeps one priority",
          "[clause:queue-priority-macro][clause:queue-priority-hint][clause:queue-priority-one]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_QUEUE_PRIORITY == 1);
  using namespace oneapi::property::queue;
  CHECK(sycl::queue{priority_low{}}.has_property<priority_low>());
  CHECK(sycl::queue{priority_normal{}}.has_property<priority_normal>());
  CHECK(sycl::queue{priority_high{}}.has_property<priority_high>());
  CHECK_FALSE(sycl::queue{priority_high{}}.has_property<priority_low>());
  CHECK_ERRC(invalid, sycl::queue{sycl::property_list{priority_low{}, priority_high{}}});
  CHECK_ERRC(invalid, sycl::queue{sycl::property_list{priority_normal{}, priority_high{}}});
}

TEST_CASE("A device is its own peer and no other's",
          "[clause:peer-access-macro][clause:peer-access-query][clause:peer-access-enable]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_PEER_ACCESS == 1);
  const std::vector<sycl::device> all = sycl::device::get_devices();
  for (const sycl::device& one : all)
    for (const sycl::device& other : all) {
      CHECK(one.ext_oneapi_can_access_peer(other) == (one == other));
      CHECK(one.ext_oneapi_can_access_peer(other, oneapi::peer_access::atomics_supported) ==
            (one == other));
      if (one == other) {
        CHECK_NOTHROW(one.ext_oneapi_enable_peer_access(other));
        CHECK_NOTHROW(one.ext_oneapi_disable_peer_access(other));
      } else {
        CHECK_ERRC(feature_not_supported, one.ext_oneapi_enable_peer_access(other));
        CHECK_ERRC(invalid, one.ext_oneapi_disable_peer_access(other));
      }
    }

  // Most targets have one device, but that of the native CPU can be given a neighbour.
  if (all.size() == 1 && all[0].get_backend() == sycl::backend::ext_oneapi_native_cpu)
    CHECK(support::run_child("A device is its own peer and no other's",
                             {"ONEAPI_DEVICE_SELECTOR=host:*;native_cpu:*"})
              .succeeded());
}
