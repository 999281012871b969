#pragma once

// Where the partial results of one reduction are while a work-group runs.

#include <sycl/detail/algorithm/reduction_variable.hpp>
#include <sycl/detail/group/joint_algorithms.hpp>

#include <cstddef>

namespace sycl::detail {

/// The caller among those that do a work-group's share of a pass. On the host one does it all.
struct reduction_worker {
  std::size_t group, index = 0, count = 1;
};

/// The results that a work-item, or a run of them on the host, holds on its own.
template <class Variable, bool IsShared = Variable::is_shared>
class accumulator {
public:
  accumulator(const Variable& variable, reduction_worker self) : variable_(variable), self_(self) {
    for (std::size_t i = 0; i < Variable::extent; ++i) partials_[i] = variable.rule.start;
    REFSYCL_CHECK(reduces_into(variable.first(), Variable::extent * sizeof(*variable.first())));
  }

  /// Before anything is added in the work-group.
  void open() {}

  /// Made for each call: as a member it would point into its own object, and keep that in memory.
  auto make_reducer() {
    return index_factory::make<typename Variable::reducer_type>(&variable_.rule, &partials_[0],
                                                                Variable::extent);
  }

  /// Takes in what the work-groups [first, last) of the pass before left.
  void absorb(std::size_t first, std::size_t last) {
    for (std::size_t group = first + self_.index; group < last; group += self_.count)
      for (std::size_t i = 0; i < Variable::extent; ++i)
        partials_[i].merge(variable_.inputs[group * Variable::extent + i],
                           variable_.rule.operation);
  }

  /// Hands on the work-group's results.
  void close(bool last_pass) {
#ifdef __SYCL_DEVICE_ONLY__
    for (std::size_t i = 0; i < Variable::extent; ++i)
      partials_[i] =
          merge_over_group<memory_scope::work_group>(partials_[i], variable_.rule.operation);
#endif
    if (self_.index != 0) return;
    for (std::size_t i = 0; i < Variable::extent; ++i) {
      if (last_pass)
        variable_.finish(i, partials_[i]);
      else
        variable_.outputs[self_.group * Variable::extent + i] = partials_[i];
    }
  }

  /// On the host, a work-group of an ND-range is several runs: the first of them opens it, and each
  /// adds its own results when it ends.
  void open_for_runs() { close(false); }
  void end_run() const {
    for (std::size_t i = 0; i < Variable::extent; ++i)
      variable_.outputs[self_.group * Variable::extent + i].merge(partials_[i],
                                                                  variable_.rule.operation);
  }

private:
  const Variable& variable_;
  const reduction_worker self_;
  typename Variable::partial_type partials_[Variable::extent == 0 ? 1 : Variable::extent];
};

/// The work-group adds straight to its outputs. Outside the kernel's function, each work-item sees
/// to its own elements.
template <class Variable>
class accumulator<Variable, true> {
public:
  accumulator(const Variable& variable, reduction_worker self)
      : variable_(variable), self_(self),
        partials_(variable.outputs + self.group * Variable::extent) {
    REFSYCL_CHECK(reduces_into(variable.first(), Variable::extent * sizeof(*variable.first())));
  }

  void open() {
    for (std::size_t i = self_.index; i < Variable::extent; i += self_.count)
      partials_[i].set(variable_.rule.start);
    synchronise();
  }

  auto make_reducer() {
    return index_factory::make<typename Variable::reducer_type>(&variable_.rule, partials_,
                                                                Variable::extent);
  }

  void absorb(std::size_t first, std::size_t last) {
    for (std::size_t group = first; group < last; ++group)
      for (std::size_t i = self_.index; i < Variable::extent; i += self_.count) {
        auto sum = partials_[i].get();
        sum.merge(variable_.inputs[group * Variable::extent + i].get(), variable_.rule.operation);
        partials_[i].set(sum);
      }
  }

  void close(bool last_pass) {
    synchronise();
    if (!last_pass) return;
    for (std::size_t i = self_.index; i < Variable::extent; i += self_.count)
      variable_.finish(i, partials_[i].get());
  }

  void open_for_runs() { open(); }
  void end_run() const {}

private:
  static void synchronise() {
#ifdef __SYCL_DEVICE_ONLY__
    __refsycl_work_group_barrier(memory_scope::work_group);
#endif
  }

  const Variable& variable_;
  const reduction_worker self_;
  typename Variable::stored_type* const partials_;
};

} // namespace sycl::detail
