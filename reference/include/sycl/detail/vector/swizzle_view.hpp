#pragma once

#include <sycl/detail/vector/vector_interface.hpp>

#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace sycl::detail {

/// Whether a swizzle's pattern shows some element twice.
constexpr bool has_repeats(std::initializer_list<int> pattern) {
  int at = 0;
  for (const int first : pattern) {
    if (first != at++ && first != absent_element) return true;
  }
  return false;
}

// @clause{swizzle-read-only}
template <typename T, int... Pattern>
inline constexpr bool is_assignable_view = !std::is_const_v<T> && !has_repeats({Pattern...});

/// A swizzle: a view of some elements of a `vec`, read-only if `T` is const.
///
/// The type records only which positions coincide: for each, `Pattern` has the first position that
/// shows the same element. So the 256 four-letter swizzles of a `vec` share 15 types, and the
/// operators are instantiated that much less often. The pointers fold away under optimisation.
/// @clause{swizzle-view} @clause{swizzle-not-copyable} @clause{swizzle-operators}
/// @clause{swizzle-kinds} @clause{swizzle-member-types} @clause{swizzle-lookup}
/// @clause{swizzle-operator-availability}
template <typename T, int... Pattern>
class swizzle_view
    : public vector_interface<swizzle_view<T, Pattern...>, std::remove_const_t<T>,
                              sizeof...(Pattern),
                              std::conditional_t<is_assignable_view<T, Pattern...>,
                                                 const swizzle_view<T, Pattern...>&, void>> {
  static constexpr int elements = sizeof...(Pattern);
  static constexpr bool assignable = is_assignable_view<T, Pattern...>;
  using value = vec<std::remove_const_t<T>, elements>;

public:
  // @clause{swizzle-not-copyable}
  swizzle_view() = delete;
  // @clause{swizzle-not-copyable}
  swizzle_view(const swizzle_view&) = delete;
  ~swizzle_view() = default;

  /// The element of the underlying `vec` that is shown at `index`.
  /// @clause{swizzle-element-access} @clause{swizzle-view} @clause{vec-index-in-bounds}
  constexpr T& operator[](int index) const {
    REFSYCL_EXPECT((index >= 0 && index < elements) || !check::in_kernel(),
                   clause{"vec-index-in-bounds"}, "a swizzle has no element with this index");
    return *elements_[index];
  }

  /// Reads all of `rhs`, then writes the viewed elements.
  /// @clause{swizzle-assign} @clause{swizzle-assign-overlap} @clause{swizzle-read-only}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): assign takes a copy of the values.
  constexpr const swizzle_view& operator=(const swizzle_view& rhs) const
    requires assignable
  {
    return assign(rhs);
  }
  template <operand_of<value> Right = value>
    requires assignable
  constexpr const swizzle_view& operator=(const Right& rhs) const {
    return assign(detail::evaluate<value>(rhs));
  }

  /// Reads the viewed elements from `ptr[offset * size()]` and onward. @clause{swizzle-load-store}
  /// @clause{swizzle-load-offset}
  constexpr void load(std::size_t offset, const T* ptr) const
    requires assignable
  {
    assign(this->loaded(offset, ptr));
  }
  template <access::address_space AddressSpace, access::decorated IsDecorated, typename Element>
    requires assignable && std::is_same_v<const Element, const T>
  void load(std::size_t offset, multi_ptr<Element, AddressSpace, IsDecorated> ptr) const {
    load(offset, &*ptr);
  }

private:
  template <typename, typename, int, typename>
  friend class vector_interface;
  template <typename, int>
  friend class sycl::vec;

  template <int>
  using pointer = T*;

  explicit constexpr swizzle_view(pointer<Pattern>... elements) : elements_{elements...} {}

  static constexpr int source_of(int at) {
    constexpr int pattern[] = {Pattern...};
    return pattern[at];
  }

  // These two expand the pattern where a loop would do, because the pointers fold away only if
  // every subscript is a constant.
  constexpr void gather(std::remove_const_t<T>* out) const {
    ((*out++ = *elements_[Pattern == absent_element ? 0 : Pattern]), ...);
  }
  // @clause{swizzle-assign} @clause{swizzle-assign-overlap}
  constexpr const swizzle_view& assign(const value source) const {
    (assign_element(Pattern, source), ...);
    return *this;
  }
  // @clause{swizzle-assign} @clause{swizzle-view}
  constexpr void assign_element(int at, const value& source) const {
    if (at != absent_element) *elements_[at] = source[at];
  }

  T* elements_[elements];
};

} // namespace sycl::detail
