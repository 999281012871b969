#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/vector/elementwise.hpp>
#include <sycl/detail/vector/simple_swizzles.hpp>
#include <sycl/rounding_mode.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace sycl {

template <typename ElementType, access::address_space Space, access::decorated DecorateAddress>
class multi_ptr;

namespace detail {

template <typename T, int... Pattern>
class swizzle_view;

// @clause{swizzle-indexes} @clause{vec-template-arguments}
constexpr bool is_vec_size(std::size_t size) {
  return (size >= 1 && size <= 4) || size == 8 || size == 16;
}

/// The number of elements for which a `vec` has room.
constexpr int padded_size(int size) { return size == 3 ? 4 : size; }

/// In a swizzle's pattern, the fourth element that `hi` and `odd` imagine in a vector of three.
inline constexpr int absent_element = -1;

/// The entry in a swizzle's pattern for a position that shows `source`.
constexpr int first_position_showing(int source, std::initializer_list<int> sources) {
  if (source == absent_element) return absent_element;
  int at = 0;
  while (sources.begin()[at] != source) ++at;
  return at;
}

/// Whether the bytes of a `vec` of three would give an `AsT` a value from their padding.
template <typename AsT>
inline constexpr bool takes_in_padding = false;

template <typename T, int N>
inline constexpr bool takes_in_padding<vec<T, N>> =
    N != 3 && !std::is_same_v<T, unsigned char> && !std::is_same_v<T, std::byte>;

template <typename T>
constexpr bool is_aligned(const T* ptr) {
  return __builtin_is_constant_evaluated() ||
         reinterpret_cast<std::uintptr_t>(ptr) % alignof(T) == 0;
}

/// The members that a `vec` shares with its swizzles. `Self` has `N` elements of type `T`, and
/// provides `operator[]` and `source_of`, which tells apart the elements that are distinct objects.
template <typename Self, typename T, int N, typename Target>
class vector_interface : public operators::elementwise<vec<T, N>, Target>,
                         public simple_swizzles<Self, N> {
public:
  // @clause{swizzle-member-types} @clause{vec-size}
  using element_type = T;
  // @clause{swizzle-member-types} @clause{vec-size}
  using value_type = T;

  /// The number of elements.
  /// @clause{vec-size} @clause{swizzle-members}
  static constexpr std::size_t size() noexcept { return N; }
  /// The size in bytes of a `vec` of these elements. @clause{vec-size}
  static constexpr std::size_t byte_size() noexcept { return sizeof(T) * padded_size(N); }
  /// Deprecated: use `size`.
  constexpr std::size_t get_count() const { return size(); }
  /// Deprecated: use `byte_size`.
  constexpr std::size_t get_size() const { return byte_size(); }

  /// The only element. @clause{vec-one-element}
  constexpr operator T() const
    requires(N == 1)
  {
    return self()[0];
  }

  /// The only element, cast to `U`.
  template <typename U>
    requires(N == 1 && !std::is_same_v<U, T> && !non_scalar<U> &&
             requires(T element) { static_cast<U>(element); })
  explicit constexpr operator U() const {
    return static_cast<U>(self()[0]);
  }

  /// Converts each element to `ConvertT`. @clause{convert-to-integer} @clause{convert-to-floating}
  /// @clause{swizzle-members}
  template <typename ConvertT, rounding_mode RoundingMode = rounding_mode::automatic>
  constexpr vec<ConvertT, N> convert() const {
    vec<ConvertT, N> converted{};
    for (int at = 0; at < N; ++at) {
      converted[at] = convert_element<ConvertT, RoundingMode>(self()[at]);
    }
    return converted;
  }

  /// Reads the bytes of the elements as an `AsT`. @clause{vec-as}
  /// @clause{swizzle-members}
  template <typename AsT>
    requires(sizeof(AsT) == sizeof(T) * padded_size(N))
  constexpr AsT as() const {
    REFSYCL_EXPECT(N != 3 || !takes_in_padding<AsT>, clause{"vec-as-padding"},
                   "as reads the padding of a vec of three elements");
    const vec<T, N> value = self();
    return __builtin_bit_cast(AsT, value);
  }

  /// Writes the elements to `ptr[offset * size()]` and onward. @clause{vec-load-store}
  /// @clause{swizzle-load-store} @clause{swizzle-load-offset}
  constexpr void store(std::size_t offset, T* ptr) const {
    REFSYCL_EXPECT(detail::is_aligned(ptr), clause{"vec-load-store-alignment"},
                   "store is given a misaligned address");
    const vec<T, N> value = self();
    for (int at = 0; at < N; ++at) ptr[offset * N + at] = value[at];
  }
  template <access::address_space AddressSpace, access::decorated IsDecorated>
  void store(std::size_t offset, multi_ptr<T, AddressSpace, IsDecorated> ptr) const {
    store(offset, &*ptr);
  }

  /// A view of the elements with the given indexes. @clause{swizzle-read}
  /// @clause{swizzle-indexes} @clause{swizzle-compose}
  template <int... Indexes>
    requires(is_vec_size(sizeof...(Indexes)) && ((Indexes >= 0 && Indexes < N) && ...))
  constexpr auto swizzle() {
    return view<Indexes...>(self());
  }
  template <int... Indexes>
    requires(is_vec_size(sizeof...(Indexes)) && ((Indexes >= 0 && Indexes < N) && ...))
  constexpr auto swizzle() const {
    return view<Indexes...>(self());
  }

#define REFSYCL_ACCESSOR(name, condition, ...)                                                     \
  constexpr decltype(auto) name()                                                                  \
    requires(condition)                                                                            \
  {                                                                                                \
    return __VA_ARGS__;                                                                            \
  }                                                                                                \
  constexpr decltype(auto) name() const                                                            \
    requires(condition)                                                                            \
  {                                                                                                \
    return __VA_ARGS__;                                                                            \
  }
// @clause{swizzle-halves}
#define REFSYCL_HALF_OF(name, first, stride)                                                       \
  REFSYCL_ACCESSOR(                                                                                \
      name, N > 1,                                                                                 \
      strided_view<first, stride>(self(), std::make_integer_sequence<int, (N + 1) / 2>{}))
// @clause{vec-element-access}
#define REFSYCL_ELEMENT(name, index, condition)                                                    \
  REFSYCL_ACCESSOR(name, (index < N) && (condition), self()[index])

  /// @name Views of half of the elements
  /// @clause{swizzle-halves}
  /// @{
  REFSYCL_HALF_OF(lo, 0, 1)
  REFSYCL_HALF_OF(hi, (N + 1) / 2, 1)
  REFSYCL_HALF_OF(even, 0, 2)
  REFSYCL_HALF_OF(odd, 1, 2)
  /// @}

  /// @name References to single elements
  /// @clause{vec-element-access}
  /// @{
  REFSYCL_ELEMENT(x, 0, N <= 4)
  REFSYCL_ELEMENT(y, 1, N <= 4)
  REFSYCL_ELEMENT(z, 2, N <= 4)
  REFSYCL_ELEMENT(w, 3, N <= 4)
  REFSYCL_ELEMENT(r, 0, N == 4)
  REFSYCL_ELEMENT(g, 1, N == 4)
  REFSYCL_ELEMENT(b, 2, N == 4)
  REFSYCL_ELEMENT(a, 3, N == 4)
  REFSYCL_ELEMENT(s0, 0, true)
  REFSYCL_ELEMENT(s1, 1, true)
  REFSYCL_ELEMENT(s2, 2, true)
  REFSYCL_ELEMENT(s3, 3, true)
  REFSYCL_ELEMENT(s4, 4, true)
  REFSYCL_ELEMENT(s5, 5, true)
  REFSYCL_ELEMENT(s6, 6, true)
  REFSYCL_ELEMENT(s7, 7, true)
  REFSYCL_ELEMENT(s8, 8, true)
  REFSYCL_ELEMENT(s9, 9, true)
  REFSYCL_ELEMENT(sA, 10, true)
  REFSYCL_ELEMENT(sB, 11, true)
  REFSYCL_ELEMENT(sC, 12, true)
  REFSYCL_ELEMENT(sD, 13, true)
  REFSYCL_ELEMENT(sE, 14, true)
  REFSYCL_ELEMENT(sF, 15, true)
  /// @}

#undef REFSYCL_ELEMENT
#undef REFSYCL_HALF_OF
#undef REFSYCL_ACCESSOR

protected:
  /// Reads `ptr[offset * size()]` and onward.
  /// @clause{vec-load-store} @clause{swizzle-load-store} @clause{swizzle-load-offset}
  static constexpr vec<T, N> loaded(std::size_t offset, const T* ptr) {
    REFSYCL_EXPECT(detail::is_aligned(ptr), clause{"vec-load-store-alignment"},
                   "load is given a misaligned address");
    vec<T, N> value{};
    for (int at = 0; at < N; ++at) value[at] = ptr[offset * N + at];
    return value;
  }

private:
  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }

  static constexpr int source(int at) { return at < N ? Self::source_of(at) : absent_element; }

  // @clause{swizzle-kinds} @clause{swizzle-compose} @clause{swizzle-read}
  template <int... Indices, typename Viewed>
  static constexpr auto view(Viewed& viewed) {
    using element = std::remove_reference_t<decltype(viewed[0])>;
    return swizzle_view<element, first_position_showing(source(Indices), {source(Indices)...})...>(
        &viewed[Indices < N ? Indices : 0]...);
  }

  template <int First, int Stride, typename Viewed, int... Steps>
  static constexpr auto strided_view(Viewed& viewed, std::integer_sequence<int, Steps...>) {
    return view<(First + Stride * Steps)...>(viewed);
  }
};

} // namespace detail
} // namespace sycl
