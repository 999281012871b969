#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/portability.hpp>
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
/// @clause{reducer-identity}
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
  // @clause{reducer-operators}
  static constexpr bool is_counter =
      is_integer && !std::is_same_v<T, bool> && detail::sum_of<BinaryOperation, T>;

public:
  // @clause{reducer-members}
  using value_type = T;
  // @clause{reducer-members}
  using binary_operation = BinaryOperation;
  // @clause{reducer-members}
  static constexpr int dimensions = Dimensions;

  // @clause{reducer-not-copyable}
  reducer(const reducer&) = delete;
  // @clause{reducer-not-copyable}
  reducer(reducer&&) = delete;
  // @clause{reducer-not-copyable}
  reducer& operator=(const reducer&) = delete;
  reducer& operator=(reducer&&) = delete;
  // @clause{reducer-opaque}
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

// The member serves the temporary that a subscript gives, to which SYCL's friend cannot bind. The
// friend is a template, so that the member wins where both apply.
// @clause{reducer-operators} @clause{reducer-operators-friends}
#define REFSYCL_SHORTHAND(op, condition)                                                           \
  reducer& operator op(const T& partial)                                                           \
    requires(condition)                                                                            \
  {                                                                                                \
    return combine(partial);                                                                       \
  }                                                                                                \
  template <std::same_as<reducer> Self>                                                            \
  friend reducer& operator op(Self& target, const T& partial)                                      \
    requires(condition)                                                                            \
  {                                                                                                \
    return target.combine(partial);                                                                \
  }

  /// @name Shorthands for `combine`
  /// @clause{reducer-operators} @clause{reducer-operators-friends}
  /// @clause{reducer-standard-operations}
  /// @{
  REFSYCL_SHORTHAND(+=, (is_scalar && detail::sum_of<BinaryOperation, T>))
  REFSYCL_SHORTHAND(*=, (is_scalar && detail::product_of<BinaryOperation, T>))
  REFSYCL_SHORTHAND(&=, (is_integer && detail::bit_and_of<BinaryOperation, T>))
  REFSYCL_SHORTHAND(|=, (is_integer && detail::bit_or_of<BinaryOperation, T>))
  REFSYCL_SHORTHAND(^=, (is_integer && detail::bit_xor_of<BinaryOperation, T>))
  reducer& operator++()
    requires is_counter
  {
    return combine(1);
  }
  template <std::same_as<reducer> Self>
  friend reducer& operator++(Self& target)
    requires is_counter
  {
    return target.combine(1);
  }
  /// @clause{dialect-reducer-increment}
  REFSYCL_DIALECT(clause{"dialect-reducer-increment"})
  void operator++(int)
    requires is_counter
  {
    combine(1);
  }
  /// @}
#undef REFSYCL_SHORTHAND

private:
  friend detail::index_factory;

  // @clause{reducer-opaque}
  reducer(const combiner* rule, partial_type* partials, std::size_t count = 1) noexcept
      : rule_(rule), partials_(partials), count_(count) {}

  const combiner* rule_;
  partial_type* partials_;
  [[maybe_unused]] std::size_t count_;
};

} // namespace sycl
