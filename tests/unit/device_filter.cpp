#include "core/system/device_filter.hpp"

#include <sycl/exception.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;
using refsycl::core::device_filter;
constexpr auto cpu = sycl::info::device_type::cpu, gpu = sycl::info::device_type::gpu;

TEST_CASE("an empty device selector admits every device") {
  const device_filter filter{""};
  CHECK(filter.may_admit("opencl"));
  CHECK(filter.admits("host", cpu, 0));
  CHECK(filter.admits("level_zero", gpu, 3));
}

TEST_CASE("a term admits devices by back end, type and number") {
  const device_filter filter{"opencl:gpu;level_zero:0,2"};
  CHECK(filter.admits("opencl", gpu, 5));
  CHECK_FALSE(filter.admits("opencl", cpu, 0));
  CHECK(filter.admits("level_zero", cpu, 2));
  CHECK_FALSE(filter.admits("level_zero", gpu, 1));
  CHECK_FALSE(filter.may_admit("host"));
}

TEST_CASE("a negative term wins, and alone leaves all other devices") {
  CHECK_FALSE(device_filter{"*:*;!*:gpu"}.admits("opencl", gpu, 0));
  CHECK(device_filter{"!opencl:gpu"}.may_admit("opencl"));
  CHECK(device_filter{"!opencl:*"}.admits("host", cpu, 0));
  CHECK_FALSE(device_filter{"!opencl:*"}.may_admit("opencl"));
}

TEST_CASE("case, spaces and a trailing separator in a device selector change nothing") {
  const device_filter filter{" OpenCL : GPU ; "};
  CHECK(filter.admits("opencl", gpu, 0));
  CHECK_FALSE(filter.admits("opencl", cpu, 0));
}

TEST_CASE("a malformed device selector is an error that names the fault") {
  CHECK_THROWS_WITH(device_filter{"opencl"}, ContainsSubstring("expected BACKEND:DEVICES"));
  CHECK_THROWS_WITH(device_filter{"host:*;opencl:"}, ContainsSubstring("in 'opencl:'"));
  CHECK_THROWS_WITH(device_filter{"level-zero:*"}, ContainsSubstring("'level-zero' is not one of"));
  CHECK_THROWS_WITH(device_filter{"opencl:0.1"}, ContainsSubstring("'0.1' is not one of"));
  CHECK_THROWS_AS(device_filter{"opencl:99999999999999999999999"}, sycl::exception);
}
