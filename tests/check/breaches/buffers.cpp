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
}

TEST_CASE("reported: a placeholder is required after its buffer is gone",
          "[clause:require-after-buffer]") {
  examples::check_both_forms("require-after-buffer");
}
