// The names by which a program finds RefSYCL and its own extensions.

#include "support/device_compiler.hpp"

#include <sycl/ext/refsycl/execution.hpp>
#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

TEST_CASE("RefSYCL has its macro, and names its extensions after it",
          "[clause:macro-implementation][clause:extension-naming]") {
  STATIC_CHECK(SYCL_IMPLEMENTATION_REFSYCL == 1);
  STATIC_CHECK(SYCL_EXT_REFSYCL_EXECUTION_POLICIES >= 1);
  STATIC_CHECK(std::is_class_v<sycl::ext::refsycl::device_policy>);
  STATIC_CHECK(sycl::backend::ext_refsycl_host != sycl::backend::opencl);
  CHECK_NOTHROW(sycl::queue{}.single_task([]() [[intel::kernel_args_restrict]] {}).wait());
}
