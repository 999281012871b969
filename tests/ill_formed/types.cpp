#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("A vec of another size or element type does not compile",
          "[clause:vec-template-arguments]") {
  CHECK(diagnostics_of("sycl::vec<bool, 1> a; sycl::vec<std::byte, 16> b;").empty());
  CHECK_THAT(diagnostics_of("sycl::vec<int, 5> v;"), ContainsSubstring("8 or 16 elements"));
  CHECK_THAT(diagnostics_of("sycl::vec<int*, 2> v;"), ContainsSubstring("element type of a vec"));
  CHECK_THAT(diagnostics_of("sycl::vec<const int, 2> v{};"),
             ContainsSubstring("element type of a vec"));
}
