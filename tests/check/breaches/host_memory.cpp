// Undefined uses of ordinary host memory in copies, and under buffers and images.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: the host uses an end of a copy that it has not waited for",
          "[clause:memory-operation-host-race]") {
  examples::check_both_forms("memory-operation-host-race");
  examples::check_both_forms("memory-operation-host-race.source");
  examples::check_both_forms("memory-operation-host-race.event");
}

TEST_CASE("reported: a copy shares host memory with another command, with no dependency",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.host-memory");
  examples::check_both_forms("command-data-race.host-task-copy");
  examples::check_both_forms("command-data-race.host-task-first");
}

TEST_CASE("reported: a copy is longer than a host object", "[clause:memory-operation-bounds]") {
  examples::check_both_forms("memory-operation-bounds.heap");
  examples::check_both_forms("memory-operation-bounds.vector");
}

TEST_CASE("reported: a block of the heap does not last until its copy is complete",
          "[clause:memory-operation-bounds]") {
  examples::check_both_forms("memory-operation-bounds.reallocated");
  examples::check_both_forms("memory-operation-bounds.freed");
}

TEST_CASE("reported: a variable is too small for a copy, or ends before it",
          "[clause:memory-operation-bounds]") {
  if (!HAS_DEVICE_COMPILER) SKIP("Variables are announced by the compiler's plugin.");
  examples::check_both_forms("memory-operation-bounds.stack");
  examples::check_both_forms("memory-operation-bounds.global");
  examples::check_both_forms("memory-operation-bounds.scope");
}

TEST_CASE("reported: USM is given back to the heap", "[clause:usm-foreign-release]") {
  examples::check_both_forms("usm-foreign-release");
  examples::check_both_forms("usm-foreign-release.realloc");
}

TEST_CASE("reported: a block of the heap is given to sycl::free", "[clause:usm-free-invalid]") {
  examples::check_both_forms("usm-free-invalid.heap");
}

TEST_CASE("reported: a buffer is larger than its vector", "[clause:buffer-host-data-size]") {
  examples::check_both_forms("buffer-host-data-size.vector");
}

TEST_CASE("reported: an image is larger than its host data", "[clause:image-host-data-size]") {
  examples::check_both_forms("image-host-data-size");
}

TEST_CASE("reported: borrowed memory is read, freed, or changed by a library",
          "[clause:buffer-host-data-exclusive]") {
  examples::check_both_forms("buffer-host-data-exclusive.read");
  examples::check_both_forms("buffer-host-data-exclusive.freed");
  examples::check_both_forms("buffer-host-data-exclusive.library");
}

TEST_CASE("reported: the destination of a write-back is too small, or is gone",
          "[clause:buffer-final-data-room]") {
  examples::check_both_forms("buffer-final-data-room");
  examples::check_both_forms("buffer-final-data-room.ended");
}

TEST_CASE("reported: nothing, where host memory is handed over in valid ways") {
  examples::check_valid("host-memory");
}
