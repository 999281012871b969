#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/algorithm/partial.hpp>
#include <sycl/detail/algorithm/shared_partial.hpp>
#include <sycl/detail/launch/index_array.hpp>
#include <sycl/known_identity.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace sycl {
namespace detail {

/// How a reduction combines its values.
template <class T, class Operation, bool HasIdentity>
struct combiner {
  using partial_type = partial<T, !HasIdentity>;

  Operation operation;
  partial_type start; ///< The identity, or nothing.
};

} // namespace detail

/// A work-item's way to add values to a reduction variable, or to an array of them.
/// @clause{reducer-members} @clause{reducer-not-copyable}
/// @clause{reducer-opaque}
template <class T, class BinaryOperation, int Dimensions, bool HasIdentity, bool IsShared = false>
class reducer {
  using combiner = detail::combiner<T, BinaryOperation, HasIdentity>;
  using partial_type =
      std::conditional_t<IsShared, detail::shared_partial<typename combiner::partial_type>,
                         typename combiner::partial_type>;
  static constexpr bool is_scalar = Dimensions == 0;
  static constexpr bool is_integer = is_scalar && std::is_integral_v<T>;

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer&) = delete;
  reducer(reducer&&) = delete;
  reducer& operator=(const reducer&) = delete;
  reducer& operator=(reducer&&) = delete;
  ~reducer() = default;

  /// Adds a value to the reduction. @clause{reducer-combine}
  reducer& combine(const T& partial)
    requires is_scalar
  {
    partials_->add(partial, rule_->operation);
    return *this;
  }

  /// The reducer of one variable of an array. @clause{reduction-span}
  /// @clause{reducer-subscript}
  reducer<T, BinaryOperation, 0, HasIdentity, IsShared> operator[](std::size_t index)
    requires(!is_scalar)
  {
    REFSYCL_EXPECT(index < count_, clause{"reduction-span-in-bounds"},
                   "a reducer's subscript lies outside its span");
    return detail::index_factory::make<reducer<T, BinaryOperation, 0, HasIdentity, IsShared>>(
        rule_, partials_ + index);
  }

  /// @clause{reducer-identity}
  T identity() const
    requires HasIdentity
  {
    return rule_->start.value();
  }

  /// @name Shorthands for `combine`
  /// Members rather than friends, so that they also apply to the result of a subscript.
  /// @clause{reducer-operators}
  /// @{
  reducer& operator+=(const T& partial)
    requires is_scalar && detail::sum_of<BinaryOperation, T>
  {
    return combine(partial);
  }
  reducer& operator*=(const T& partial)
    requires is_scalar && detail::product_of<BinaryOperation, T>
  {
    return combine(partial);
  }
  reducer& operator&=(const T& partial)
    requires is_integer && detail::bit_and_of<BinaryOperation, T>
  {
    return combine(partial);
  }
  reducer& operator|=(const T& partial)
    requires is_integer && detail::bit_or_of<BinaryOperation, T>
  {
    return combine(partial);
  }
  reducer& operator^=(const T& partial)
    requires is_integer && detail::bit_xor_of<BinaryOperation, T>
  {
    return combine(partial);
  }
  reducer& operator++()
    requires is_integer && (!std::same_as<T, bool>) && detail::sum_of<BinaryOperation, T>
  {
    return combine(1);
  }
  /// @}

private:
  friend detail::index_factory;

  reducer(const combiner* rule, partial_type* partials, std::size_t count = 1) noexcept
      : rule_(rule), partials_(partials), count_(count) {}

  const combiner* rule_;
  partial_type* partials_;
  [[maybe_unused]] std::size_t count_;
};

} // namespace sycl
