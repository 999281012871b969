#include "support/aspects.hpp"
#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

using support::device_array;
using support::on_device;

template <int N>
class numbered;
class declared_ahead;
class by_index;
namespace names {
class in_namespace;
} // namespace names

struct self_named {
  void operator()() const { *to = 4; }
  int* to;
};

namespace {

template <class T>
struct store {
  T* to;
  T value;
  void operator()() const { *to = value; }
  void operator()(sycl::id<1> i) const { to[i] = value + static_cast<T>(i[0]); }
};

struct inherited_store : store<int> {};

/// Leaves a digit in a log when it is made, added to and destroyed.
struct logger {
  explicit logger(int& to) : log(to) { note(1); }
  logger(const logger&) = delete;
  logger& operator=(const logger&) = delete;
  ~logger() { note(3); }
  void operator+=(int digit) { note(digit); }
  void note(int digit);
  int& log;
};

int host_only(int depth) {
  if (depth == 0) throw std::runtime_error{"bottom"};
  return *std::make_unique<int>(host_only(depth - 1));
}

template <int N>
void store_unnamed(sycl::queue& queue, int* to) {
  queue.single_task([=] { to[N] = N + 10; });
}

template <int N>
void store_named(sycl::queue& queue, int* to) {
  queue.single_task<numbered<N>>([=] { to[N] = N + 20; });
}

using writer = sycl::accessor<int, 1, sycl::access_mode::write>;

struct nested_accessors : writer {
  writer pair[2];
  struct {
    writer deep;
  } inner;

  void operator()() const {
    (*this)[0] = 1;
    pair[0][0] = 2;
    pair[1][0] = 3;
    inner.deep[0] = 4;
  }
};

} // namespace

TEST_CASE("A function object is a kernel, by any of its call operators",
          "[clause:kernel-function-object][clause:kernel-definition-forms]") {
  sycl::queue queue;
  device_array<int> numbers(queue, 3);
  device_array<float> real(queue, 1);
  queue.single_task(store<int>{numbers.data(), 7});
  queue.parallel_for<by_index>(2, store<int>{numbers.data() + 1, 20});
  queue.single_task(store<float>{real.data(), 0.5F});
  CHECK(numbers.read() == std::vector{7, 20, 21});
  CHECK(real.read() == std::vector{0.5F});
}

TEST_CASE("A function object may inherit its operator and its members",
          "[clause:kernel-function-inherited]") {
  sycl::queue queue;
  device_array<int> number(queue, 1);
  queue.single_task(inherited_store{{number.data(), 9}});
  CHECK(number.read() == std::vector{9});
}

TEST_CASE("A kernel takes along what it calls, and nothing else",
          "[clause:device-function-reach][clause:host-function-unrestricted]") {
  sycl::queue queue;
  CHECK(on_device(queue, [] {
          int log = 0;
          logger{log} += 2;
          return log;
        }) == 123);
  CHECK_THROWS_AS(host_only(2), std::runtime_error);
}

void logger::note(int digit) { log = log * 10 + digit; }

TEST_CASE("Each lambda is a kernel of its own", "[clause:kernel-name-lambda]") {
  sycl::queue queue;
  device_array<int> values(queue, 4);
  int* to = values.data();
  store_unnamed<0>(queue, to);
  store_unnamed<1>(queue, to);
#define STORE(INDEX) queue.single_task([=] { to[INDEX] = (INDEX) + 10; })
#define STORE_TWICE() STORE(2), STORE(3)
  STORE_TWICE();
  CHECK(values.read() == std::vector{10, 11, 12, 13});
}

TEST_CASE("An incomplete type names a kernel",
          "[clause:kernel-name-type][clause:kernel-name-template-arguments]") {
  sycl::queue queue;
  device_array<int> values(queue, 2);
  store_named<0>(queue, values.data());
  store_named<1>(queue, values.data());
  CHECK(values.read() == std::vector{20, 21});
  CHECK(sycl::get_kernel_id<numbered<0>>() != sycl::get_kernel_id<numbered<1>>());
  CHECK(std::ranges::count(sycl::get_kernel_ids(), sycl::get_kernel_id<numbered<1>>()) == 1);
}

