#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <utility>
#include <vector>

using support::device_array;
using sycl::aspect;
using sycl::nd_item;
using sycl::nd_range;

class in_two_dimensions;

namespace {

// No device is both, so every device lacks one of the two.
[[sycl::device_has(aspect::cpu)]] int on_cpu() { return 1; }
int on_gpu [[sycl::device_has(aspect::gpu)]] () { return 2; }

struct declared_once {
  [[sycl::reqd_work_group_size(4)]] void operator()(nd_item<1>) const;
};
void declared_once::operator()(nd_item<1>) const {}

struct declared_thrice {
  [[sycl::reqd_work_group_size(4), sycl::reqd_work_group_size(4)]] void
  operator()(nd_item<1>) const;
};
[[sycl::reqd_work_group_size(4)]] void declared_thrice::operator()(nd_item<1>) const {}

struct two_shapes {
  [[sycl::reqd_work_group_size(4)]] void operator()(nd_item<1>) const {}
  void operator() [[sycl::reqd_work_group_size(2, 1)]] (nd_item<2>) const {}
};

struct inherited_shape : declared_once {};

struct position {
  position() = default;
  position(nd_item<1> /*item*/) {}
};

/// A member of its base, the constructor of the argument, is called before its call operator.
struct takes_its_base : position {
  [[sycl::reqd_work_group_size(4)]] void operator()(position) const {}
};

template <std::size_t Rows, std::size_t Columns>
auto needs_sizes() {
  [[maybe_unused]] constexpr std::size_t one = 1;
  return [](nd_item<2>) [[sycl::reqd_work_group_size(Rows * one, Columns)]] {};
}

template <aspect Aspect>
struct needs_aspect {
  [[sycl::device_has(Aspect)]] void operator()() const {}
};

template <std::uint32_t Size>
void check_sub_group_size(sycl::queue& queue) {
  CAPTURE(Size);
  device_array<std::size_t> size(queue, 1);
  const auto launch = [&] {
    queue.parallel_for(nd_range<1>{64, 64},
                       [to = size.data()](nd_item<1> item) [[sycl::reqd_sub_group_size(Size)]] {
                         if (item.get_global_id(0) == 0)
                           *to = item.get_sub_group().get_local_range()[0];
                       });
  };
  const auto offered = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(offered, Size) == 0) {
    CHECK_ERRC(kernel_not_supported, launch());
  } else {
    launch();
    CHECK(size.read().front() == Size);
  }
}

/// Checks that the kernel runs if the device has the aspect, and is refused if not.
template <class Kernel>
void check_needs(sycl::queue& queue, aspect needed, const Kernel& kernel) {
  if (queue.get_device().has(needed))
    CHECK_NOTHROW(queue.single_task(kernel).wait_and_throw());
  else
    CHECK_ERRC(kernel_not_supported, queue.single_task(kernel));
}

} // namespace

TEST_CASE("A required work-group size is in the order of a range",
          "[clause:attribute-work-group-size][clause:attribute-work-group-size-mismatch]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  device_array<std::size_t> sizes(queue, 3);
  const auto kernel = [to = sizes.data()](nd_item<3> item) [[sycl::reqd_work_group_size(2, 3, 4)]] {
    if (item.get_global_linear_id() == 0)
      for (int d = 0; d < 3; ++d) to[d] = item.get_local_range(d);
  };
  queue.parallel_for(nd_range<3>{{12, 12, 12}, {2, 3, 4}}, kernel);
  CHECK(sizes.read() == std::vector<std::size_t>{2, 3, 4});
  CHECK_ERRC(nd_range, queue.parallel_for(nd_range<3>{{12, 12, 12}, {4, 3, 2}}, kernel));
  CHECK_NOTHROW(queue.parallel_for(nd_range<3>{{12, 12, 12}, {4, 3, 2}}, [](nd_item<3>) {}).wait());
}

TEST_CASE("Each overload of a call operator has its own attributes",
          "[clause:attribute-position]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  CHECK_NOTHROW(queue.parallel_for(nd_range<1>{4, 4}, two_shapes{}).wait_and_throw());
  CHECK_NOTHROW(queue.parallel_for<in_two_dimensions>(nd_range<2>{{2, 2}, {2, 1}}, two_shapes{})
                    .wait_and_throw());
  CHECK_ERRC(nd_range, queue.parallel_for(nd_range<1>{4, 2}, two_shapes{}));
  CHECK_ERRC(nd_range,
             queue.parallel_for<in_two_dimensions>(nd_range<2>{{2, 2}, {1, 2}}, two_shapes{}));
}

