// Breaches of the rules for buffers and accessors.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a buffer holds strings", "[clause:buffer-element-copyable]") {
  examples::check_both_forms("buffer-element-copyable");
}

TEST_CASE("reported: a buffer is larger than its host data", "[clause:buffer-host-data-size]") {
  examples::check_both_forms("buffer-host-data-size");
}

TEST_CASE("reported: a host task makes a host accessor", "[clause:host-accessor-in-command]") {
  examples::check_both_forms("host-accessor-in-command");
  examples::check_valid("write-backs");
}

TEST_CASE("reported: a placeholder is required after its buffer is gone",
          "[clause:require-after-buffer]") {
  examples::check_both_forms("require-after-buffer");
}

TEST_CASE("reported: an index leaves its row, or a pointer goes far past its buffer",
          "[clause:accessor-out-of-bounds]") {
  examples::check_both_forms("accessor-out-of-bounds.row");
  examples::check_both_forms("accessor-out-of-bounds.far");
  examples::check_reported_alone("accessor-out-of-bounds.far");
}

TEST_CASE(
    "reported: an access with no accessor, or with an empty one, is not taken for one out of range",
    "[clause:accessor-out-of-bounds]") {
  examples::check_reported_alone("accessor-outside-command");
  CHECK_FALSE(
      examples::clauses_reported("accessor-empty-access").contains("accessor-out-of-bounds"));
}

TEST_CASE("reported: the host indexes an accessor that is meant for a command",
          "[clause:accessor-outside-command]") {
  examples::check_both_forms("accessor-outside-command.group");
  examples::check_both_forms("accessor-outside-command.local");
  examples::check_both_forms("accessor-outside-command.placeholder");
  CHECK_FALSE(
      examples::clauses_reported("accessor-empty-access").contains("accessor-outside-command"));
}

TEST_CASE("reported: a pointer that has outlived its host accessor reads a stale element",
          "[clause:accessor-outside-command]") {
  examples::check_both_forms("accessor-outside-command.stale");
  examples::check_reported_alone("accessor-outside-command.stale");
}

TEST_CASE(
    "reported: a kernel reads past a local accessor, which is no read of an unwritten element",
    "[clause:local-accessor-out-of-bounds]") {
  examples::check_both_forms("local-accessor-out-of-bounds.read");
  examples::check_reported_alone("local-accessor-out-of-bounds.read");
}

TEST_CASE("reported: an index leaves its row of a local accessor",
          "[clause:local-accessor-out-of-bounds]") {
  examples::check_both_forms("local-accessor-out-of-bounds.row");
}
