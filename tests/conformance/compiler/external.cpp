// How functions are declared with SYCL_EXTERNAL. tests/compiler calls them from other files.

#include "support/aspects.hpp"
#include "support/device_compiler.hpp"
#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#ifdef SYCL_EXTERNAL

// NOLINTBEGIN(misc-use-internal-linkage): the macro needs external linkage.
SYCL_EXTERNAL extern int before_specifier();
[[maybe_unused]] SYCL_EXTERNAL int after_attribute();
[[maybe_unused]] SYCL_EXTERNAL [[nodiscard]] int between_attributes();
template <class T>
SYCL_EXTERNAL T after_template_head(T value) {
  return value;
}

struct counter {
  SYCL_EXTERNAL int next() const;
  int value;
};

SYCL_EXTERNAL const int* following(const int* element);
[[sycl::device_has(sycl::aspect::fp64)]] SYCL_EXTERNAL float third(float whole);

int before_specifier() { return 1; }
SYCL_EXTERNAL int after_attribute() { return 20; }
int between_attributes() { return 300; }
int counter::next() const { return value + 1; }
const int* following(const int* element) { return element + 1; }
float third(float whole) { return static_cast<float>(whole / 3.0); }
// NOLINTEND(misc-use-internal-linkage)

TEST_CASE("The macro stands before the specifiers, and need not be repeated",
          "[clause:external-position][clause:external-first-declaration]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [] {
          return before_specifier() + after_attribute() + between_attributes() +
                 after_template_head(4000);
        }) == 4321);
}

TEST_CASE("A member function may have the macro, and the host may call it",
          "[clause:external-call]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [] { return counter{1}.next(); }) == 2);
  CHECK(counter{2}.next() == 3);
}

TEST_CASE("With the generic address space such a function takes and gives raw pointers",
          "[clause:external-raw-pointers]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [] {
          const int numbers[] = {1, 2};
          return *following(numbers);
        }) == 2);
}

TEST_CASE("Such a function lists the optional features that it uses",
          "[clause:attribute-device-has-external]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), fp64);
  CHECK(support::on_device(queue, [whole = 6.0F] { return third(whole); }) == 2);
}

#endif
