// The preconditions of vec, marray, the built-in functions, accessors and copies, from both sides:
// the checking mode lets the last allowed argument pass, and reports the next one.

#include "support/checking.hpp"
#include "support/child.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <climits>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <string>
#include <utility>
#include <vector>

using namespace sycl;
using support::infinity;
using support::not_a_number;

namespace {

enum class container { vec, const_vec, swizzle, marray, const_marray };

/// Runs a kernel that takes the address of an element of three.
void subscript(container kind, int index) {
  queue q;
  support::on_device(q, [=] {
    int3 v{};
    mint3 m{};
    const auto at = static_cast<std::size_t>(index);
    if (kind == container::vec) return &v[index] == &v[0];
    if (kind == container::const_vec) return &std::as_const(v)[index] == &v[0];
    if (kind == container::swizzle) return &v.swizzle<2, 1, 0>()[index] == &v[0];
    return (kind == container::marray ? &m[at] : &std::as_const(m)[at]) == &m[0];
  });
}

int* bytes_into_ints(std::size_t offset) {
  alignas(int4) static std::array<char, 32> bytes{};
  return reinterpret_cast<int*>(bytes.data() + offset);
}

/// An int that is not device copyable.
struct counted {
  counted() = default;
  counted(const counted& other) : value(other.value + 1) {}
  int value = 0;
};

enum class route { memory_to_memory, from_accessor, to_accessor };

template <class T>
void copy_one(route way) {
  queue q;
  const int zero = 0;
  buffer<int> data(&zero, 1);
  T from{}, to{};
  q.submit([&](handler& cgh) {
    if (way == route::memory_to_memory) cgh.copy(&from, &to, 1);
    if (way == route::from_accessor) cgh.copy(accessor(data, cgh), &to);
    if (way == route::to_accessor) cgh.copy(&from, accessor(data, cgh));
  });
  q.wait();
}

/// Reads an element that had a value before an accessor in this mode left it alone.
template <access_mode Mode>
bool is_kept_by(const property_list& properties = {}) {
  int one = 1;
  buffer<int> data(&one, 1);
  data.set_write_back(false);
  queue q;
  q.submit([&](handler& cgh) {
    [[maybe_unused]] const accessor<int, 1, Mode, target::host_task> unused(data, cgh, properties);
    cgh.host_task([] {});
  });
  bool is_kept = false; // The branch needs the value, where a mere copy would not.
  if (host_accessor(data, read_only)[0] == 1) is_kept = true;
  return is_kept;
}

enum class stray { none, placeholder, local, bound };

/// Subscripts an accessor in host code, outside any command.
void subscript_outside(stray which) {
  queue q;
  buffer<int> data(1);
  q.submit([&](handler& cgh) { cgh.fill(accessor(data, cgh), 0); });
  static_cast<void>(host_accessor(data)[0]);
  if (which == stray::placeholder) static_cast<void>(accessor(data)[0]);
  q.submit([&](handler& cgh) {
    if (which == stray::local) static_cast<void>(local_accessor<int>(1, cgh)[0]);
    if (which == stray::bound) accessor(data, cgh)[0] = 1;
  });
}

struct limit {
  std::string clause;
  void (*allowed)();
  void (*forbidden)();
};

#define LIMIT(clause, allowed, forbidden)                                                          \
  {clause, [] { static_cast<void>(allowed); }, [] { static_cast<void>(forbidden); }}

const std::vector<limit>& limits() {
  constexpr float largest = std::numeric_limits<float>::max();
  constexpr float over_one = 0x1.000002p0F;
  constexpr int bit23 = 1 << 23;
  static const std::vector<limit> all{
      LIMIT("vec-index-in-bounds", subscript(container::vec, 0), subscript(container::vec, -1)),
      LIMIT("vec-index-in-bounds", subscript(container::vec, 2), subscript(container::vec, 3)),
      LIMIT("vec-index-in-bounds", subscript(container::const_vec, 0),
            subscript(container::const_vec, -1)),
      LIMIT("vec-index-in-bounds", subscript(container::const_vec, 2),
            subscript(container::const_vec, 3)),
      LIMIT("vec-index-in-bounds", subscript(container::swizzle, 0),
            subscript(container::swizzle, -1)),
      LIMIT("vec-index-in-bounds", subscript(container::swizzle, 2),
            subscript(container::swizzle, 3)),
      LIMIT("marray-index-in-bounds", subscript(container::marray, 2),
            subscript(container::marray, 3)),
      LIMIT("marray-index-in-bounds", subscript(container::const_marray, 2),
            subscript(container::const_marray, 3)),
      LIMIT("vec-load-store-alignment", int2().load(0, bytes_into_ints(4)),
            int2().load(0, bytes_into_ints(2))),
      LIMIT("vec-load-store-alignment", int2().store(0, bytes_into_ints(4)),
            int2().store(0, bytes_into_ints(2))),
      LIMIT("vec-as-padding", int3().as<float3>(), int3().as<long2>()),
      LIMIT("vec-as-padding", int3().as<uchar16>(), int3().as<char16>()),
      LIMIT("vec-as-padding", int4().as<float4>(), int3().as<float4>()),

      LIMIT("common-min-max-finite", sycl::max(-largest, 0.0F), sycl::max(-infinity, 0.0F)),
      LIMIT("common-min-max-finite", sycl::min(0.0F, largest), sycl::min(0.0F, not_a_number)),
      LIMIT("common-min-max-finite", sycl::max(INT_MIN, INT_MAX),
            sycl::max(float2{0, infinity}, 0)),
      LIMIT("common-clamp-bounds", sycl::clamp(0.0F, 1.0F, 1.0F),
            sycl::clamp(0.0F, over_one, 1.0F)),
      LIMIT("common-clamp-bounds", sycl::clamp(not_a_number, 0.0F, 1.0F),
            sycl::clamp(0.0F, not_a_number, 1.0F)),
      LIMIT("common-mix-weight", sycl::mix(1.0F, 2.0F, 0.0F), sycl::mix(1.0F, 2.0F, -0x1p-20F)),
      LIMIT("common-mix-weight", sycl::mix(1.0F, 2.0F, 1.0F), sycl::mix(1.0F, 2.0F, over_one)),
      LIMIT("common-smoothstep-edges", sycl::smoothstep(1.0F, over_one, 0.0F),
            sycl::smoothstep(1.0F, 1.0F, 0.0F)),
      LIMIT("common-smoothstep-edges", sycl::smoothstep(0.0F, 1.0F, infinity),
            sycl::smoothstep(0.0F, 1.0F, not_a_number)),

      LIMIT("integer-abs-overflow", sycl::abs(INT_MIN + 1), sycl::abs(INT_MIN)),
      LIMIT("integer-abs-overflow", sycl::abs(0U), sycl::abs(char2{0, -128})),
      LIMIT("integer-abs-overflow", sycl::abs_diff(-1, INT_MAX - 1), sycl::abs_diff(-1, INT_MAX)),
      LIMIT("integer-clamp-bounds", sycl::clamp(0, 1, 1), sycl::clamp(0, 2, 1)),
      LIMIT("integer-24-bit-range", sycl::mul24(1, bit23 - 1), sycl::mul24(1, bit23)),
      LIMIT("integer-24-bit-range", sycl::mad24(-bit23, 1, INT_MAX), sycl::mad24(-bit23 - 1, 1, 0)),
      LIMIT("integer-24-bit-range", sycl::mul24(0xffffffU, 1U), sycl::mul24(0x1000000U, 1U)),

      LIMIT("math-powr-negative", sycl::powr(0.0F, 2.0F), sycl::powr(-0x1p-20F, 2.0F)),
      LIMIT("math-powr-negative", native::powr(0.0F, 2.0F), native::powr(-1.0F, 2.0F)),
      LIMIT("math-powr-negative", half_precision::powr(0.0F, 2.0F),
            half_precision::powr(not_a_number, 2.0F)),
      LIMIT("half-precision-angle-range", half_precision::sin(65536.0F),
            half_precision::sin(65536 * over_one)),
      LIMIT("half-precision-angle-range", half_precision::cos(-65536.0F),
            half_precision::cos(-65536 * over_one)),
      LIMIT("half-precision-angle-range", half_precision::tan(65536.0F),
            half_precision::tan(65536 * over_one)),

      LIMIT("memory-operation-copyable", copy_one<int>(route::memory_to_memory),
            copy_one<counted>(route::memory_to_memory)),
      LIMIT("memory-operation-copyable", copy_one<int>(route::from_accessor),
            copy_one<counted>(route::from_accessor)),
      LIMIT("memory-operation-copyable", copy_one<int>(route::to_accessor),
            copy_one<counted>(route::to_accessor)),
      LIMIT("accessor-no-init-unwritten", is_kept_by<access_mode::write>(),
            is_kept_by<access_mode::write>(no_init)),
      LIMIT("accessor-no-init-unwritten", is_kept_by<access_mode::write>(),
            is_kept_by<access_mode::discard_write>()),
      LIMIT("accessor-no-init-unwritten", is_kept_by<access_mode::read_write>(),
            is_kept_by<access_mode::discard_read_write>()),
      LIMIT("accessor-outside-command", subscript_outside(stray::none),
            subscript_outside(stray::placeholder)),
      LIMIT("accessor-outside-command", subscript_outside(stray::none),
            subscript_outside(stray::local)),
      LIMIT("accessor-outside-command", subscript_outside(stray::none),
            subscript_outside(stray::bound)),
  };
  return all;
}

void check_limits(const std::string& clause) {
  if (!support::is_checked) SKIP("only the checking mode reports a breach");
  int rows = 0;
  for (std::size_t row = 0; row < limits().size(); ++row) {
    if (limits()[row].clause != clause) continue;
    ++rows;
    const support::child_result child =
        support::run_child("child: a limit is reached and passed", {"ROW=" + std::to_string(row)});
    CAPTURE(row, child.output);
    CHECK_FALSE(child.succeeded());
    CHECK(child.output.find("the limit is allowed") != std::string::npos);
    CHECK(child.output.find(clause) != std::string::npos);
  }
  CHECK(rows != 0);
}

} // namespace

