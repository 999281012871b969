#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An accessor that writes const elements does not compile",
          "[clause:accessor-const-needs-read]") {
  CHECK(diagnostics_of("sycl::accessor<const int, 1, sycl::access_mode::read> a;").empty());
  CHECK_THAT(diagnostics_of("sycl::accessor<const int, 1, sycl::access_mode::write> a;"),
             ContainsSubstring("const elements must have access_mode::read"));
  CHECK_THAT(diagnostics_of("sycl::host_accessor<const int, 1, sycl::access_mode::read_write> a;"),
             ContainsSubstring("const elements must have access_mode::read"));
}
