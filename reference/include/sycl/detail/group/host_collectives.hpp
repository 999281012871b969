#pragma once

// On the host, each work-item leaves its operand on its own stack, and the last to arrive does the
// whole group's work in one loop. See collectives.hpp.

#ifndef __SYCL_DEVICE_ONLY__

#include <sycl/detail/abi/host_work.hpp>
#include <sycl/detail/algorithm/partial.hpp>
#include <sycl/detail/group/group_instructions.hpp>

#include <cstddef>

namespace sycl::detail {

template <class Operand>
class operand_list {
public:
  operand_list(void* const* operands, std::size_t count) : operands_(operands), count_(count) {}

  Operand& operator[](std::size_t i) const { return *static_cast<Operand*>(operands_[i]); }
  std::size_t size() const { return count_; }

private:
  void* const* operands_;
  std::size_t count_;
};

/// Waits for the group, and has `Operand::complete` called once with the operands of all.
/// @clause{group-function-synchronizes}
template <memory_scope Scope, class Operand>
void meet(Operand& operand) {
  host_collective(Scope, &operand, [](void* const* operands, std::size_t count) {
    Operand::complete(operand_list<Operand>{operands, count});
  });
}

template <class T>
struct exchange_operand {
  const T& value;
  std::size_t source;
  room_for<T> result{};

  // @clause{select-from-group}
  static void complete(operand_list<exchange_operand> all) {
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i].result.put(all[all[i].source < all.size() ? all[i].source : i].value);
  }
};

template <memory_scope Scope, class T>
T exchange(const T& x, std::size_t source, std::size_t /*self*/) {
  exchange_operand<T> operand{x, source};
  meet<Scope>(operand);
  return operand.result.value;
}

template <fold_kind Kind, class T, class Operation>
struct fold_operand {
  T value;
  const Operation& operation;

  // @clause{reduce-over-group} @clause{scan-over-group} @clause{group-algorithm-types}
  // @clause{group-algorithm-any-operation}
  static void complete(operand_list<fold_operand> all) {
    T total = all[0].value;
    for (std::size_t i = 1; i < all.size(); ++i) {
      const T before = total;
      total = static_cast<T>(all[0].operation(before, all[i].value));
      if (Kind != fold_kind::total) all[i].value = Kind == fold_kind::inclusive ? total : before;
    }
    if (Kind == fold_kind::total)
      for (std::size_t i = 0; i < all.size(); ++i) all[i].value = total;
  }
};

template <memory_scope Scope, fold_kind Kind, class T, class Operation>
T fold(const T& x, const Operation& operation) {
  fold_operand<Kind, T, Operation> operand{x, operation};
  meet<Scope>(operand);
  return operand.value;
}

template <class Function, class Result>
struct once_operand {
  const Function& function;
  room_for<Result> result{};

  static void complete(operand_list<once_operand> all) {
    const Result result = all[0].function();
    for (std::size_t i = 0; i < all.size(); ++i) all[i].result.put(result);
  }
};

/// Waits for the group, calls its leader's `function`, and gives the result to all.
template <memory_scope Scope, class Function>
auto once_for_group(const Function& function) {
  once_operand<Function, decltype(function())> operand{function};
  meet<Scope>(operand);
  return operand.result.value;
}

} // namespace sycl::detail

#endif
