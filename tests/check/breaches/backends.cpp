// The undefined clauses of interoperability and of host tasks.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a kernel asks for an OpenCL pointer on another back end",
          "[clause:interop-kernel-wrong-backend]") {
  examples::check_both_forms("interop-kernel-wrong-backend");
}

TEST_CASE("reported: a host task writes to a local accessor", "[clause:host-task-local-accessor]") {
  examples::check_both_forms("host-task-local-accessor");
  // A host task may use another accessor, and a kernel a local one.
  examples::check_valid("host-task-device-accessor.fixed");
  examples::check_valid("accessor-outside-command.local.fixed");
}

TEST_CASE("reported: a kernel writes through a host task's accessor",
          "[clause:host-task-device-accessor]") {
  examples::check_both_forms("host-task-device-accessor.kernel");
}
