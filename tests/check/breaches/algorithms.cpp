// The preconditions of the parallel algorithms.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a copy shifts a range onto itself", "[clause:algorithm-overlap]") {
  examples::check_both_forms("algorithm-overlap");
}

TEST_CASE("reported: an input of a transform overlaps its output in a buffer",
          "[clause:algorithm-overlap]") {
  examples::check_both_forms("algorithm-overlap.buffer");
}

TEST_CASE("reported: a sort compares with <=", "[clause:algorithm-sort-ordering]") {
  examples::check_both_forms("algorithm-sort-ordering");
}

TEST_CASE("reported: a sum has a type that is not device copyable",
          "[clause:algorithm-element-copyable]") {
  examples::check_both_forms("algorithm-element-copyable");
}
