#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <vector>

using support::device_array;

namespace {

struct add_twice {
  sycl::accessor<int, 1, sycl::access_mode::read> from;
  int* to;
  [[intel::kernel_args_restrict]] void operator()(sycl::id<1> i) const {
    to[i] += from[i];
    to[i] += from[i];
  }
};

/// Gives 2 if the two pointers are the same, unless the compiler takes them to differ.
struct write_both {
  int *first, *second;
  [[intel::kernel_args_restrict]] int operator()() const {
    *first = 1;
    *second = 2;
    return *first;
  }
};

} // namespace

TEST_CASE("The macro of kernel_args_restrict is 1", "[clause:restrict-macro]") {
  STATIC_CHECK(SYCL_EXT_INTEL_KERNEL_ARGS_RESTRICT == 1);
}

TEST_CASE("Disjoint arguments give the same results, with the attribute in either position",
          "[clause:restrict-position][clause:restrict-same-results]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> values(queue, 3);
  sycl::buffer<int> buffer{3};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor elements{buffer, group, sycl::write_only};
    group.parallel_for(3, [=, to = values.data()](int i) [[intel::kernel_args_restrict]] {
      elements[i] = i;
      to[i] = 100 * elements[i];
    });
  });
  queue.submit([&](sycl::handler& group) {
    group.parallel_for(3, add_twice{{buffer, group}, values.data()});
  });
  CHECK(values.read() == std::vector{0, 102, 204});
}

TEST_CASE("Pointers that derive from one argument may still overlap",
          "[clause:restrict-same-results]") {
  sycl::queue queue;
  device_array<int> values(queue, 2), result(queue, 1);
  queue.single_task([a = values.data(), b = result.data()]() [[intel::kernel_args_restrict]] {
    int* either = *b == 0 ? a : b;
    *a = 1;
    *either = 2;
    a[*b] += 1;
    *b = *a;
  });
  CHECK(result.read().front() == 3);
}

TEST_CASE("The attribute promises nothing on a function that a kernel calls",
          "[clause:restrict-kernels-only]") {
  sycl::queue queue;
  const device_array<int> value(queue, 1);
  CHECK(support::on_device(queue, write_both{value.data(), value.data()}) == 2);
}
