#pragma once

// Parallel reduction and scan. Each work-item sums one chunk, and the sums of the chunks are summed
// in the same way. Operands keep their order, and no identity value is needed.

#include <sycl/detail/algorithm/algorithm_steps.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail::algorithms {

inline constexpr std::size_t sum_chunk = 128;

/// Sums each chunk of `count` terms, and returns the position of the sums.
/// @clause{algorithm-grouping} @clause{algorithm-sum-type} @clause{algorithm-operand-order}
template <typename T, typename Terms, typename Operation>
auto sum_chunks(algorithm_steps& steps, const Terms& terms, std::size_t count,
                Operation operation) {
  const std::size_t chunks = chunk::count(sum_chunk, count);
  auto sums = temporary<T>(chunks);
  steps.run(chunks, [&](const slices& memory) {
    return [=, term = terms(memory), out = memory.write(sums, chunks)](std::size_t index) {
      const chunk part(index, sum_chunk, count);
      T sum = term(part.begin);
      for (std::size_t i = part.begin + 1; i < part.end; ++i) sum = operation(sum, term(i));
      out[index] = sum;
    };
  });
  return sums;
}

// @clause{algorithm-reduce} @clause{algorithm-transform-reduce}
template <typename T, typename Terms, typename Operation>
T reduce_terms(const ext::refsycl::device_policy& policy, const Terms& terms, std::size_t count,
               T init, Operation operation) {
  // @clause{algorithm-empty-range}
  if (count == 0) return init;
  algorithm_steps steps(policy);
  auto sums = sum_chunks<T>(steps, terms, count, operation);
  while ((count = chunk::count(sum_chunk, count)) > 1)
    sums = sum_chunks<T>(steps, terms_of(count, copy_of(), sums), count, operation);
  // @clause{algorithm-errors}
  steps.finish();
  return operation(init, sums.get_buffer().get_host_access(read_only)[0]);
}

/// Stands for the initial value of an inclusive scan that has none.
struct no_initial_value {};

enum class scan_kind { inclusive, exclusive };

/// Each element is read before its result is written, so `first` may equal `result`.
/// @clause{algorithm-inclusive-scan} @clause{algorithm-exclusive-scan}
template <typename T, typename In, typename Out, typename Operation, typename Init>
void scan_steps(algorithm_steps& steps, const In& first, std::size_t count, const Out& result,
                Operation operation, Init init, scan_kind kind) {
  const std::size_t chunks = chunk::count(sum_chunk, count);
  const auto sums = sum_chunks<T>(steps, terms_of(count, copy_of(), first), count, operation);
  if (chunks > 1)
    scan_steps<T>(steps, sums, chunks, sums, operation, no_initial_value(), scan_kind::inclusive);

  steps.run(chunks, [&](const slices& memory) {
    return [=, in = memory.read(first, count), before = memory.read(sums, chunks),
            out = memory.write(result, count)](std::size_t index) {
      const chunk part(index, sum_chunk, count);
      const auto scan_from = [&](std::size_t i, T sum) {
        for (; i < part.end; ++i) {
          const T next = operation(sum, in[i]);
          out[i] = kind == scan_kind::inclusive ? next : sum;
          sum = next;
        }
      };
      if constexpr (!std::is_same_v<Init, no_initial_value>) {
        scan_from(part.begin, index == 0 ? init : T(operation(init, before[index - 1])));
      } else if (index == 0) {
        const T head = in[0];
        out[0] = head;
        scan_from(1, head);
      } else {
        scan_from(part.begin, before[index - 1]);
      }
    };
  });
}

// @clause{algorithm-inclusive-scan} @clause{algorithm-exclusive-scan}
template <typename T, typename In, typename Out, typename Operation, typename Init>
Out scan_range(const ext::refsycl::device_policy& policy, const In& first, const In& last,
               const Out& result, Operation operation, Init init, scan_kind kind) {
  // @clause{algorithm-overlap}
  expect_no_overlap(length_of(first, last), result, first);
  algorithm_steps steps(policy);
  scan_steps<T>(steps, first, length_of(first, last), result, operation, init, kind);
  // @clause{algorithm-errors}
  steps.finish();
  return result + (last - first);
}

} // namespace sycl::detail::algorithms
