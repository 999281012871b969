// The preconditions of vec and of the built-in functions: the checking mode reports each breach,
// and lets the corrected program pass.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a kernel squares negative numbers with powr", "[clause:math-powr-negative]") {
  examples::check_both_forms("math-powr-negative");
}

TEST_CASE("reported: a kernel takes the fast sine of a huge angle",
          "[clause:half-precision-angle-range]") {
  examples::check_both_forms("half-precision-angle-range");
}

TEST_CASE("reported: a kernel takes the magnitude of the lowest int",
          "[clause:integer-abs-overflow]") {
  examples::check_both_forms("integer-abs-overflow");
}

TEST_CASE("reported: a kernel takes the distance between two ints that lie far apart",
          "[clause:integer-abs-overflow]") {
  examples::check_both_forms("integer-abs-overflow.difference");
}

TEST_CASE("reported: a factor of mul24 needs 25 bits with its sign",
          "[clause:integer-24-bit-range]") {
  examples::check_both_forms("integer-24-bit-range");
}

TEST_CASE("reported: the bounds of an integer clamp are swapped", "[clause:integer-clamp-bounds]") {
  examples::check_both_forms("integer-clamp-bounds");
}

TEST_CASE("reported: the bounds of a floating-point clamp are swapped",
          "[clause:common-clamp-bounds]") {
  examples::check_both_forms("common-clamp-bounds");
}

TEST_CASE("reported: a kernel caps a reciprocal with min, though it may be infinite",
          "[clause:common-min-max-finite]") {
  examples::check_both_forms("common-min-max-finite");
}

TEST_CASE("reported: a kernel extrapolates with mix", "[clause:common-mix-weight]") {
  examples::check_both_forms("common-mix-weight");
}

TEST_CASE("reported: a kernel swaps the edges of smoothstep to make it fall",
          "[clause:common-smoothstep-edges]") {
  examples::check_both_forms("common-smoothstep-edges");
}

TEST_CASE("reported: a kernel reads a vec of three as a vec of four", "[clause:vec-as-padding]") {
  examples::check_both_forms("vec-as-padding");
}

TEST_CASE("reported: a kernel stores a vec behind a header of one byte",
          "[clause:vec-load-store-alignment]") {
  examples::check_both_forms("vec-load-store-alignment");
}
