#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <numeric>
#include <stdexcept>
#include <vector>

using support::device_array;
using support::on_device;

template <int N>
class numbered;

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

/// Whether a kernel sees each byte of a capture of this size and alignment.
template <std::size_t Size, std::size_t Alignment>
bool passes_bytes(sycl::queue& queue) {
  struct alignas(Alignment) block {
    std::array<unsigned char, Size> bytes;
  } captured{};
  for (std::size_t i = 0; i < Size; ++i) captured.bytes[i] = i % 251;
  const std::vector<unsigned char> expected(captured.bytes.begin(), captured.bytes.end());
  device_array<unsigned char> seen(queue, Size);
  queue.parallel_for(Size,
                     [captured, to = seen.data()](std::size_t i) { to[i] = captured.bytes[i]; });
  captured = {};
  return seen.read() == expected;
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
          "[clause:kernel-function-object]") {
  sycl::queue queue;
  device_array<int> numbers(queue, 4);
  device_array<float> real(queue, 1);
  queue.single_task(store<int>{numbers.data(), 7});
  queue.parallel_for(2, store<int>{numbers.data() + 1, 20});
  queue.single_task(inherited_store{{numbers.data() + 3, 9}});
  queue.single_task(store<float>{real.data(), 0.5F});
  CHECK(numbers.read() == std::vector{7, 20, 21, 9});
  CHECK(real.read() == std::vector{0.5F});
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
#ifdef __SYCL_DEVICE_ONLY__
  [] {}(); // The passes now count the lambdas of this function differently.
#endif
#define STORE(INDEX) queue.single_task([=] { to[INDEX] = (INDEX) + 10; })
#define STORE_TWICE() STORE(2), STORE(3)
  STORE_TWICE();
  CHECK(values.read() == std::vector{10, 11, 12, 13});
}

TEST_CASE("An incomplete type names a kernel", "[clause:kernel-name-type]") {
  sycl::queue queue;
  device_array<int> values(queue, 3);
  store_named<0>(queue, values.data());
  store_named<1>(queue, values.data());
  queue.single_task<class declared_in_place>([to = values.data()] { to[2] = 22; });
  CHECK(values.read() == std::vector{20, 21, 22});
  CHECK(sycl::get_kernel_id<numbered<0>>() != sycl::get_kernel_id<numbered<1>>());
}

TEST_CASE("Arguments of any size and alignment arrive as they were",
          "[clause:kernel-argument-values]") {
  sycl::queue queue;
  CHECK(passes_bytes<3, 1>(queue));
  CHECK(passes_bytes<256, 128>(queue));
  CHECK(passes_bytes<40'000, 64>(queue));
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

TEST_CASE("The macros name the version and the feature set",
          "[clause:macro-language-version][clause:macro-feature-set]") {
  STATIC_CHECK(std::is_same_v<decltype(SYCL_LANGUAGE_VERSION), long>);
  STATIC_CHECK(SYCL_LANGUAGE_VERSION == 202012);
  STATIC_CHECK(SYCL_FEATURE_SET_FULL == 1);
#ifdef SYCL_FEATURE_SET_REDUCED
  FAIL("SYCL_FEATURE_SET_REDUCED is defined");
#endif
}

TEST_CASE("Only the device pass defines __SYCL_DEVICE_ONLY__",
          "[clause:macro-device-only][clause:kernel-same-in-both-passes]") {
  const auto value = [] {
#ifdef __SYCL_DEVICE_ONLY__
    return __SYCL_DEVICE_ONLY__;
#else
    return 0;
#endif
  };
  sycl::queue queue;
  CHECK(value() == 0);
  CHECK(on_device(queue, value) ==
        (queue.get_backend() == sycl::backend::ext_refsycl_host ? 0 : 1));
}
