// Breaches that take a machine with several platforms, or a device with a limit.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a context is made for the devices of two platforms",
          "[clause:context-mixed-platforms]") {
  examples::check_both_forms("context-mixed-platforms", {"REFSYCL_CHECK_PLATFORMS=2"});
}

TEST_CASE("reported: a launch has more work-groups than the device allows",
          "[clause:khr-max-work-groups-exceeded]") {
  examples::check_both_forms("khr-max-work-groups-exceeded", {"REFSYCL_CHECK_MAX_GROUPS=99"});
  CHECK(examples::exited_with(
      examples::run({"khr-max-work-groups-exceeded"}, {"REFSYCL_CHECK_MAX_GROUPS=100"}), 0));
}
