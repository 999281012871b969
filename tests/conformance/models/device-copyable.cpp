#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

namespace {

/// Copying it is a copy of its bytes, which the language cannot know.
template <bool IsDeclared>
struct hand_copied {
  explicit hand_copied(int initial) : value(initial) {}
  hand_copied(const hand_copied& other) : value(other.value) {} // NOLINT
  int value;
};
using declared = hand_copied<true>;
using undeclared = hand_copied<false>;

struct plain {
  int* pointer;
  char text[3];
};

template <class T>
constexpr std::array all_forms{sycl::is_device_copyable_v<T>, sycl::is_device_copyable_v<const T>,
                               sycl::is_device_copyable_v<const volatile T>,
                               sycl::is_device_copyable_v<T[2]>,
                               sycl::is_device_copyable_v<const T[2][3]>};
constexpr std::array yes{true, true, true, true, true}, no{false, false, false, false, false};

} // namespace

template <>
struct sycl::is_device_copyable<declared> : std::true_type {};

#ifdef SYCL_DEVICE_COPYABLE
#define SKIP_UNLESS_DECLARABLE() static_cast<void>(0)
#else
#define SKIP_UNLESS_DECLARABLE() SKIP("the implementation ignores is_device_copyable")
#endif

TEST_CASE("is_device_copyable is a type trait", "[clause:device-copyable-trait]") {
  STATIC_CHECK(std::is_base_of_v<std::true_type, sycl::is_device_copyable<plain>>);
  STATIC_CHECK(std::is_base_of_v<std::false_type, sycl::is_device_copyable<undeclared>>);
  STATIC_CHECK(std::is_default_constructible_v<sycl::is_device_copyable<plain>>);
  STATIC_CHECK(std::is_copy_constructible_v<sycl::is_device_copyable<plain>>);
  STATIC_CHECK(sycl::is_device_copyable_v<float> == sycl::is_device_copyable<float>::value);
}

TEST_CASE("Trivially copyable types are device copyable", "[clause:device-copyable-trivial]") {
  STATIC_CHECK(sycl::is_device_copyable_v<plain>);
  STATIC_CHECK(sycl::is_device_copyable_v<float>);
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<undeclared>);
}

TEST_CASE("Arguments and buffer elements arrive as they were", "[clause:device-copyable-needed]") {
  int target = 0;
  const plain argument{&target, {'a', 'b', 'c'}};
  plain element{nullptr, {'x', 'y', 'z'}};
  {
    sycl::buffer<plain> buffer(&element, 1);
    sycl::queue().submit([&](sycl::handler& cgh) {
      const sycl::accessor out(buffer, cgh);
      cgh.single_task([=] {
        out[0].pointer = argument.pointer;
        out[0].text[0] = argument.text[2];
      });
    });
  }
  CHECK(element.pointer == &target);
  CHECK(std::string_view(element.text, 3) == "cyz");
}

TEST_CASE("A declared type reaches the device", "[clause:device-copyable-specialization]") {
  SKIP_UNLESS_DECLARABLE();
#ifdef SYCL_DEVICE_COPYABLE
  STATIC_CHECK(SYCL_DEVICE_COPYABLE == 1);
  declared element(2);
  {
    sycl::buffer<declared> elements(&element, 1);
    sycl::queue().submit([&, argument = declared(40)](sycl::handler& cgh) {
      const sycl::accessor in_out(elements, cgh);
      cgh.single_task([=] { in_out[0].value += argument.value; });
    });
  }
  CHECK(element.value == 42);
#endif
}

TEST_CASE("Arrays and qualified forms follow a declared type",
          "[clause:device-copyable-declared-forms]") {
  SKIP_UNLESS_DECLARABLE();
  CHECK(all_forms<declared> == yes);
  CHECK(all_forms<undeclared> == no);
}

// SYCL has no query for which of these classes device code supports. An implementation that knows
// one of them as a wrapper of a declared type has claimed to support it.
TEST_CASE("A supported library class is copyable in all its forms if its parts are",
          "[clause:device-copyable-composition]") {
  const auto check = []<class Declared, class Plain> {
    if (!sycl::is_device_copyable_v<Declared>) return;
    CHECK(all_forms<Declared> == yes);
    CHECK(all_forms<Plain> == yes);
  };
  check.operator()<std::array<declared, 2>, std::array<undeclared, 0>>();
  check.operator()<std::optional<declared>, std::optional<int>>();
  check.operator()<std::pair<int, declared>, std::pair<int, plain>>();
  check.operator()<std::tuple<int, declared, char>, std::tuple<>>();
  check.operator()<std::variant<int, declared>, std::variant<int, plain>>();
  CHECK(all_forms<sycl::span<undeclared>> == yes);
  CHECK(all_forms<std::string_view> == yes);
  CHECK(all_forms<std::span<undeclared, 2>> == yes);
}

TEST_CASE("RefSYCL honours declarations", "[clause:device-copyable-supported]") {
  STATIC_CHECK(SYCL_DEVICE_COPYABLE == 1);
  sycl::queue queue;
  support::device_array<int> result(queue, 1);
  queue.single_task([argument = declared(7), out = result.data()] { *out = argument.value; });
  CHECK(result.read().front() == 7);
}

TEST_CASE("RefSYCL supports the library classes in kernels", "[clause:device-copyable-library]") {
  const auto wrappers = []<class T> {
    return std::array{sycl::is_device_copyable_v<std::array<T, 2>>,
                      sycl::is_device_copyable_v<std::optional<T>>,
                      sycl::is_device_copyable_v<std::pair<int, T>>,
                      sycl::is_device_copyable_v<std::tuple<int, T, char>>,
                      sycl::is_device_copyable_v<std::variant<int, T>>};
  };
  CHECK(wrappers.operator()<declared>() == yes);
  CHECK(wrappers.operator()<std::string>() == no);
  STATIC_CHECK(sycl::is_device_copyable_v<std::variant<>>);

  sycl::queue queue;
  const support::device_array<char> text(queue, {1, 2, 3});
  const std::tuple arguments{std::array{declared(1), declared(2)}, std::optional(declared(4)),
                             std::pair(0, declared(8)), std::variant<int, declared>(declared(16))};
  const std::string_view view(text.data(), 3);
  const std::span<const char> span(text.data(), 3);
  support::device_array<int> sum(queue, 1);
  queue.single_task([=, out = sum.data()] {
    const auto& [array, optional, pair, variant] = arguments;
    *out = array[1].value + optional.value_or(declared(0)).value + pair.second.value +
           std::get_if<declared>(&variant)->value + view.back() + span.front();
  });
  CHECK(sum.read().front() == 2 + 4 + 8 + 16 + 3 + 1);
}
