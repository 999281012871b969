// The undefined clauses of interoperability and of host tasks.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a kernel asks for an OpenCL pointer on another back end",
          "[clause:interop-kernel-wrong-backend]") {
  examples::check_both_forms("interop-kernel-wrong-backend");
}

TEST_CASE("reported: a host task writes to a local accessor", "[clause:host-task-local-accessor]") {
  examples::check_both_forms("host-task-local-accessor");
}
