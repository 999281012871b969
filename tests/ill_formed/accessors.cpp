#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("A constant accessor that writes does not compile",
          "[clause:accessor-constant-buffer-mode]") {
  const auto in_mode = [](const std::string& mode) {
    return diagnostics_of("static_assert(sizeof(sycl::accessor<int, 1, sycl::access_mode::" + mode +
                          ", sycl::target::constant_buffer>) > 0);");
  };
  CHECK(in_mode("read").empty());
  CHECK_FALSE(in_mode("read_write").empty());
}
