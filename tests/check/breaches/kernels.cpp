// Breaches of the rules for launches, groups and hierarchical kernels.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: the source of a broadcast is past the group in one dimension",
          "[clause:group-function-uniform-arguments]") {
  examples::check_both_forms("group-function-uniform-arguments.source");
}

TEST_CASE("reported: work-items give a joint reduction different ranges",
          "[clause:group-function-uniform-arguments]") {
  examples::check_both_forms("group-function-uniform-arguments.range");
}

TEST_CASE("reported: work-items permute with different masks",
          "[clause:group-function-uniform-arguments]") {
  examples::check_both_forms("group-function-uniform-arguments.mask");
}

TEST_CASE("reported: work-items shift by different distances",
          "[clause:group-function-uniform-arguments]") {
  examples::check_both_forms("group-function-uniform-arguments.delta");
}

TEST_CASE("reported: a work-item loop asks the group for its local id",
          "[clause:hierarchical-local-id]") {
  examples::check_both_forms("hierarchical-local-id");
}

TEST_CASE("reported: a work-item loop has no range, in a launch with no work-group size",
          "[clause:hierarchical-loop-needs-size]") {
  examples::check_both_forms("hierarchical-loop-needs-size");
}

TEST_CASE("reported: an ND-range kernel runs a work-item loop",
          "[clause:hierarchical-loop-outside]") {
  examples::check_both_forms("hierarchical-loop-outside");
}

TEST_CASE("reported: the range of a joint scan ends before it begins",
          "[clause:joint-range-valid]") {
  examples::check_both_forms("joint-range-valid");
  examples::check_valid("empty-joint-ranges");
}

TEST_CASE("reported: set_arg is called for a lambda", "[clause:set-arg-native-only]") {
  examples::check_both_forms("set-arg-native-only");
}

TEST_CASE("reported: a kernel reads a part of its reduction variable, or an object that holds it",
          "[clause:reduction-variable-exclusive]") {
  examples::check_both_forms("reduction-variable-exclusive.span");
  examples::check_both_forms("reduction-variable-exclusive.object");
}
