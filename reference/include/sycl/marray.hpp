#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/vector/elementwise.hpp>
#include <sycl/half.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

/// A fixed-size array of numbers with element-wise operators, laid out like a `std::array`.
/// @clause{marray-layout} @clause{marray-arithmetic} @clause{marray-comparison}
/// @clause{marray-operator-availability} @clause{marray-numeric-type}
/// @clause{marray-default-and-copy} @clause{marray-compound-assignment}
template <typename DataT, std::size_t NumElements>
class marray : public detail::operators::elementwise<marray<DataT, NumElements>,
                                                     marray<DataT, NumElements>&> {
  static_assert(NumElements > 0, "an marray has at least one element");

public:
  using value_type = DataT;
  using reference = DataT&;
  using const_reference = const DataT&;
  using iterator = DataT*;
  using const_iterator = const DataT*;

  // @clause{marray-default-and-copy}
  marray() = default;

  /// Sets every element to `arg`. @clause{marray-construct-broadcast}
  explicit constexpr marray(const DataT& arg) : elements_{} { *this = arg; }

  /// Makes an array of one element from a scalar. @clause{marray-one-element}
  template <typename ArgT>
    requires(NumElements == 1 && !detail::non_scalar<ArgT> &&
             std::is_convertible_v<const ArgT&, DataT>)
  constexpr marray(const ArgT& arg) : elements_{static_cast<DataT>(arg)} {}

  /// Joins scalars and arrays. @clause{marray-construct-pieces} @clause{marray-piece-types}
  template <typename First, typename... Rest>
    requires detail::pieces_fill<marray, First, Rest...>
  constexpr marray(const First& first, const Rest&... rest) : elements_{} {
    DataT* out = detail::append_elements<marray>(elements_, first);
    ((out = detail::append_elements<marray>(out, rest)), ...);
  }

  /// Sets every element to `rhs`. @clause{marray-construct-broadcast}
  template <typename T = DataT>
    requires std::is_convertible_v<const T&, DataT>
  constexpr marray& operator=(const T& rhs) {
    const auto value = static_cast<DataT>(rhs);
    for (DataT& element : elements_) element = value;
    return *this;
  }

  /// The only element. @clause{marray-one-element}
  constexpr operator DataT() const
    requires(NumElements == 1)
  {
    return elements_[0];
  }

  /// The number of elements.
  static constexpr std::size_t size() noexcept { return NumElements; }

  /// The element at `index`. @clause{marray-element-access}
  /// @clause{marray-index-in-bounds}
  constexpr reference operator[](std::size_t index) {
    REFSYCL_EXPECT(index < NumElements || !detail::check::in_kernel(),
                   clause{"marray-index-in-bounds"}, "an marray has no element with this index");
    return elements_[index];
  }
  constexpr const_reference operator[](std::size_t index) const {
    REFSYCL_EXPECT(index < NumElements || !detail::check::in_kernel(),
                   clause{"marray-index-in-bounds"}, "an marray has no element with this index");
    return elements_[index];
  }

  /// Pointers to the first element, and past the last. @clause{marray-element-access}
  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + NumElements; }
  constexpr const_iterator end() const { return elements_ + NumElements; }

private:
  // @clause{marray-layout} @clause{marray-numeric-type}
  DataT elements_[NumElements];
};

/// @name Aliases of `marray`
/// @clause{marray-aliases}
/// @{
REFSYCL_FOR_EACH_ALIAS(m, marray)
REFSYCL_SIZED_ALIASES(m, marray, bool, bool)
/// @}

} // namespace sycl