TEST_CASE("child: a limit is reached and passed", "[.]") {
  const char* const row = std::getenv("ROW");
  const limit& chosen = limits().at(std::stoul(row != nullptr ? row : ""));
  chosen.allowed();
  std::cerr << "the limit is allowed\n";
  chosen.forbidden();
  SUCCEED();
}

TEST_CASE("an index of a vec is from 0 to its last element", "[clause:vec-index-in-bounds]") {
  check_limits("vec-index-in-bounds");
  // The rule is for kernels, so host code that takes the address of the end is not reported.
  int3 v{};
  CHECK(&v[3] == &v[0] + 3);
  CHECK(&std::as_const(v)[3] == &v[0] + 3);
}

TEST_CASE("an index of an marray is less than its size", "[clause:marray-index-in-bounds]") {
  check_limits("marray-index-in-bounds");
  // The rule is for kernels, so host code that takes the address of the end is not reported.
  mint3 m{};
  CHECK(&m[3] == m.end());
  CHECK(&std::as_const(m)[3] == m.end());
}

TEST_CASE("load and store need the alignment of one element", "[clause:vec-load-store-alignment]") {
  check_limits("vec-load-store-alignment");
}

TEST_CASE("only bytes may receive the padding of a vec", "[clause:vec-as-padding]") {
  check_limits("vec-as-padding");
}

