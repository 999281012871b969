#pragma once

// Lets one piece of code state many expected values, in host code and in a kernel. The code only
// records what it computed; the assertions are made on the host.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace support {

template <typename T>
concept floating = std::is_floating_point_v<T> || std::is_same_v<T, sycl::half>;

/// The bits of a scalar.
template <typename T>
std::uint64_t bits_of(T value) {
  if constexpr (floating<T>) {
    using narrow = std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint32_t>;
    return sycl::bit_cast<std::conditional_t<sizeof(T) == 8, std::uint64_t, narrow>>(value);
  } else {
    return static_cast<std::uint64_t>(value);
  }
}

/// One computed scalar, with the value that it should have.
struct observation {
  std::uint64_t actual;
  std::uint64_t expected;
  int floating_bytes; ///< 0 for an integer.
  int ulp;            ///< How many representable values the two may be apart.
  int line;
  int index;

  double as_number(std::uint64_t bits) const {
    if (floating_bytes == 2) return sycl::bit_cast<sycl::half>(static_cast<std::uint16_t>(bits));
    if (floating_bytes == 4) return sycl::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (floating_bytes == 8) return sycl::bit_cast<double>(bits);
    return static_cast<double>(static_cast<std::int64_t>(bits));
  }

  /// Any NaN matches any other, but the two zeros differ.
  bool holds() const {
    if (std::isnan(as_number(expected))) return std::isnan(as_number(actual));
    const std::uint64_t apart = actual > expected ? actual - expected : expected - actual;
    return apart <= static_cast<std::uint64_t>(ulp);
  }
};

/// Records computed values. A non-scalar is compared with a braced list of its elements.
class observer {
public:
  static constexpr int capacity = 512;

  explicit observer(observation* records) : records_(records) {}

  template <typename T>
    requires(!requires { typename T::value_type; })
  void expect(T actual, std::type_identity_t<T> expected, int ulp = 0,
              int line = __builtin_LINE()) {
    record(actual, expected, ulp, line, 0);
  }

  template <typename X, int N = X::size()>
  void expect(const X& actual, const std::type_identity_t<typename X::value_type[N]>& expected,
              int ulp = 0, int line = __builtin_LINE()) {
    for (int index = 0; index < N; ++index)
      record(actual[index], expected[index], ulp, line, index);
  }

private:
  template <typename T>
  void record(T actual, T expected, int ulp, int line, int index) {
    if (count_ == capacity) return;
    records_[count_++] = {
        bits_of(actual), bits_of(expected), floating<T> ? int{sizeof(T)} : 0, ulp, line, index};
  }

  observation* records_;
  int count_ = 0;
};

inline void check_observations(const char* place, const std::vector<observation>& records) {
  INFO(place);
  REQUIRE(records.front().line != 0);
  REQUIRE(records.back().line == 0); // Nothing was dropped for want of room.
  for (const observation& seen : records) {
    if (seen.line == 0) break;
    INFO("line " << seen.line << ", element " << seen.index << ": " << seen.as_number(seen.actual)
                 << " should be " << seen.as_number(seen.expected));
    CHECK(seen.holds());
  }
}

/// Calls `code(observer&)` in host code and in a kernel, and checks what each run recorded.
template <typename Code>
void check_on_host_and_device(Code code) {
  std::vector<observation> on_host(observer::capacity);
  observer host_observer(on_host.data());
  code(host_observer);
  check_observations("in host code", on_host);

  sycl::queue queue;
  device_array<observation> in_kernel(queue, observer::capacity);
  queue.single_task([code, records = in_kernel.data()] {
    observer kernel_observer(records);
    code(kernel_observer);
  });
  check_observations("in a kernel", in_kernel.read());
}

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

} // namespace support

/// Checks the type of an expression, which is not evaluated.
#define CHECK_TYPE(Type, ...) STATIC_CHECK(std::is_same_v<decltype(__VA_ARGS__), Type>)

/// Whether an expression in `a` and `b`, which are lvalues of the given types, is well-formed.
#define WELL_FORMED(A, B, ...)                                                                     \
  []<typename First, typename Second>() {                                                          \
    return requires(First& a, Second& b) {                                                         \
      (void)a;                                                                                     \
      (void)b;                                                                                     \
      __VA_ARGS__;                                                                                 \
    };                                                                                             \
  }.template operator()<A, B>()
