// What C++ leaves undefined, in a kernel.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

namespace {

void skip_without_plugin() {
  if (!HAS_DEVICE_COMPILER) SKIP("This check is part of the device compiler.");
}

} // namespace

TEST_CASE("reported: a kernel runs past an array of its own, by index or by pointer",
          "[clause:device-array-bounds]") {
  skip_without_plugin();
  examples::check_both_forms("device-array-bounds");
  examples::check_both_forms("device-array-bounds.callee");
  examples::check_both_forms("device-array-bounds.captured");
  examples::check_both_forms("device-array-bounds.algorithm");
}

TEST_CASE("reported: a kernel runs from an array into the rest of its object",
          "[clause:device-array-bounds]") {
  skip_without_plugin();
  examples::check_both_forms("device-array-bounds.member");
  examples::check_both_forms("device-array-bounds.row");
}

TEST_CASE("reported: a kernel indexes past a vec or a swizzle", "[clause:vec-index-in-bounds]") {
  examples::check_both_forms("vec-index-in-bounds");
  examples::check_both_forms("vec-index-in-bounds.swizzle");
}

TEST_CASE("reported: a kernel indexes past an marray", "[clause:marray-index-in-bounds]") {
  examples::check_both_forms("marray-index-in-bounds");
}

TEST_CASE("reported: a kernel writes a misaligned int", "[clause:device-misaligned-access]") {
  examples::check_both_forms("device-misaligned-access");
  examples::check_both_forms("device-misaligned-access.private");
  examples::check_valid("wide-accesses");
}

TEST_CASE("reported: a kernel reaches a misaligned vec or struct",
          "[clause:device-misaligned-access]") {
  skip_without_plugin();
  examples::check_both_forms("device-misaligned-access.vec");
  examples::check_both_forms("device-misaligned-access.copy");
}

TEST_CASE("reported: a kernel writes through a null pointer", "[clause:device-null-pointer]") {
  examples::check_both_forms("device-null-pointer");
}

TEST_CASE("reported: a kernel divides by zero", "[clause:device-division-by-zero]") {
  skip_without_plugin();
  examples::check_both_forms("device-division-by-zero");
  // A run that carries on after reports must still end before the division traps.
  examples::check_reported_alone("device-division-by-zero");
}

TEST_CASE("reported: a kernel reads a bit-field or copies an object that has no value",
          "[clause:usm-uninitialized-read]") {
  skip_without_plugin();
  examples::check_both_forms("usm-uninitialized-read.bit-field");
  examples::check_both_forms("usm-uninitialized-read.object");
}

TEST_CASE("reported: nothing, for what the compiler reads beyond what the source does") {
  skip_without_plugin();
  examples::check_valid("partial-writes");
}

TEST_CASE("reported: nothing, for a walk over nested arrays, a flexible member or a packed one") {
  examples::check_valid("array-walks");
}