TEST_CASE("min and max take finite values", "[clause:common-min-max-finite]") {
  check_limits("common-min-max-finite");
}

TEST_CASE("the bounds of a floating-point clamp may be equal", "[clause:common-clamp-bounds]") {
  check_limits("common-clamp-bounds");
}

TEST_CASE("the weight of mix is from 0 to 1", "[clause:common-mix-weight]") {
  check_limits("common-mix-weight");
}

TEST_CASE("the edges of smoothstep differ, and no argument is a NaN",
          "[clause:common-smoothstep-edges]") {
  check_limits("common-smoothstep-edges");
}

TEST_CASE("a magnitude fits in its type", "[clause:integer-abs-overflow]") {
  check_limits("integer-abs-overflow");
}

TEST_CASE("the bounds of an integer clamp may be equal", "[clause:integer-clamp-bounds]") {
  check_limits("integer-clamp-bounds");
}

TEST_CASE("each factor of mul24 and mad24 fits in 24 bits", "[clause:integer-24-bit-range]") {
  check_limits("integer-24-bit-range");
}

TEST_CASE("the base of powr is at least zero", "[clause:math-powr-negative]") {
  check_limits("math-powr-negative");
}

TEST_CASE("an angle of half precision is at most 65536 either way",
          "[clause:half-precision-angle-range]") {
  check_limits("half-precision-angle-range");
}

TEST_CASE("each form of copy needs a device copyable type", "[clause:memory-operation-copyable]") {
  check_limits("memory-operation-copyable");
}

TEST_CASE("the discard modes give up old values, as no_init does",
          "[clause:accessor-discard-modes][clause:accessor-no-init-unwritten]") {
  check_limits("accessor-no-init-unwritten");
}

TEST_CASE("only a host accessor is subscripted outside a command",
          "[clause:accessor-outside-command]") {
  check_limits("accessor-outside-command");
}
