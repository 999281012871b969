// A report has a place even where the access itself is on no line of the program.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

TEST_CASE("reported: a kernel of the library reads unwritten memory, at the algorithm's call",
          "[clause:usm-uninitialized-read]") {
  examples::check_both_forms("usm-uninitialized-read.algorithm");
}

TEST_CASE("with no symbolizer, a report gives offsets in the program") {
  const std::string report = examples::run({"usm-out-of-bounds"}, {"PATH=" EXAMPLES}).output;
  CHECK_THAT(report, Catch::Matchers::ContainsSubstring("check-examples-O0+0x"));
  CHECK_THAT(report, !Catch::Matchers::ContainsSubstring("<unknown>"));
}

TEST_CASE("reported: a buffer's destructor writes to device memory, at the end of its scope",
          "[clause:usm-device-memory-on-host]") {
  examples::check_both_forms("usm-device-memory-on-host.final-data");
}

TEST_CASE("reported: nothing, for the runtime's own copies of a buffer whose host data is USM",
          "[clause:usm-device-memory-on-host]") {
  examples::check_valid("buffer-on-usm");
}

TEST_CASE("reported: a buffer has device memory for its host data",
          "[clause:usm-device-memory-on-host]") {
  examples::check_both_forms("usm-device-memory-on-host.buffer");
}
