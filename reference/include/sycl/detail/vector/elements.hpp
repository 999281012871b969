#pragma once

// What vec, marray and swizzles have in common: a fixed number of elements.

#include <sycl/detail/vector/binary16.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <typename DataT, int NumElements>
class vec;

template <typename DataT, std::size_t NumElements>
class marray;

namespace detail {

/// Describes a `vec` or an `marray`. `with<U>` has the same shape and elements of type `U`, and
/// `mask` is what a comparison gives.
template <typename Value>
struct shape;

template <typename T, int N>
struct shape<vec<T, N>> {
  static constexpr int elements = N;
  static constexpr bool is_vec = true;
  using element = T;
  template <typename U>
  using with = vec<U, N>;
  // @clause{vec-comparison} @clause{relational-masks}
  using mask = vec<typename integers_of_size<sizeof(T)>::signed_type, N>;
};

template <typename T, std::size_t N>
struct shape<marray<T, N>> {
  static constexpr int elements = N;
  static constexpr bool is_vec = false;
  using element = T;
  template <typename U>
  using with = marray<U, N>;
  // @clause{marray-comparison} @clause{relational-masks}
  using mask = marray<bool, N>;
};

/// A `vec`, an `marray`, a swizzle, or a class derived from one of them.
template <typename X>
concept non_scalar = requires { typename X::evaluated_type; };

/// The `vec` or `marray` that holds the value of a non-scalar.
template <typename X>
using evaluated_t = typename X::evaluated_type;

template <typename X>
using shape_of = shape<typename X::evaluated_type>;

template <typename X>
using element_t = typename shape_of<X>::element;

template <typename X>
using mask_t = typename shape_of<X>::mask;

template <typename X, typename Element>
using with_element_t = typename shape_of<X>::template with<Element>;

template <typename X, typename Value>
concept evaluates_to = std::is_same_v<typename X::evaluated_type, Value>;

/// Something that can stand for a `Value`: a non-scalar of its shape, or one scalar for all
/// elements.
/// @clause{vec-scalar-operand}
template <typename X, typename Value>
concept operand_of =
    evaluates_to<X, Value> || std::is_convertible_v<const X&, typename shape<Value>::element> ||
    std::is_convertible_v<const X&, Value>;

/// The `Value` that an operand stands for. A `Value` itself is not copied.
template <typename Value, typename X>
constexpr decltype(auto) evaluate(const X& operand) {
  using element = typename shape<Value>::element;
  if constexpr (std::is_base_of_v<Value, X>) {
    return static_cast<const Value&>(operand);
  } else if constexpr (!evaluates_to<X, Value> && std::is_convertible_v<const X&, element>) {
    // @clause{vec-scalar-operand} @clause{vec-scalar-converted}
    return Value(static_cast<element>(operand));
  } else {
    const Value converted = operand;
    return Value(converted);
  }
}

/// A constructor argument that supplies all its own elements to a `Value`.
template <typename X, typename Value>
concept piece_of = std::is_same_v<element_t<X>, typename shape<Value>::element> &&
                   shape_of<X>::is_vec == shape<Value>::is_vec;

/// How many elements of a `Value` a constructor argument fills: too many, if it is unsuitable.
/// @clause{marray-piece-types}
template <typename Value, typename X>
inline constexpr int elements_filled =
    std::is_convertible_v<const X&, typename shape<Value>::element> ? 1
                                                                    : shape<Value>::elements + 1;

template <typename Value, piece_of<Value> X>
inline constexpr int elements_filled<Value, X> = shape_of<X>::elements;

template <typename Value, typename... Pieces>
concept pieces_fill =
    sizeof...(Pieces) > 1 && (elements_filled<Value, Pieces> + ...) == shape<Value>::elements;

/// Writes a constructor argument at `out`, and returns the position after it.
/// @clause{vec-construct-pieces} @clause{marray-construct-pieces}
template <typename Value, typename T, typename X>
constexpr T* append_elements(T* out, const X& argument) {
  if constexpr (piece_of<X, Value>) {
    for (int at = 0; at < shape_of<X>::elements; ++at) *out++ = argument[at];
  } else {
    *out++ = static_cast<T>(argument);
  }
  return out;
}

} // namespace detail
} // namespace sycl

/// Declares `prefix##name##N` as `Template<T, N>`, for each size that has an alias.
#define REFSYCL_SIZED_ALIASES(prefix, Template, name, T)                                           \
  using prefix##name##2 = Template<T, 2>;                                                          \
  using prefix##name##3 = Template<T, 3>;                                                          \
  using prefix##name##4 = Template<T, 4>;                                                          \
  using prefix##name##8 = Template<T, 8>;                                                          \
  using prefix##name##16 = Template<T, 16>;

/// Declares the aliases that `vec` and `marray` both have.
/// @clause{vec-aliases} @clause{marray-aliases}
#define REFSYCL_FOR_EACH_ALIAS(prefix, Template)                                                   \
  REFSYCL_SIZED_ALIASES(prefix, Template, char, std::int8_t)                                       \
  REFSYCL_SIZED_ALIASES(prefix, Template, uchar, std::uint8_t)                                     \
  REFSYCL_SIZED_ALIASES(prefix, Template, short, std::int16_t)                                     \
  REFSYCL_SIZED_ALIASES(prefix, Template, ushort, std::uint16_t)                                   \
  REFSYCL_SIZED_ALIASES(prefix, Template, int, std::int32_t)                                       \
  REFSYCL_SIZED_ALIASES(prefix, Template, uint, std::uint32_t)                                     \
  REFSYCL_SIZED_ALIASES(prefix, Template, long, std::int64_t)                                      \
  REFSYCL_SIZED_ALIASES(prefix, Template, ulong, std::uint64_t)                                    \
  REFSYCL_SIZED_ALIASES(prefix, Template, half, half)                                              \
  REFSYCL_SIZED_ALIASES(prefix, Template, float, float)                                            \
  REFSYCL_SIZED_ALIASES(prefix, Template, double, double)
