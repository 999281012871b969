#pragma once

#include <sycl/detail/launch/index_array.hpp>
#include <sycl/range.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace sycl {

// @clause{dimensions-default}
template <int Dimensions = 1, bool WithOffset = true>
class item;

namespace detail {
/// A number for which `id` has no element-wise operator.
template <class T>
concept non_integral_number =
    std::floating_point<T> || (std::is_enum_v<T> && std::is_convertible_v<T, std::size_t>);
} // namespace detail

/// A point in an index space of one, two or three dimensions.
/// @clause{index-construction} @clause{id-conversions} @clause{id-as-number}
/// @clause{id-is-point} @clause{id-mixed-arithmetic}
template <int Dimensions = 1>
class id : public detail::index_array<id<Dimensions>, Dimensions> {
  using base = detail::index_array<id, Dimensions>;

public:
  /// Zero in each dimension.
  constexpr id() noexcept : base() {}
  constexpr id(std::size_t dim0) noexcept
    requires(Dimensions == 1)
      : base(dim0) {}
  constexpr id(std::size_t dim0, std::size_t dim1) noexcept
    requires(Dimensions == 2)
      : base(dim0, dim1) {}
  // @clause{index-construction}
  constexpr id(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
    requires(Dimensions == 3)
      : base(dim0, dim1, dim2) {}

  // @clause{id-conversions}
  constexpr id(const range<Dimensions>& extent) noexcept
      : id(base::of(extent[0], extent[base::middle], extent[base::last])) {}
  // @clause{id-conversions}
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset>& work_item) noexcept : id(work_item.get_id()) {}

  // @clause{id-as-number}
  constexpr operator std::size_t() const noexcept
    requires(Dimensions == 1)
  {
    return (*this)[0];
  }

  // An id<1> converts both to and from a number, which would make each of these ambiguous.
  // @clause{id-mixed-arithmetic}
  template <class T>
  friend constexpr bool operator==(const id& lhs, const T& rhs) noexcept
    requires(Dimensions == 1 && (std::integral<T> || detail::non_integral_number<T>))
  {
    using common = decltype(std::size_t{} + rhs);
    return static_cast<common>(lhs[0]) == static_cast<common>(rhs);
  }
// @clause{id-mixed-arithmetic}
#define REFSYCL_ID_AS_NUMBER(op)                                                                   \
  template <detail::non_integral_number T>                                                         \
  friend constexpr auto operator op(const id& lhs, const T& rhs) noexcept                          \
    requires(Dimensions == 1)                                                                      \
  {                                                                                                \
    using common = decltype(std::size_t{} + rhs);                                                  \
    return static_cast<common>(lhs[0]) op static_cast<common>(rhs);                                \
  }                                                                                                \
  template <detail::non_integral_number T>                                                         \
  friend constexpr auto operator op(const T& lhs, const id& rhs) noexcept                          \
    requires(Dimensions == 1)                                                                      \
  {                                                                                                \
    using common = decltype(std::size_t{} + lhs);                                                  \
    return static_cast<common>(lhs) op static_cast<common>(rhs[0]);                                \
  }
  REFSYCL_ID_AS_NUMBER(+)
  REFSYCL_ID_AS_NUMBER(-)
  REFSYCL_ID_AS_NUMBER(*)
  REFSYCL_ID_AS_NUMBER(/)
  REFSYCL_ID_AS_NUMBER(%)
  REFSYCL_ID_AS_NUMBER(<)
  REFSYCL_ID_AS_NUMBER(>)
  REFSYCL_ID_AS_NUMBER(<=)
  REFSYCL_ID_AS_NUMBER(>=)
#undef REFSYCL_ID_AS_NUMBER
};

// @clause{index-deduction}
id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
// @clause{index-deduction}
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The position of `point` in the row-major order of `extent`. @clause{index-linear-order}
/// @clause{model-linear-position}
template <int Dimensions>
constexpr std::size_t linear_index(const id<Dimensions>& point,
                                   const range<Dimensions>& extent) noexcept {
  std::size_t index = point[0];
  if constexpr (Dimensions > 1) index = index * extent[1] + point[1];
  if constexpr (Dimensions > 2) index = index * extent[2] + point[2];
  return index;
}

/// The inverse of `linear_index`.
template <int Dimensions>
constexpr id<Dimensions> point_at(std::size_t index, const range<Dimensions>& extent) noexcept {
  if constexpr (Dimensions == 1)
    return {index};
  else if constexpr (Dimensions == 2)
    return {index / extent[1], index % extent[1]};
  else
    return {index / extent[2] / extent[1], index / extent[2] % extent[1], index % extent[2]};
}

} // namespace detail
} // namespace sycl
