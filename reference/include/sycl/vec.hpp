#pragma once

#include <sycl/detail/abi/portability.hpp>
#include <sycl/detail/vector/swizzle_view.hpp>
#include <sycl/detail/vector/vector_interface.hpp>
#include <sycl/half.hpp>
#include <sycl/rounding_mode.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

/// Names for the indexes of a swizzle. @clause{swizzle-elem}
struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {

// @clause{vec-template-arguments} @clause{vec-other-elements} @clause{bfloat16-vectors}
template <typename T>
concept vec_element = std::is_same_v<T, std::remove_cv_t<T>> &&
                      (std::is_integral_v<T> || fractional<T> || std::is_same_v<T, std::byte>);

constexpr std::size_t vec_alignment(std::size_t bytes) { return bytes < 64 ? bytes : 64; }

} // namespace detail

/// A short vector with the layout of an OpenCL vector type.
/// @clause{vec-template-arguments} @clause{vec-layout} @clause{vec-arithmetic}
/// @clause{vec-comparison} @clause{vec-logical} @clause{vec-operator-availability}
/// @clause{vec-other-elements} @clause{vec-default-and-copy} @clause{vec-logical-true}
template <typename DataT, int NumElements>
class vec : public detail::vector_interface<vec<DataT, NumElements>, DataT, NumElements,
                                            vec<DataT, NumElements>&> {
  // @clause{vec-template-arguments}
  static_assert(detail::is_vec_size(NumElements), "a vec has 1, 2, 3, 4, 8 or 16 elements");
  static_assert(detail::vec_element<DataT>,
                "the element type of a vec is an integer type, half, float, double or std::byte, "
                "without const or volatile");

public:
  // @clause{vec-default-and-copy}
  vec() = default;

  /// Sets every element to `arg`. @clause{vec-construct-broadcast}
  explicit(NumElements > 1) constexpr vec(const DataT& arg) : elements_{} {
    for (int at = 0; at < NumElements; ++at) elements_[at] = arg;
  }

  /// Takes a number that braces could not convert to `DataT`. @clause{dialect-vec-narrowing}
  template <typename Number>
    requires(NumElements == 1 && std::is_arithmetic_v<Number> && std::is_arithmetic_v<DataT> &&
             !requires(Number number) { DataT{number}; })
  REFSYCL_DIALECT(clause{"dialect-vec-narrowing"})
  constexpr vec(Number arg) : elements_{static_cast<DataT>(arg)} {}

  /// Joins scalars, vectors and swizzles. @clause{vec-construct-pieces}
  template <typename First, typename... Rest>
    requires detail::pieces_fill<vec, First, Rest...>
  constexpr vec(const First& first, const Rest&... rest) : elements_{} {
    DataT* out = detail::append_elements<vec>(elements_, first);
    ((out = detail::append_elements<vec>(out, rest)), ...);
  }

  /// Copies the elements that a swizzle shows. @clause{swizzle-read}
  template <typename Element, int... Pattern>
    requires(std::is_same_v<const Element, const DataT> && sizeof...(Pattern) == NumElements)
  constexpr vec(const detail::swizzle_view<Element, Pattern...>& view) : elements_{} {
    view.gather(elements_);
  }

  /// Sets every element to `rhs`. @clause{vec-construct-broadcast}
  template <typename T>
    requires std::is_convertible_v<const T&, DataT>
  constexpr vec& operator=(const T& rhs) {
    return *this = vec(static_cast<DataT>(rhs));
  }

  /// The element at `index`. @clause{vec-element-access} @clause{vec-index-in-bounds}
  constexpr DataT& operator[](int index) {
    REFSYCL_EXPECT((index >= 0 && index < NumElements) || !detail::check::in_kernel(),
                   clause{"vec-index-in-bounds"}, "a vec has no element with this index");
    return elements_[index];
  }
  constexpr const DataT& operator[](int index) const {
    REFSYCL_EXPECT((index >= 0 && index < NumElements) || !detail::check::in_kernel(),
                   clause{"vec-index-in-bounds"}, "a vec has no element with this index");
    return elements_[index];
  }

  /// Reads the elements from `ptr[offset * size()]` and onward. @clause{vec-load-store}
  constexpr void load(std::size_t offset, const DataT* ptr) { *this = this->loaded(offset, ptr); }
  template <access::address_space AddressSpace, access::decorated IsDecorated, typename Element>
    requires std::is_same_v<const Element, const DataT>
  void load(std::size_t offset, multi_ptr<Element, AddressSpace, IsDecorated> ptr) {
    load(offset, &*ptr);
  }

private:
  template <typename, typename, int, typename>
  friend class detail::vector_interface;

  static constexpr int source_of(int at) { return at; }

  static constexpr int stored = detail::padded_size(NumElements);
  // @clause{vec-layout}
  alignas(detail::vec_alignment(sizeof(DataT) * stored)) DataT elements_[stored];
};

/// @clause{vec-deduction} @clause{vec-deduction-mixed}
template <class T, class... U>
vec(T, U...) -> vec<T, sizeof...(U) + 1>;

/// @name Aliases of `vec`
/// @clause{vec-aliases}
/// @{
REFSYCL_FOR_EACH_ALIAS(, vec)
using half1 = vec<half, 1>;
/// @}

} // namespace sycl
