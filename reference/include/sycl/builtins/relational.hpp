#pragma once

/// @file
/// The relational functions.

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/portable_math.hpp>

#include <limits>
#include <type_traits>

namespace sycl {
namespace detail {
namespace relational {

using portable_math::is_finite;
using portable_math::is_nan;

// @clause{relational-classification}
template <typename T>
bool is_normal(T x) {
  return is_finite(x) && portable_math::magnitude(x) >= std::numeric_limits<T>::min();
}

/// The most significant bit, or the value of a `bool`.
template <typename T>
bool top_bit(T x) {
  if constexpr (std::is_same_v<T, bool>) {
    return x;
  } else {
    return (to_bits(x) & sign_bit<T>) != 0;
  }
}

/// How many elements have their top bit set.
/// @clause{relational-any-all} @clause{relational-any-all-deprecated}
template <typename X>
int count_set(const X& x) {
  int count = 0;
  for (int at = 0; at < generic<X>::elements; ++at) count += top_bit(element_of(x, at));
  return count;
}

/// @clause{relational-bitselect}
template <typename T>
T bitselect(T a, T b, T c) {
  return from_bits<T>((to_bits(a) & ~to_bits(c)) | (to_bits(b) & to_bits(c)));
}

} // namespace relational

/// What `any` and `all` take: signed integers, or an `marray` of `bool`.
/// @clause{relational-any-all-char} @clause{relational-any-all-deprecated}
template <typename X>
concept truth_values = (generic_integer<X> && std::is_signed_v<scalar_t<X>>) ||
                       (non_scalar<X> && !generic<X>::is_vec && std::is_same_v<scalar_t<X>, bool>);

template <typename X>
using verdict_t = std::conditional_t<generic<X>::is_vec, int, bool>;

/// What chooses between the elements of two `X`.
/// @clause{relational-select}
template <typename Condition, typename X>
concept selector_of =
    evaluates_to<Condition, mask_t<X>> ||
    (generic<X>::is_vec && shaped_like<Condition, X, scalar_t<Condition>> &&
     generic_integer<scalar_t<Condition>> && sizeof(scalar_t<Condition>) == sizeof(scalar_t<X>));

} // namespace detail

// @clause{relational-masks}
#define REFSYCL_TEST_ELEMENTS(...)                                                                 \
  REFSYCL_EACH_ELEMENT(detail::mask_t<X>,                                                          \
                       static_cast<detail::element_t<detail::mask_t<X>>>(__VA_ARGS__ ? -1 : 0))

// @clause{relational-classification} @clause{relational-types}
#define REFSYCL_CLASSIFY(name, test)                                                               \
  inline bool name(float x) noexcept { return test; }                                              \
  inline bool name(double x) noexcept { return test; }                                             \
  inline bool name(half x) noexcept { return test; }                                               \
  template <detail::floating_elements X>                                                           \
  detail::mask_t<X> name(X x) {                                                                    \
    REFSYCL_TEST_ELEMENTS(sycl::name(x[at]));                                                      \
  }

// @clause{relational-comparisons} @clause{relational-types}
#define REFSYCL_COMPARE(name, test)                                                                \
  inline bool name(float x, float y) noexcept { return test; }                                     \
  inline bool name(double x, double y) noexcept { return test; }                                   \
  inline bool name(half x, half y) noexcept {                                                      \
    return name(static_cast<float>(x), static_cast<float>(y));                                     \
  }                                                                                                \
  template <detail::floating_elements X, detail::shaped_like<X> Y>                                 \
  detail::mask_t<X> name(X x, Y y) {                                                               \
    REFSYCL_TEST_ELEMENTS(sycl::name(x[at], y[at]));                                               \
  }

REFSYCL_CLASSIFY(isfinite, detail::relational::is_finite(x))
REFSYCL_CLASSIFY(isnan, detail::relational::is_nan(x))
REFSYCL_CLASSIFY(isinf, !isfinite(x) && !isnan(x))
REFSYCL_CLASSIFY(isnormal, detail::relational::is_normal(x))
REFSYCL_CLASSIFY(signbit, detail::relational::top_bit(x))

REFSYCL_COMPARE(isequal, x == y)
REFSYCL_COMPARE(isnotequal, x != y)
REFSYCL_COMPARE(isgreater, x > y)
REFSYCL_COMPARE(isgreaterequal, x >= y)
REFSYCL_COMPARE(isless, x < y)
REFSYCL_COMPARE(islessequal, x <= y)
REFSYCL_COMPARE(islessgreater, __builtin_islessgreater(x, y))
REFSYCL_COMPARE(isordered, !__builtin_isunordered(x, y))
REFSYCL_COMPARE(isunordered, __builtin_isunordered(x, y))

#undef REFSYCL_COMPARE
#undef REFSYCL_CLASSIFY
#undef REFSYCL_TEST_ELEMENTS

REFSYCL_ELEMENTWISE_3(bitselect, generic_number, detail::relational)

/// Whether some element is true, or has its most significant bit set. @clause{relational-any-all}
template <detail::truth_values X>
detail::verdict_t<X> any(X x) {
  return detail::relational::count_set(x) > 0;
}

/// Whether every element is true, or has its most significant bit set. @clause{relational-any-all}
template <detail::truth_values X>
detail::verdict_t<X> all(X x) {
  return detail::relational::count_set(x) == detail::generic<X>::elements;
}

/// `b` if `c` is true, else `a`. @clause{relational-select}
template <detail::generic_number Scalar>
  requires(!detail::non_scalar<Scalar>)
Scalar select(Scalar a, Scalar b, bool c) {
  return c ? b : a;
}

/// In each element, `b` if `c` is true or has its most significant bit set, else `a`.
/// @clause{relational-select}
template <detail::number_elements X, detail::shaped_like<X> Y, detail::selector_of<X> Condition>
detail::result_t<X> select(X a, Y b, Condition c) {
  REFSYCL_EACH_ELEMENT(detail::result_t<X>, detail::relational::top_bit(c[at]) ? b[at] : a[at]);
}

} // namespace sycl
