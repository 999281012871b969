#pragma once

// The geometric functions.

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/math.hpp>

#include <limits>
#include <type_traits>

namespace sycl {
namespace detail {

/// @clause{geometric-types} @clause{geometric-result-types}
template <typename X>
concept geometric = generic_floating<X> &&
                    (!non_scalar<X> || (generic<X>::elements >= 2 && generic<X>::elements <= 4));

template <typename X>
concept float_geometric = geometric<X> && std::is_same_v<scalar_t<X>, float>;

template <typename X>
concept spatial = geometric<X> && generic<X>::elements >= 3;

namespace geometry {

/// The form in which all the functions compute.
template <typename X>
using point_t = marray<widened_t<scalar_t<X>>, generic<X>::elements>;

template <typename X>
point_t<X> to_point(const X& x) {
  REFSYCL_EACH_ELEMENT(point_t<X>, REFSYCL_ELEMENT(x));
}

template <typename X>
result_t<X> from_point(const point_t<X>& point) {
  REFSYCL_EACH_ELEMENT(result_t<X>, point[at]);
}

// @clause{geometric-dot}
template <typename T, std::size_t N>
T dot(const marray<T, N>& p, const marray<T, N>& q) {
  T sum = p[0] * q[0];
  for (std::size_t at = 1; at < N; ++at) sum += p[at] * q[at];
  return sum;
}

/// A power of two by which to multiply a point so that the sum of its squares neither overflows
/// nor loses digits to underflow.
/// @clause{geometric-range}
template <typename T>
T safe_scale(T sum_of_squares) {
  using limits = std::numeric_limits<T>;
  constexpr auto large = static_cast<T>(std::is_same_v<T, float> ? 0x1p100 : 0x1p600);
  // Just enough for four squares to fit, since more would flush the small coordinates.
  constexpr auto small = static_cast<T>(std::is_same_v<T, float> ? 0x1p-66 : 0x1p-514);
  if (sum_of_squares < limits::min() / limits::epsilon()) return large;
  return sum_of_squares > limits::max() ? small : 1;
}

// @clause{geometric-length} @clause{geometric-range}
template <typename T, std::size_t N>
T length(const marray<T, N>& p) {
  const T sum_of_squares = geometry::dot(p, p);
  const T scale = safe_scale(sum_of_squares);
  if (scale == 1) return sycl::sqrt(sum_of_squares);
  return sycl::sqrt(geometry::dot(p * scale, p * scale)) / scale;
}

/// Divides by the length, unless its square is zero. @clause{geometric-fast-tiny}
/// @clause{geometric-normalize}
template <typename T, std::size_t N>
marray<T, N> to_unit_length(const marray<T, N>& p) {
  const T sum_of_squares = geometry::dot(p, p);
  if (sum_of_squares == 0) return p;
  const bool has_lost_digits = sum_of_squares < std::numeric_limits<T>::min();
  if (!has_lost_digits) return p / sycl::sqrt(sum_of_squares);
  const marray<T, N> scaled = p * safe_scale(sum_of_squares);
  return scaled / sycl::sqrt(geometry::dot(scaled, scaled));
}

// @clause{geometric-normalize} @clause{geometric-normalize-special}
template <typename T, std::size_t N>
marray<T, N> normalize(marray<T, N> p) {
  p *= safe_scale(geometry::dot(p, p));
  if (geometry::dot(p, p) > std::numeric_limits<T>::max()) {
    // Only the infinite coordinates tell the direction.
    for (T& x : p) x = sycl::copysign(portable_math::is_finite(x) ? T(0) : T(1), x);
  }
  return to_unit_length(p);
}

} // namespace geometry
} // namespace detail

/// The cross product of the first three coordinates; a fourth is zero. @clause{geometric-cross}
template <detail::spatial X, detail::shaped_like<X> Y>
detail::result_t<X> cross(X p0, Y p1) {
  const auto p = detail::geometry::to_point(p0);
  const auto q = detail::geometry::to_point(p1);
  detail::result_t<X> product{};
  product[0] = p[1] * q[2] - p[2] * q[1];
  product[1] = p[2] * q[0] - p[0] * q[2];
  product[2] = p[0] * q[1] - p[1] * q[0];
  return product;
}

/// The dot product. @clause{geometric-dot}
/// @clause{geometric-result-types}
template <detail::geometric X, detail::shaped_like<X> Y>
detail::scalar_t<X> dot(X p0, Y p1) {
  return detail::geometry::dot(detail::geometry::to_point(p0), detail::geometry::to_point(p1));
}

/// The Euclidean length. @clause{geometric-length} @clause{geometric-range}
template <detail::geometric X>
detail::scalar_t<X> length(X p) {
  return detail::geometry::length(detail::geometry::to_point(p));
}

/// The length of `p0 - p1`. @clause{geometric-length}
template <detail::geometric X, detail::shaped_like<X> Y>
detail::scalar_t<X> distance(X p0, Y p1) {
  return detail::geometry::length(detail::geometry::to_point(p0) - detail::geometry::to_point(p1));
}

/// The vector of length 1 in the direction of `p`.
/// @clause{geometric-normalize} @clause{geometric-normalize-special}
template <detail::geometric X>
detail::result_t<X> normalize(X p) {
  return detail::geometry::from_point<X>(
      detail::geometry::normalize(detail::geometry::to_point(p)));
}

/// `length`, with no care for overflow and underflow. @clause{geometric-fast}
template <detail::float_geometric X>
float fast_length(X p) {
  const auto point = detail::geometry::to_point(p);
  return sycl::sqrt(detail::geometry::dot(point, point));
}

/// `distance`, with no care for overflow and underflow. @clause{geometric-fast}
template <detail::float_geometric X, detail::shaped_like<X> Y>
float fast_distance(X p0, Y p1) {
  return sycl::fast_length(p0 - p1);
}

/// `normalize`, with no care for overflow and underflow. @clause{geometric-fast}
template <detail::float_geometric X>
detail::result_t<X> fast_normalize(X p) {
  return detail::geometry::from_point<X>(
      detail::geometry::to_unit_length(detail::geometry::to_point(p)));
}

} // namespace sycl