TEST_CASE("An inherited call operator brings its attributes",
          "[clause:kernel-function-inherited][clause:attribute-position]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  CHECK_ERRC(nd_range, sycl::queue{}.parallel_for(nd_range<1>{4, 2}, inherited_shape{}));
  CHECK_ERRC(nd_range, sycl::queue{}.parallel_for(nd_range<1>{4, 2}, takes_its_base{}));
}

TEST_CASE("An attribute follows a lambda's parameters and may take a template's arguments",
          "[clause:attribute-constant-arguments][clause:attribute-position]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  const nd_range<2> shape{{6, 6}, {2, 3}};
  CHECK_NOTHROW(queue.parallel_for(shape, needs_sizes<2, 3>()).wait_and_throw());
  CHECK_ERRC(nd_range, queue.parallel_for(shape, needs_sizes<3, 2>()));
}

TEST_CASE("A kernel that a device cannot run is refused, and hinders no other",
          "[clause:optional-feature-unsupported][clause:optional-feature-speculation]"
          "[clause:optional-feature-list]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  constexpr std::size_t huge = 1 << 30;
  CHECK_ERRC(kernel_not_supported,
             queue.parallel_for(nd_range<2>{{1, huge}, {1, huge}}, needs_sizes<1, huge>()));
  check_sub_group_size<3>(queue);
  check_needs(queue, aspect::cpu, needs_aspect<aspect::cpu>{});
  check_needs(queue, aspect::gpu, needs_aspect<aspect::gpu>{});
  CHECK(support::on_device(queue, [] { return 5; }) == 5);
}

TEST_CASE("A required sub-group size is the size that the kernel gets",
          "[clause:attribute-sub-group-size]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  check_sub_group_size<8>(queue);
  check_sub_group_size<32>(queue);
}

TEST_CASE("A kernel may give hints", "[clause:attribute-hint-forms]") {
  sycl::queue queue;
  device_array<int> values(queue, 4);
  queue.parallel_for(
      nd_range<2>{{2, 2}, {1, 2}},
      [to = values.data()](nd_item<2> item)
          [[sycl::work_group_size_hint(1, 2), sycl::vec_type_hint(sycl::vec<int, 4>)]] {
            to[item.get_global_linear_id()] = static_cast<int>(item.get_local_id(1));
          });
  CHECK(values.read() == std::vector{0, 1, 0, 1});
}

TEST_CASE("An attribute of the first declaration holds, whether or not it is repeated",
          "[clause:attribute-first-declaration][clause:attribute-repeated]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  CHECK_NOTHROW(queue.parallel_for(nd_range<1>{4, 4}, declared_thrice{}).wait_and_throw());
  CHECK_ERRC(nd_range, queue.parallel_for(nd_range<1>{4, 2}, declared_thrice{}));
  CHECK_ERRC(nd_range, queue.parallel_for(nd_range<1>{4, 2}, declared_once{}));
}

TEST_CASE("A kernel needs the aspects that it lists", "[clause:attribute-device-has]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  check_needs(queue, aspect::cpu, needs_aspect<aspect::cpu>{});
  check_needs(queue, aspect::gpu, needs_aspect<aspect::gpu>{});
  CHECK_ERRC(kernel_not_supported,
             queue.single_task([]() [[using sycl: device_has(aspect::cpu, aspect::gpu)]] {}));
  CHECK_NOTHROW(queue.single_task([]() [[sycl::device_has()]] {}).wait_and_throw());
}

TEST_CASE("A kernel needs the optional features that it uses",
          "[clause:optional-feature-use][clause:optional-feature-unsupported]") {
  sycl::queue queue;
  device_array<float> value(queue, 1, 1.0F);
  check_needs(queue, aspect::fp16, [x = value.data()] { *x = sycl::half{*x} + 1; });
  check_needs(queue, aspect::fp64, [x = value.data()] { *x = static_cast<float>(*x * 0.1); });
}

TEST_CASE("The host calls a function whatever aspects it lists",
          "[clause:attribute-no-host-effect]") {
  CHECK(on_cpu() + on_gpu() == 3);
}
