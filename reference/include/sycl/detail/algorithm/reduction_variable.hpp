#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/algorithm/reduction_plan.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/reducer.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

/// What `sycl::reduction` returns: `Extent` variables at `Target`, a pointer or an accessor.
template <class Target, class T, class Operation, bool HasIdentity, int Dimensions,
          std::size_t Extent>
struct reduction_variable {
  // @clause{reduction-any-type}
  // @clause{dialect-reduction-types}
  static_assert(is_device_copyable_v<T>, "a reduction's type must be device copyable");

  // @clause{reduction-no-identity}
  using partial_type = partial<T, !HasIdentity>;
  static constexpr std::size_t extent = Extent;
  /// A copy of a long array for each work-item would not fit, so a work-group shares one.
  static constexpr bool is_shared = sizeof(partial_type) <= 8 &&
                                    Extent > 1024 / sizeof(partial_type);
  using stored_type = std::conditional_t<is_shared, shared_partial<partial_type>, partial_type>;
  using reducer_type = reducer<T, Operation, Dimensions, HasIdentity, is_shared>;

  Target target;
  combiner<T, Operation, HasIdentity> rule;
  bool discards_original;
  /// `Extent` partial results for each work-group: of the pass before, and of this pass.
  stored_type *inputs = nullptr, *outputs = nullptr;

  /// Makes the last pass's outputs the inputs, and finds room for those of this one.
  void begin_pass(command_group& group, const reduction_step& step) {
    inputs = outputs;
    if (is_shared || !step.pass.last)
      outputs = static_cast<stored_type*>(
          partial_results(group, step.groups, Extent * sizeof(stored_type), alignof(stored_type)));
  }

  T* first() const {
    if constexpr (std::is_pointer_v<Target>)
      return target;
    else
      return &*target.begin();
  }

  /// Gives variable `index` its final value.
  /// @clause{reduction-result} @clause{reduction-empty-range}
  void finish(std::size_t index, const partial_type& total) const {
    // @clause{reduction-no-identity}
    if (total.empty()) return;
    REFSYCL_CHECK(reductions_end());
    // @clause{reduction-span}
    T* const variable = first() + index;
    // @clause{reduction-initialize-to-identity} @clause{reduction-empty-range-identity}
    *variable = discards_original ? total.value()
                                  : static_cast<T>(rule.operation(*variable, total.value()));
  }
};

template <class T>
concept reduction_argument = requires { typename std::remove_cvref_t<T>::reducer_type; };

} // namespace sycl::detail
