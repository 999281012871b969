#pragma once

// Part of each program that holds several files of tests.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cstdlib>

// A file that added the host device would move its neighbours' kernels there, and they would pass.
TEST_CASE("no file of the program adds a platform to that of its target") {
  if (std::getenv("REFSYCL_TARGET") == nullptr) SKIP("the program runs on no target");
  CHECK(sycl::platform::get_platforms().size() == 1);
}
