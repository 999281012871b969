// A mutant that keeps this from building or passing stops every program, and is evidence of
// nothing.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

TEST_CASE("a program gets a queue") { CHECK_NOTHROW(sycl::queue{}.wait()); }
