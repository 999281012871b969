#pragma once

#include <sycl/detail/abi/check.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace sycl::detail {

/// Builds the objects that only the implementation may construct, such as `item` and `group`.
struct index_factory {
  template <class T, class... Arguments>
  static constexpr T make(const Arguments&... arguments) noexcept {
    return T{arguments...};
  }
};

/// The components and the element-wise operators of `range` and `id`.
/// @clause{index-operators} @clause{index-scalar-operand} @clause{index-comparison}
/// @clause{index-compound-assignment}
template <class Derived, int Dimensions>
class index_array {
  // @clause{index-dimensions-member}
  static_assert(Dimensions >= 1 && Dimensions <= 3, "an index space has 1, 2 or 3 dimensions");

public:
  // @clause{index-dimensions-member}
  static constexpr int dimensions = Dimensions;

  // @clause{index-noexcept} @clause{index-construction}
  constexpr std::size_t get(int dimension) const noexcept { return (*this)[dimension]; }
  constexpr std::size_t& operator[](int dimension) noexcept {
    REFSYCL_EXPECT(dimension >= 0 && dimension < Dimensions, clause{"index-dimension-in-bounds"},
                   "an index class has no such dimension");
    return values_[dimension];
  }
  constexpr std::size_t operator[](int dimension) const noexcept {
    REFSYCL_EXPECT(dimension >= 0 && dimension < Dimensions, clause{"index-dimension-in-bounds"},
                   "an index class has no such dimension");
    return values_[dimension];
  }

  // @clause{by-value-equality}
  friend constexpr bool operator==(const Derived& lhs, const Derived& rhs) noexcept {
    return lhs[0] == rhs[0] && lhs[middle] == rhs[middle] && lhs[last] == rhs[last];
  }
  friend constexpr bool operator!=(const Derived& lhs, const Derived& rhs) noexcept {
    return !(lhs == rhs);
  }

// @clause{index-operators} @clause{index-scalar-operand} @clause{index-comparison}
// @clause{index-noexcept}
#define REFSYCL_INDEX_OPERATOR(op)                                                                 \
  friend constexpr Derived operator op(const Derived& lhs, const Derived& rhs) noexcept {          \
    return of(lhs[0] op rhs[0], lhs[middle] op rhs[middle], lhs[last] op rhs[last]);               \
  }                                                                                                \
  template <std::integral T>                                                                       \
  friend constexpr Derived operator op(const Derived& lhs, const T& rhs) noexcept {                \
    return lhs op filled(static_cast<std::size_t>(rhs));                                           \
  }                                                                                                \
  template <std::integral T>                                                                       \
  friend constexpr Derived operator op(const T& lhs, const Derived& rhs) noexcept {                \
    return filled(static_cast<std::size_t>(lhs)) op rhs;                                           \
  }
// @clause{index-compound-assignment}
#define REFSYCL_INDEX_ARITHMETIC(op)                                                               \
  REFSYCL_INDEX_OPERATOR(op)                                                                       \
  friend constexpr Derived& operator op## = (Derived & lhs, const Derived& rhs) noexcept {         \
    return lhs = lhs op rhs;                                                                       \
  }                                                                                                \
  template <std::integral T>                                                                       \
  friend constexpr Derived& operator op## = (Derived & lhs, const T& rhs) noexcept {               \
    return lhs = lhs op rhs;                                                                       \
  }
  REFSYCL_INDEX_ARITHMETIC(+)
  REFSYCL_INDEX_ARITHMETIC(-)
  REFSYCL_INDEX_ARITHMETIC(*)
  REFSYCL_INDEX_ARITHMETIC(/)
  REFSYCL_INDEX_ARITHMETIC(%)
  REFSYCL_INDEX_ARITHMETIC(<<)
  REFSYCL_INDEX_ARITHMETIC(>>)
  REFSYCL_INDEX_ARITHMETIC(&)
  REFSYCL_INDEX_ARITHMETIC(|)
  REFSYCL_INDEX_ARITHMETIC(^)
  REFSYCL_INDEX_OPERATOR(&&)
  REFSYCL_INDEX_OPERATOR(||)
  REFSYCL_INDEX_OPERATOR(<)
  REFSYCL_INDEX_OPERATOR(>)
  REFSYCL_INDEX_OPERATOR(<=)
  REFSYCL_INDEX_OPERATOR(>=)
#undef REFSYCL_INDEX_ARITHMETIC
#undef REFSYCL_INDEX_OPERATOR

  /// The one operator whose result would change if a negative operand were converted first.
  /// @clause{index-scalar-operand}
  template <std::signed_integral T>
  friend constexpr Derived operator>>(const T& lhs, const Derived& rhs) noexcept {
    const std::size_t sign = lhs < 0 ? ~std::size_t{0} : 0;
    return ((static_cast<std::size_t>(lhs) ^ sign) >> rhs) ^ sign;
  }

  friend constexpr Derived operator+(const Derived& value) noexcept { return value; }
  friend constexpr Derived operator-(const Derived& value) noexcept { return Derived{} - value; }
  // @clause{index-compound-assignment}
  friend constexpr Derived& operator++(Derived& value) noexcept { return value += 1; }
  friend constexpr Derived& operator--(Derived& value) noexcept { return value -= 1; }
  friend constexpr Derived operator++(Derived& value, int) noexcept { return ++value - 1; }
  friend constexpr Derived operator--(Derived& value, int) noexcept { return --value + 1; }

protected:
  // Components are spelled out: a loop that is not unrolled would keep an index in memory. With
  // fewer than three dimensions, some of these name the same one.
  static constexpr int middle = Dimensions / 2, last = Dimensions - 1;

  static constexpr Derived of(std::size_t at_0, std::size_t at_middle,
                              std::size_t at_last) noexcept {
    if constexpr (Dimensions == 1)
      return {at_0};
    else if constexpr (Dimensions == 2)
      return {at_0, at_last};
    else
      return {at_0, at_middle, at_last};
  }

  template <std::same_as<std::size_t>... Values>
  constexpr explicit index_array(Values... values) noexcept : values_{values...} {}

private:
  static constexpr Derived filled(std::size_t value) noexcept { return of(value, value, value); }

  // @clause{by-value-copy}
  std::size_t values_[Dimensions];
};

} // namespace sycl::detail
