// Breaches of the memory model and of the rules for atomic operations.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a work-group reads the local memory of the one before it",
          "[clause:local-memory-other-group]") {
  examples::check_both_forms("local-memory-other-group");
}

TEST_CASE("reported: a work-item reads a variable of its neighbour",
          "[clause:private-memory-other-item]") {
  examples::check_both_forms("private-memory-other-item");
  // Host memory is private to no work-item.
  examples::check_reported_alone("usm-host-pointer-in-kernel");
}

TEST_CASE("reported: host code uses sycl::atomic_ref", "[clause:atomic-ref-host-code]") {
  examples::check_both_forms("atomic-ref-host-code");
}

TEST_CASE("reported: a store is asked to acquire", "[clause:atomic-ref-invalid-order]") {
  examples::check_both_forms("atomic-ref-invalid-order");
}

TEST_CASE("reported: a compare-exchange is asked to release on failure",
          "[clause:atomic-ref-invalid-order]") {
  examples::check_both_forms("atomic-ref-invalid-order.failure");
}

TEST_CASE("reported: an atomic_ref refers to a misaligned object",
          "[clause:atomic-ref-misaligned]") {
  examples::check_both_forms("atomic-ref-misaligned");
}

TEST_CASE("reported: the deprecated atomic is given an order other than relaxed",
          "[clause:atomic-legacy-relaxed-only]") {
  examples::check_both_forms("atomic-legacy-relaxed-only");
}

TEST_CASE("reported: a load is asked to release", "[clause:atomic-ref-invalid-order]") {
  examples::check_both_forms("atomic-ref-invalid-order.load");
}

TEST_CASE("reported: an atomic operation has the scope of one work-item",
          "[clause:atomic-ref-misuse]") {
  examples::check_both_forms("atomic-ref-misuse.scope");
}

TEST_CASE("reported: an atomic_ref for local memory refers to USM", "[clause:atomic-ref-misuse]") {
  examples::check_both_forms("atomic-ref-misuse.space");
}

TEST_CASE(
    "reported: a race with another command or with the host is not taken for one of work-items",
    "[clause:work-item-data-race]") {
  examples::check_reported_alone("command-data-race");
  examples::check_reported_alone("usm-host-device-race.polling");
}

TEST_CASE("reported: two host tasks share USM, with no dependency", "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.host-tasks");
}

TEST_CASE("reported: a race with the host, whichever comes first, is not taken for one of commands",
          "[clause:command-data-race]") {
  examples::check_reported_alone("usm-host-device-race");
  examples::check_reported_alone("usm-host-device-race.polling");
}

TEST_CASE("reported: the scope of a compare-exchange or of a bitwise operation is too narrow",
          "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.compare-exchange");
  examples::check_both_forms("work-item-data-race.bitwise");
}

TEST_CASE("reported: a kernel reads the local memory of the kernel before it",
          "[clause:local-memory-other-group]") {
  examples::check_both_forms("local-memory-other-group.kernel");
  examples::check_reported_alone("local-memory-other-group.kernel");
  examples::check_reported_alone("local-memory-other-group");
}
