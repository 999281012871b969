#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/algorithm/reduction_plan.hpp>
#include <sycl/detail/group/joint_algorithms.hpp>
#include <sycl/reducer.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

/// What `sycl::reduction` returns: `Extent` variables at `Target`, a pointer or an accessor.
template <class Target, class T, class Operation, bool HasIdentity, int Dimensions,
          std::size_t Extent>
struct reduction_variable {
  static_assert(std::is_trivially_copyable_v<T>, "a reduction's type must be trivially copyable");

  using reducer_type = reducer<T, Operation, Dimensions, HasIdentity>;
  using partial_type = partial<T, !HasIdentity>;
  static constexpr std::size_t extent = Extent;

  Target target;
  combiner<T, Operation, HasIdentity> rule;
  bool discards_original;
  /// `Extent` partial results for each work-group: of the pass before, and of this pass.
  partial_type *inputs = nullptr, *outputs = nullptr;

  /// Makes the last pass's outputs the inputs, and finds room for those of `groups` work-groups.
  void begin_pass(command_group& group, std::size_t groups) {
    inputs = outputs;
    if (groups != 0)
      outputs = static_cast<partial_type*>(
          partial_results(group, groups, Extent * sizeof(partial_type), alignof(partial_type)));
  }

  T* first() const {
    if constexpr (std::is_pointer_v<Target>)
      return target;
    else
      return &*target.begin();
  }

  /// Gives variable `index` its final value.
  void finish(std::size_t index, const partial_type& total) const {
    if (total.empty()) return;
    REFSYCL_CHECK(reductions_end());
    T* const variable = first() + index;
    *variable = discards_original ? total.value()
                                  : static_cast<T>(rule.operation(*variable, total.value()));
  }
};

template <class T>
concept reduction_argument = requires { typename std::remove_cvref_t<T>::reducer_type; };

/// The partial results of one reduction that a work-item, or a run of them on the host, holds.
template <class Variable>
class accumulator {
public:
  explicit accumulator(const Variable& variable) : variable_(variable) {
    for (std::size_t i = 0; i < Variable::extent; ++i) partials_[i] = variable.rule.start;
    REFSYCL_CHECK(reduces_into(variable.first(), Variable::extent * sizeof(*variable.first())));
  }

  /// Made for each call: as a member it would point into its own object, and keep that in memory.
  auto make_reducer() {
    return index_factory::make<typename Variable::reducer_type>(&variable_.rule, &partials_[0],
                                                                Variable::extent);
  }

  /// Takes in what the work-group `group` of the pass before left.
  void absorb(std::size_t group) {
    for (std::size_t i = 0; i < Variable::extent; ++i)
      partials_[i].merge(variable_.inputs[group * Variable::extent + i], variable_.rule.operation);
  }

  /// Hands on results that are the whole work-group's.
  void store(std::size_t group, bool last_pass) const {
    for (std::size_t i = 0; i < Variable::extent; ++i) {
      if (last_pass)
        variable_.finish(i, partials_[i]);
      else
        variable_.outputs[group * Variable::extent + i] = partials_[i];
    }
  }

#ifdef __SYCL_DEVICE_ONLY__
  /// Turns each work-item's results into the work-group's.
  void merge_work_group() {
    for (std::size_t i = 0; i < Variable::extent; ++i)
      partials_[i] =
          merge_over_group<memory_scope::work_group>(partials_[i], variable_.rule.operation);
  }
#else
  /// Adds to the results that other work-items of the work-group have stored.
  void add_to_stored(std::size_t group) const {
    for (std::size_t i = 0; i < Variable::extent; ++i)
      variable_.outputs[group * Variable::extent + i].merge(partials_[i], variable_.rule.operation);
  }
#endif

private:
  using partial_type = typename Variable::partial_type;

  const Variable& variable_;
  partial_type partials_[Variable::extent == 0 ? 1 : Variable::extent];
};

} // namespace sycl::detail