TEST_CASE("A name is declared ahead or in place, or is the function object's class",
          "[clause:kernel-name-declarable][clause:kernel-name-function-object]") {
  sycl::queue queue;
  device_array<int> values(queue, 4);
  int* const to = values.data();
  queue.single_task<declared_ahead>([=] { to[0] = 1; });
  queue.single_task<names::in_namespace>([=] { to[1] = 2; });
  queue.single_task<class declared_in_place>([=] { to[2] = 3; });
  queue.single_task(self_named{to + 3});
  CHECK(values.read() == std::vector{1, 2, 3, 4});
  CHECK(std::ranges::count(sycl::get_kernel_ids(), sycl::get_kernel_id<declared_ahead>()) == 1);
  CHECK(std::ranges::count(sycl::get_kernel_ids(), sycl::get_kernel_id<self_named>()) == 1);
}

TEST_CASE("Captures and members arrive with the values that they had",
          "[clause:kernel-argument-values]") {
  sycl::queue queue;
  device_array<int> values(queue, 3);
  for (const int i : {0, 1})
    queue.submit([&](sycl::handler& group) {
      int captured = i + 1;
      group.single_task([captured, to = values.data() + i] { *to = captured; });
      captured = 0; // NOLINT(clang-analyzer-deadcode.DeadStores): the kernel is not to see it.
    });
  queue.submit([&](sycl::handler& group) {
    store<int> object{values.data() + 2, 3};
    group.single_task(object);
    object.value = 0;
  });
  CHECK(values.read() == std::vector{1, 2, 3});
}

TEST_CASE("SYCL's own types are legal arguments", "[clause:kernel-argument-types]") {
  using sycl::access_mode, sycl::target;
  sycl::queue queue;
  const int given = 1;
  sycl::buffer<int> in{&given, 1}, out{1}, old_out{1};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor<int, 1, access_mode::write, target::device> to{out, group};
    const sycl::accessor<int, 1, access_mode::write, target::global_buffer> old_to{old_out, group};
    const sycl::accessor<int, 1, access_mode::read, target::constant_buffer> from{in, group};
    const sycl::accessor<int, 1, access_mode::read_write, target::local> old_tile{1, group};
    const sycl::local_accessor<int> tile{1, group};
    sycl::stream text{64, 16, group};
    const sycl::id<2> place{0, 2};
    const sycl::range<2> extent{1, 3};
    const sycl::vec<int, 2> pair{0, 4};
    const sycl::marray<int, 3> triple{0, 0, 5};
    group.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      text << "";
      old_tile[0] = 10 * from[0] + static_cast<int>(place[1]);
      tile[0] = 100 * static_cast<int>(extent[1]) + 10 * pair[1] + triple[2];
      old_to[0] = old_tile[0];
      to[0] = tile[0];
    });
  });
  CHECK(support::contents(old_out).front() == 12);
  CHECK(support::contents(out).front() == 345);
}

TEST_CASE("Image accessors are legal arguments", "[clause:kernel-argument-images]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  constexpr auto format = sycl::image_format::r32g32b32a32_sfloat;
  sycl::float4 first{1}, second{2};
  sycl::unsampled_image<1> plain{&first, format, sycl::range{1}};
  sycl::sampled_image<1> sampled{&second,
                                 format,
                                 {sycl::addressing_mode::clamp_to_edge,
                                  sycl::coordinate_normalization_mode::unnormalized,
                                  sycl::filtering_mode::nearest},
                                 sycl::range{1}};
  device_array<float> sum(queue, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::unsampled_image_accessor<sycl::float4, 1, sycl::access_mode::read> a{plain, group};
    const sycl::sampled_image_accessor<sycl::float4, 1> b{sampled, group};
    group.single_task([a, b, to = sum.data()] { *to = a.read(0)[0] + b.read(0.5F)[0]; });
  });
  CHECK(sum.read().front() == 3);
}

TEST_CASE("Accessors work inside arrays, members and bases",
          "[clause:kernel-argument-aggregates]") {
  sycl::queue queue;
  sycl::buffer<int> a{1}, b{1}, c{1}, d{1};
  queue.submit([&](sycl::handler& group) {
    group.single_task(nested_accessors{{a, group}, {{b, group}, {c, group}}, {{d, group}}});
  });
  int expected = 0;
  for (const auto& buffer : {a, b, c, d}) CHECK(support::contents(buffer).front() == ++expected);
}
