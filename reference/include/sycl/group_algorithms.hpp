#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/group/collectives.hpp>
#include <sycl/detail/group/joint_algorithms.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/known_identity.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl {
namespace detail {

/// A pointer or a `multi_ptr`.
/// @clause{group-algorithm-unavailable} @clause{joint-iterators}
template <class Ptr>
concept pointer_like = requires(Ptr pointer) {
  pointer[0];
  pointer - pointer;
};

template <pointer_like Ptr>
using pointee = std::remove_cvref_t<decltype(std::declval<Ptr>()[0])>;

// @clause{shuffles-sub-group-only}
template <class Group>
concept is_sub_group = std::same_as<std::decay_t<Group>, sub_group>;

/// A function object that combines two `T`. SYCL defines only the calls with one of its own.
/// @clause{group-algorithm-operations} @clause{group-algorithm-any-operation}
/// @clause{group-algorithm-unavailable}
template <class Operation, class T>
concept operation_on = requires(const Operation& operation, T& x) { operation(x, x); };

} // namespace detail

/// The combination of the `x` of all work-items. @clause{reduce-over-group}
template <detail::any_group Group, class T, class Operation>
  requires detail::operation_on<Operation, T>
T reduce_over_group(Group /*g*/, T x, Operation operation) {
  return detail::fold<Group::fence_scope, detail::fold_kind::total>(x, operation);
}

/// The combination of `init`, once, and the `x` of all work-items. @clause{group-algorithm-init}
/// @clause{group-algorithm-accumulator}
template <detail::any_group Group, class V, class T, class Operation>
  requires detail::operation_on<Operation, T>
T reduce_over_group(Group g, V x, T init, Operation operation) {
  return static_cast<T>(operation(init, sycl::reduce_over_group(g, static_cast<T>(x), operation)));
}

/// The combination of the `x` of the work-items up to the caller. @clause{scan-over-group}
template <detail::any_group Group, class T, class Operation>
  requires detail::operation_on<Operation, T>
T inclusive_scan_over_group(Group /*g*/, T x, Operation operation) {
  return detail::fold<Group::fence_scope, detail::fold_kind::inclusive>(x, operation);
}

/// Likewise, after `init`. @clause{group-algorithm-init}
template <detail::any_group Group, class V, class Operation, class T>
  requires detail::operation_on<Operation, T>
T inclusive_scan_over_group(Group g, V x, Operation operation, T init) {
  return static_cast<T>(
      operation(init, sycl::inclusive_scan_over_group(g, static_cast<T>(x), operation)));
}

/// The combination of `init` and the `x` of the work-items before the caller.
/// @clause{group-algorithm-init}
template <detail::any_group Group, class V, class T, class Operation>
  requires detail::operation_on<Operation, T>
T exclusive_scan_over_group(Group g, V x, T init, Operation operation) {
  const T before =
      detail::fold<Group::fence_scope, detail::fold_kind::exclusive>(static_cast<T>(x), operation);
  return g.leader() ? init : static_cast<T>(operation(init, before));
}

/// Likewise, from the operation's identity. @clause{scan-over-group}
template <detail::any_group Group, class T, class Operation>
  requires detail::operation_on<Operation, T>
T exclusive_scan_over_group(Group g, T x, Operation operation) {
  return sycl::exclusive_scan_over_group(g, x, known_identity_v<Operation, T>, operation);
}

/// The combination of `init` and the values of a range.
/// @clause{joint-reduce} @clause{joint-empty-range}
template <detail::any_group Group, detail::pointer_like Ptr, class T, class Operation>
  requires detail::operation_on<Operation, T>
T joint_reduce(Group g, Ptr first, Ptr last, T init, Operation operation) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last, init));
  // @clause{group-algorithm-accumulator}
  detail::partial<T, true> result{init};
  result.merge(detail::joint_fold<T>(
                   g, last - first, [&](std::size_t i) { return first[i]; }, operation),
               operation);
  return result.value();
}

/// The combination of the values of a range; the identity if it is empty.
/// @clause{joint-reduce} @clause{joint-reduce-empty-identity} @clause{joint-range}
template <detail::any_group Group, detail::pointer_like Ptr, class Operation>
  requires detail::operation_on<Operation, detail::pointee<Ptr>>
detail::pointee<Ptr> joint_reduce(Group g, Ptr first, Ptr last, Operation operation) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last));
  // @clause{group-algorithm-accumulator}
  using T = detail::pointee<Ptr>;
  const auto result =
      detail::joint_fold<T>(g, last - first, [&](std::size_t i) { return first[i]; }, operation);
  if (!result.empty()) return result.value();
  if constexpr (has_known_identity_v<Operation, T>) return known_identity_v<Operation, T>;
  return T{};
}

/// Writes the inclusive scan of a range to `result`, which may be `first`, and gives the end of
/// what it wrote. @clause{joint-scan}
template <detail::any_group Group, detail::pointer_like InPtr, detail::pointer_like OutPtr,
          class Operation>
  requires detail::operation_on<Operation, detail::pointee<OutPtr>>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, Operation operation) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last, result));
  return detail::joint_scan<detail::fold_kind::inclusive>(
      g, first, last - first, result, detail::partial<detail::pointee<OutPtr>, true>{}, operation);
}

