// What RefSYCL's compiler does where SYCL leaves it open.

#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

using support::device_array;
using support::on_device;
using sycl::aspect;
using sycl::nd_item;
using sycl::nd_range;

template <class T>
class name_for;

namespace {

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

struct two_forms {
  void operator()() const { to[0] = 1; }
  void operator()(nd_item<1>) const { to[1] = 2; }
  int* to;
};

struct owner {
  class member;
};

// No device is both, so every device lacks one of the two.
[[sycl::device_has(aspect::cpu)]] void on_cpu() {}
[[sycl::device_has(aspect::gpu)]] void on_gpu() {}

} // namespace

TEST_CASE("Arguments of any size and alignment arrive as they were",
          "[clause:kernel-argument-any-size]") {
  sycl::queue queue;
  CHECK(passes_bytes<3, 1>(queue));
  CHECK(passes_bytes<256, 128>(queue));
  CHECK(
      passes_bytes<968, 8>(queue)); // With the pointer and the range, the most that goes by value.
  CHECK(passes_bytes<40'000, 64>(queue));
}

TEST_CASE("A member class or a library's type may name a kernel", "[clause:kernel-name-any-type]") {
  sycl::queue queue;
  device_array<int> values(queue, 2);
  queue.single_task<owner::member>([to = values.data()] { to[0] = 1; });
  queue.single_task<name_for<std::string>>([to = values.data()] { to[1] = 2; });
  CHECK(values.read() == std::vector{1, 2});
  CHECK(std::string{sycl::get_kernel_id<owner::member>().get_name()}.ends_with("owner::member"));
}

TEST_CASE("Pointers and wide characters are laid out as on the host",
          "[clause:device-other-type-layout]") {
  const auto describe = [] {
    return std::array{sizeof(void*),    alignof(void*),    sizeof(wchar_t),  alignof(wchar_t),
                      sizeof(char16_t), alignof(char16_t), sizeof(char32_t), alignof(char32_t)};
  };
  sycl::queue queue;
  CHECK(on_device(queue, describe) == describe());
}

TEST_CASE("Hints rule out no launch", "[clause:attribute-hints]") {
  sycl::queue queue;
  device_array<int> values(queue, 6);
  queue.parallel_for(
      nd_range<1>{6, 3},
      [to = values.data()](nd_item<1> item)
          [[sycl::work_group_size_hint(16), sycl::vec_type_hint(sycl::vec<int, 4>)]] {
            to[item.get_global_id(0)] = static_cast<int>(item.get_local_id(0));
          });
  CHECK(values.read() == std::vector{0, 1, 2, 0, 1, 2});
}

TEST_CASE("A pack may give the sizes of a work-group", "[clause:attribute-pack-expansion]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const auto needs_sizes = []<std::size_t... Sizes>() {
    return [](auto) [[sycl::reqd_work_group_size(Sizes...)]] {};
  };
  sycl::queue queue;
  const nd_range<2> shape{{6, 6}, {2, 3}};
  CHECK_NOTHROW(queue.parallel_for(shape, needs_sizes.operator()<2, 3>()).wait_and_throw());
  CHECK_ERRC(nd_range, queue.parallel_for(shape, needs_sizes.operator()<3, 2>()));
}

TEST_CASE("A sub-group size past 32 bits is compiled, and suits no device",
          "[clause:attribute-sub-group-size-wide]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const auto kernel = [](nd_item<1>) [[sycl::reqd_sub_group_size((1ULL << 32) + 8)]] {};
  CHECK_ERRC(kernel_not_supported, sycl::queue{}.parallel_for(nd_range<1>{8, 8}, kernel));
}

TEST_CASE("Only a kernel that would have a short sub-group of a required size may be refused",
          "[clause:sub-group-short-last]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  const auto listed = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(listed, 8) == 0) SKIP("the device has no sub-groups of 8");
  device_array<std::size_t> sizes(queue, 16);
  const auto measure = [to = sizes.data()](nd_item<1> item) {
    to[item.get_global_id(0)] = item.get_sub_group().get_local_range()[0];
  };
  CHECK_NOTHROW(queue.parallel_for(nd_range<1>{10, 10}, measure).wait_and_throw());
  queue.parallel_for(nd_range<1>{16, 16},
                     [=](nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] { measure(item); });
  CHECK(sizes.read() == std::vector<std::size_t>(16, 8));
  const auto uses_none = [](nd_item<1>) [[sycl::reqd_sub_group_size(8)]] {};
  CHECK_NOTHROW(queue.parallel_for(nd_range<1>{10, 10}, uses_none).wait_and_throw());
}

TEST_CASE("A kernel needs the aspects that its callees list",
          "[clause:attribute-device-has-function]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  const auto check_needs = [&](aspect needed, auto kernel) {
    if (queue.get_device().has(needed))
      CHECK_NOTHROW(queue.single_task(kernel).wait_and_throw());
    else
      CHECK_ERRC(kernel_not_supported, queue.single_task(kernel));
  };
  check_needs(aspect::cpu, [] { on_cpu(); });
  check_needs(aspect::gpu, [] { on_gpu(); });
}

TEST_CASE("The passes may see different lambdas before a kernel",
          "[clause:kernel-same-in-both-passes]") {
  sycl::queue queue;
  device_array<int> values(queue, 2);
  int* const to = values.data();
#ifdef __SYCL_DEVICE_ONLY__
  [] {}();
#endif
  queue.single_task([=] { to[0] = 1; });
  queue.single_task([=] { to[1] = 2; });
  CHECK(values.read() == std::vector{1, 2});
}

TEST_CASE("Only a device that cannot be debugged as the host is gets the device pass's code",
          "[clause:macro-two-passes]") {
#ifdef __SYCL_SINGLE_SOURCE__
  FAIL("__SYCL_SINGLE_SOURCE__ is defined");
#endif
  sycl::queue queue;
  const bool sees_macro = on_device(queue, [] {
#ifdef __SYCL_DEVICE_ONLY__
    return true;
#else
    return false;
#endif
  });
  CHECK(sees_macro == !queue.get_device().has(aspect::host_debuggable));
}

TEST_CASE("The full feature set is there", "[clause:macro-feature-set]") {
  STATIC_CHECK(SYCL_FEATURE_SET_FULL == 1);
#ifdef SYCL_FEATURE_SET_REDUCED
  FAIL("SYCL_FEATURE_SET_REDUCED is defined");
#endif
}

TEST_CASE("SYCL_EXTERNAL is defined", "[clause:external-supported]") {
#ifdef SYCL_EXTERNAL
  SUCCEED();
#else
  FAIL();
#endif
}

TEST_CASE("One class names a kernel that is invoked in two forms",
          "[clause:kernel-name-several-forms]") {
  sycl::queue queue;
  device_array<int> values(queue, 2);
  queue.single_task(two_forms{values.data()});
  queue.parallel_for(nd_range<1>{1, 1}, two_forms{values.data()});
  CHECK(values.read() == std::vector{1, 2});
  CHECK(std::ranges::count(sycl::get_kernel_ids(), sycl::get_kernel_id<two_forms>()) == 1);
}
