#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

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
          "[clause:restrict-same-results][clause:restrict-derived-pointers]") {
  sycl::queue queue;
  device_array<int> values(queue, 5);
  queue.single_task([a = values.data(), b = values.data() + 1]() [[intel::kernel_args_restrict]] {
    const int zero = *b;
    int* const either = zero == 0 ? a : b;
    *a = 1;
    *either = 2;
    b[1] = *a;
    a[zero] += 1;
    b[2] = *a;
    *a = 4;
    b[3] = *either;
  });
  CHECK(values.read() == std::vector{4, 0, 2, 3, 4});
}

TEST_CASE("The attribute promises nothing on a function that a kernel calls",
          "[clause:restrict-kernels-only]") {
  sycl::queue queue;
  const device_array<int> value(queue, 1);
  CHECK(support::on_device(queue, write_both{value.data(), value.data()}) == 2);
}

TEST_CASE("Arguments may share what the kernel only reads", "[clause:restrict-shared-reads]") {
  sycl::queue queue;
  device_array<int> input(queue, {2, 3}), products(queue, 2);
  const int *left = input.data(), *right = input.data();
  queue.parallel_for(2, [=, out = products.data()](sycl::id<1> i) [[intel::kernel_args_restrict]] {
    out[i] = left[i];
    out[i] *= right[1 - i] + right[i];
  });
  CHECK(products.read() == std::vector{10, 15});
}

TEST_CASE("Arguments may be interleaved parts of one allocation or buffer",
          "[clause:restrict-separate-parts]") {
  sycl::queue queue;
  device_array<int> pairs(queue, support::sequence(4));
  sycl::buffer<int> buffer{4};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor low{buffer, group}, high{buffer, group};
    int *even = pairs.data(), *odd = even + 1, *end = even + 4;
    group.parallel_for(2, [=](sycl::id<1> i) [[intel::kernel_args_restrict]] {
      low[i] = even[2 * i] += 10;
      high[i + 2] = odd[2 * i] += static_cast<int>(end - even) * 5;
    });
  });
  CHECK(support::contents(buffer) == std::vector{10, 12, 21, 23});
  CHECK(pairs.read() == std::vector{10, 21, 12, 23});
}

TEST_CASE("The attribute goes with each kind of launch, and with other attributes",
          "[clause:restrict-every-launch]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> sums(queue, 4), steps(queue, {1, 10, 100});
  int *sum = sums.data(), *step = steps.data();
  queue.single_task([=]() [[intel::kernel_args_restrict]] { sum[0] += step[0]; });
  queue.parallel_for(2, [=](sycl::id<1> i) [[intel::kernel_args_restrict]] { sum[i] += step[1]; });
  const auto in_pairs = [=](sycl::nd_item<1> item)
                            [[intel::kernel_args_restrict, sycl::reqd_work_group_size(2)]] {
                              sum[item.get_global_id(0)] += step[2];
                            };
  queue.parallel_for(sycl::nd_range<1>{4, 2}, in_pairs);
  CHECK(sums.read() == std::vector{111, 110, 100, 100});

  SKIP_WITHOUT_DEVICE_COMPILER();
  CHECK_ERRC(nd_range, queue.parallel_for(sycl::nd_range<1>{4, 4}, in_pairs));
}