/// Likewise, after `init`. @clause{joint-scan}
template <detail::any_group Group, detail::pointer_like InPtr, detail::pointer_like OutPtr,
          class Operation, class T>
  requires detail::operation_on<Operation, T>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, Operation operation,
                            T init) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last, result, init));
  return detail::joint_scan<detail::fold_kind::inclusive>(
      g, first, last - first, result, detail::partial<T, true>{init}, operation);
}

/// Writes the exclusive scan of a range, from `init`, to `result`, which may be `first`, and gives
/// the end of what it wrote. @clause{joint-scan}
template <detail::any_group Group, detail::pointer_like InPtr, detail::pointer_like OutPtr, class T,
          class Operation>
  requires detail::operation_on<Operation, T>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, T init,
                            Operation operation) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last, result, init));
  return detail::joint_scan<detail::fold_kind::exclusive>(
      g, first, last - first, result, detail::partial<T, true>{init}, operation);
}

/// Likewise, from the operation's identity. @clause{joint-scan}
template <detail::any_group Group, detail::pointer_like InPtr, detail::pointer_like OutPtr,
          class Operation>
  requires detail::operation_on<Operation, detail::pointee<OutPtr>>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, Operation operation) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last, result));
  return sycl::joint_exclusive_scan(
      g, first, last, result, known_identity_v<Operation, detail::pointee<OutPtr>>, operation);
}

/// Whether `holds` is true for some work-item. @clause{group-votes}
template <detail::any_group Group>
bool any_of_group(Group g, bool holds) {
  return sycl::reduce_over_group(g, holds ? 1U : 0U, maximum<>{}) != 0;
}

/// Whether `holds` is true for every work-item. @clause{group-votes}
template <detail::any_group Group>
bool all_of_group(Group g, bool holds) {
  return !sycl::any_of_group(g, !holds);
}

/// Whether `holds` is true for no work-item. @clause{group-votes}
template <detail::any_group Group>
bool none_of_group(Group g, bool holds) {
  return !sycl::any_of_group(g, holds);
}

/// Whether the `x` of some work-item satisfies the predicate. @clause{group-votes}
template <detail::any_group Group, class T, class Predicate>
bool any_of_group(Group g, T x, Predicate predicate) {
  return sycl::any_of_group(g, static_cast<bool>(predicate(x)));
}

/// Whether the `x` of every work-item satisfies the predicate. @clause{group-votes}
template <detail::any_group Group, class T, class Predicate>
bool all_of_group(Group g, T x, Predicate predicate) {
  return sycl::all_of_group(g, static_cast<bool>(predicate(x)));
}

/// Whether the `x` of no work-item satisfies the predicate. @clause{group-votes}
template <detail::any_group Group, class T, class Predicate>
bool none_of_group(Group g, T x, Predicate predicate) {
  return sycl::none_of_group(g, static_cast<bool>(predicate(x)));
}

/// Whether some value of a range satisfies the predicate. @clause{joint-votes}
template <detail::any_group Group, detail::pointer_like Ptr, class Predicate>
bool joint_any_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(first, last));
  const auto found = detail::joint_fold<unsigned>(
      g, last - first, [&](std::size_t i) { return static_cast<bool>(predicate(first[i])); },
      maximum<>{});
  return !found.empty() && found.value() != 0;
}

/// Whether every value of a range satisfies the predicate. @clause{joint-votes}
template <detail::any_group Group, detail::pointer_like Ptr, class Predicate>
bool joint_all_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, [&](auto&& value) { return !predicate(value); });
}

/// Whether no value of a range satisfies the predicate. @clause{joint-votes}
template <detail::any_group Group, detail::pointer_like Ptr, class Predicate>
bool joint_none_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, predicate);
}

/// The `x` of the work-item `source`, which each work-item chooses for itself.
/// @clause{select-from-group} @clause{shuffles-sub-group-only}
/// @clause{shuffles-any-type}
template <detail::is_sub_group Group, detail::trivially_copyable T>
T select_from_group(Group g, T x, typename Group::id_type source) {
  return detail::exchange<Group::fence_scope>(x, source[0], g.get_local_linear_id());
}

/// The `x` of the work-item whose id is greater by `delta`. @clause{shift-group}
template <detail::is_sub_group Group, detail::trivially_copyable T>
T shift_group_left(Group g, T x, typename Group::linear_id_type delta = 1) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(delta));
  return sycl::select_from_group(g, x, g.get_local_id() + delta);
}

/// The `x` of the work-item whose id is less by `delta`. @clause{shift-group}
template <detail::is_sub_group Group, detail::trivially_copyable T>
T shift_group_right(Group g, T x, typename Group::linear_id_type delta = 1) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(delta));
  return sycl::select_from_group(g, x, g.get_local_id() - delta);
}

/// The `x` of the work-item whose id differs in the bits of `mask`. @clause{permute-group}
template <detail::is_sub_group Group, detail::trivially_copyable T>
T permute_group_by_xor(Group g, T x, typename Group::linear_id_type mask) {
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(mask));
  return sycl::select_from_group(g, x, g.get_local_id() ^ mask);
}

} // namespace sycl
