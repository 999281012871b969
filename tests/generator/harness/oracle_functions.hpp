#pragma once

// The group functions of the oracle. Each is its definition, applied to the values of all members.

#include "oracle.hpp"

namespace oracle {

#define ORACLE_OPERATION(NAME, IDENTITY, RESULT)                                                   \
  template <class T>                                                                               \
  struct NAME {                                                                                    \
    static constexpr T identity = static_cast<T>(IDENTITY);                                        \
    T operator()(T left, T right) const { return static_cast<T>(RESULT); }                         \
  };
ORACLE_OPERATION(plus, 0, left + right)
ORACLE_OPERATION(multiplies, 1, (left * right))
ORACLE_OPERATION(bit_and, -1, (left & right))
ORACLE_OPERATION(bit_or, 0, left | right)
ORACLE_OPERATION(bit_xor, 0, left ^ right)
ORACLE_OPERATION(minimum, std::numeric_limits<T>::max(), std::min(left, right))
ORACLE_OPERATION(maximum, std::numeric_limits<T>::lowest(), std::max(left, right))
#undef ORACLE_OPERATION

inline void group_barrier(group g) { g.wait(); }

/// SYCL leaves the value from a source outside the group unspecified, and kernels discard it.
template <class T>
T select_from_group(group g, T x, u32 source) {
  const std::vector<T> all = g.gather(x);
  return source < all.size() ? all[source] : T{};
}

template <class T>
T group_broadcast(group g, T x, u32 source = 0) {
  return g.gather(x).at(source);
}

template <class T>
T shift_group_left(group g, T x, u32 delta) {
  return select_from_group(g, x, g.get_local_linear_id() + delta);
}

template <class T>
T shift_group_right(group g, T x, u32 delta) {
  return select_from_group(g, x, g.get_local_linear_id() - delta);
}

template <class T>
T permute_group_by_xor(group g, T x, u32 mask) {
  return select_from_group(g, x, g.get_local_linear_id() ^ mask);
}

/// Combines `init` with the values of the first `count` members.
template <class T, class Operation>
T fold(group g, T x, u32 count, T init, Operation operation) {
  const std::vector<T> all = g.gather(x);
  for (u32 i = 0; i < count; ++i) init = operation(init, all[i]);
  return init;
}

template <class T, class Operation>
T reduce_over_group(group g, T x, T init, Operation operation) {
  return fold(g, x, g.get_local_linear_range(), init, operation);
}

template <class T, class Operation>
T reduce_over_group(group g, T x, Operation operation) {
  return reduce_over_group(g, x, Operation::identity, operation);
}

template <class T, class Operation>
T inclusive_scan_over_group(group g, T x, Operation operation, T init = Operation::identity) {
  return fold(g, x, g.get_local_linear_id() + 1, init, operation);
}

template <class T, class Operation>
T exclusive_scan_over_group(group g, T x, T init, Operation operation) {
  return fold(g, x, g.get_local_linear_id(), init, operation);
}

template <class T, class Operation>
T exclusive_scan_over_group(group g, T x, Operation operation) {
  return exclusive_scan_over_group(g, x, Operation::identity, operation);
}

template <class T, class Operation>
T joint_reduce(group g, const T* first, const T* last, T init, Operation operation) {
  g.wait();
  for (; first != last; ++first) init = operation(init, *first);
  return init;
}

inline u32 votes(group g, bool holds) { return reduce_over_group(g, u32{holds}, plus<u32>{}); }
inline bool any_of_group(group g, bool holds) { return votes(g, holds) != 0; }
inline bool none_of_group(group g, bool holds) { return votes(g, holds) == 0; }
inline bool all_of_group(group g, bool holds) {
  return votes(g, holds) == g.get_local_linear_range();
}

} // namespace oracle
