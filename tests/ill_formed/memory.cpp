#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("An accessor that writes const elements does not compile",
          "[clause:accessor-const-needs-read]") {
  CHECK(diagnostics_of("sycl::accessor<const int, 1, sycl::access_mode::read> a;").empty());
  CHECK_FALSE(diagnostics_of("sycl::accessor<const int, 1, sycl::access_mode::write> a;").empty());
  CHECK_FALSE(diagnostics_of("sycl::host_accessor<const int, 1, sycl::access_mode::read_write> a;")
                  .empty());
}

TEST_CASE("A constant accessor that writes does not compile",
          "[clause:accessor-constant-buffer-mode]") {
  const auto in_mode = [](const std::string& mode) {
    return diagnostics_of("static_assert(sizeof(sycl::accessor<int, 1, sycl::access_mode::" + mode +
                          ", sycl::target::constant_buffer>) > 0);");
  };
  CHECK(in_mode("read").empty());
  CHECK_FALSE(in_mode("read_write").empty());
}
