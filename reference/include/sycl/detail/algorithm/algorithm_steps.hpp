#pragma once

// What the parallel algorithms are made of: slices of memory, and a chain of kernels over them.

#include <sycl/ext/refsycl/execution.hpp>
#include <sycl/ext/refsycl/iterator.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace sycl::detail::algorithms {

/// Throws `errc::invalid` if a range ends before it begins.
std::size_t checked_length(std::ptrdiff_t distance);

/// Throws `errc::invalid` unless kernels of the queue can reach both ends of the memory.
void check_reachable(const queue& target, const void* first, std::size_t bytes);

template <typename Position>
std::size_t length_of(const Position& first, const Position& last) {
  return checked_length(last - first);
}

/// Whether `count` elements at two positions are the same elements, or have no byte in common.
/// @clause{algorithm-overlap}
template <typename In, typename Out>
bool same_or_apart(const In& in, const Out& out, std::size_t count) {
  const auto compare = [count](std::uintptr_t from, std::uintptr_t to, std::size_t from_step,
                               std::size_t to_step) {
    return (from == to && from_step == to_step) || from + count * from_step <= to ||
           to + count * to_step <= from;
  };
  if constexpr (std::contiguous_iterator<In> && std::contiguous_iterator<Out>)
    return compare(reinterpret_cast<std::uintptr_t>(std::to_address(in)),
                   reinterpret_cast<std::uintptr_t>(std::to_address(out)), sizeof(*in),
                   sizeof(*out));
  else if constexpr (std::is_same_v<In, Out>)
    return in.get_buffer() != out.get_buffer() || compare(in.get_index(), out.get_index(), 1, 1);
  else
    return true;
}

/// @clause{algorithm-overlap}
template <typename Out, typename... In>
void expect_no_overlap([[maybe_unused]] std::size_t count, [[maybe_unused]] const Out& result,
                       [[maybe_unused]] const In&... first) {
  REFSYCL_EXPECT((same_or_apart(first, result, count) && ...), clause{"algorithm-overlap"},
                 "the output of an algorithm overlaps a part of its input");
}

/// The part of `[0, total)` that one work-item handles on its own.
struct chunk {
  std::size_t begin, end;

  constexpr chunk(std::size_t index, std::size_t size, std::size_t total)
      : begin(index * size), end(total - begin < size ? total : begin + size) {}

  static constexpr std::size_t count(std::size_t size, std::size_t total) {
    return total / size + (total % size != 0);
  }
};

/// Gives a kernel something to subscript for the `count` elements at a position.
class slices {
public:
  slices(const queue& target, handler& cgh) : queue_(target), cgh_(cgh) {}

  template <typename Position>
  auto read(const Position& first, std::size_t count) const {
    return slice(first, count, read_only);
  }

  template <typename Position>
  auto write(const Position& first, std::size_t count) const {
    return slice(first, count, read_write);
  }

private:
  template <std::contiguous_iterator Position, typename Tag>
  auto* slice(const Position& first, std::size_t count, Tag) const {
    auto* const memory = std::to_address(first);
    // @clause{algorithm-unreachable-memory}
    check_reachable(queue_, memory, count * sizeof(*memory));
    return memory;
  }

  template <typename T, typename Allocator, typename Tag>
  auto slice(const ext::refsycl::buffer_position<T, Allocator>& first, std::size_t count,
             Tag mode) const {
    buffer<T, 1, Allocator> whole = first.get_buffer();
    // @clause{algorithm-buffer-positions} @clause{algorithm-invalid-range}
    return accessor(whole, cgh_, range<1>(count),
                    id<1>(static_cast<std::size_t>(first.get_index())), mode);
  }

  const queue& queue_;
  handler& cgh_;
};

/// Makes, within a step, the function from `i` to `function(first[i]...)`.
/// @clause{algorithm-function-state}
template <typename Function, typename... Positions>
auto terms_of(std::size_t count, Function function, Positions... first) {
  return [=](const slices& memory) {
    return [function, ... in = memory.read(first, count)](std::size_t i) {
      return function(in[i]...);
    };
  };
}

/// A function object that returns a copy of its argument.
struct copy_of {
  template <typename T>
  constexpr T operator()(const T& value) const {
    return value;
  }
};

/// The kernels of one algorithm call, each after the one before.
/// @clause{algorithm-usm-in-order} @clause{algorithm-usm-unordered} @clause{algorithm-blocks}
class algorithm_steps {
public:
  explicit algorithm_steps(const ext::refsycl::device_policy& policy) : queue_(policy.queue()) {}
  algorithm_steps(const algorithm_steps&) = delete;
  algorithm_steps& operator=(const algorithm_steps&) = delete;

  /// Waits, so that no kernel outlives a call that throws half-way.
  ~algorithm_steps() { last_.wait(); }

  /// Runs `work(i)` for each `i` below `count`, where `work` is what `prepare(slices)` returns.
  template <typename Prepare>
  void run(std::size_t count, Prepare prepare) {
    // @clause{algorithm-empty-range}
    if (count == 0) return;
    // @clause{algorithm-function-objects} @clause{algorithm-usm-in-order}
    // @clause{algorithm-usm-unordered}
    last_ = queue_.submit([&](handler& cgh) {
      // @clause{algorithm-sort}
      cgh.depends_on(last_);
      cgh.parallel_for(range<1>(count),
                       [work = prepare(slices(queue_, cgh))](id<1> index) { work(index[0]); });
    });
  }

  /// Waits, and passes the errors of the kernels to the queue's handler. @clause{algorithm-errors}
  /// @clause{algorithm-blocks}
  void finish() { last_.wait_and_throw(); }

private:
  queue queue_;
  event last_;
};

/// Runs an algorithm that is a single kernel.
template <typename Prepare>
void run_one_step(const ext::refsycl::device_policy& policy, std::size_t count, Prepare prepare) {
  algorithm_steps steps(policy);
  steps.run(count, prepare);
  // @clause{algorithm-errors}
  steps.finish();
}

/// Stores `count` terms at `result`, and returns the position after them.
/// @clause{algorithm-copy} @clause{algorithm-transform}
template <typename Terms, typename Out>
Out store_terms(const ext::refsycl::device_policy& policy, const Terms& terms, std::size_t count,
                const Out& result) {
  run_one_step(policy, count, [&](const slices& memory) {
    return [term = terms(memory), out = memory.write(result, count)](std::size_t i) {
      out[i] = term(i);
    };
  });
  return result + static_cast<std::ptrdiff_t>(count);
}

/// The position of `count` new elements without values.
template <typename T>
auto temporary(std::size_t count) {
  REFSYCL_EXPECT(is_device_copyable_v<T>, clause{"algorithm-element-copyable"},
                 "an algorithm keeps values of a type that is not device copyable");
  return ext::refsycl::begin(buffer<T>(range<1>(count)));
}

} // namespace sycl::detail::algorithms

namespace sycl::ext::refsycl {
namespace impl = detail::algorithms;
}
