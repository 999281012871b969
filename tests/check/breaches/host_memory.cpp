// Undefined uses of ordinary host memory in copies, and under buffers and images.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("reported: the host uses an end of a copy that it has not waited for",
          "[clause:memory-operation-host-race]") {
  CHECK_THAT(examples::check_both_forms("memory-operation-host-race"),
             ContainsSubstring("the destination of a copy") && ContainsSubstring("\n  read of "));
  CHECK_THAT(examples::check_both_forms("memory-operation-host-race.source"),
             ContainsSubstring("the source of a copy") && ContainsSubstring("\n  write of "));
  examples::check_both_forms("memory-operation-host-race.event");
}

TEST_CASE("reported: a copy shares host memory with another command, with no dependency",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.host-memory");
  examples::check_both_forms("command-data-race.host-task-copy");
  examples::check_both_forms("command-data-race.host-task-first");
}

TEST_CASE("reported: a copy races with an earlier one, whatever other copies lie between",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.host-source");
  examples::check_both_forms("command-data-race.host-readers");
  examples::check_both_forms("command-data-race.host-part");
}

TEST_CASE("reported: a copy is longer than a host object", "[clause:memory-operation-bounds]") {
  CHECK_THAT(examples::check_both_forms("memory-operation-bounds.heap"),
             ContainsSubstring("read of 64 bytes"));
  CHECK_THAT(examples::check_both_forms("memory-operation-bounds.vector"),
             ContainsSubstring("write of 64 bytes"));
}

TEST_CASE("reported: a block of the heap does not last until its copy is complete",
          "[clause:memory-operation-bounds]") {
  examples::check_both_forms("memory-operation-bounds.reallocated");
  examples::check_both_forms("memory-operation-bounds.freed");
  examples::check_both_forms("memory-operation-bounds.shared");
  examples::check_valid("copy-lifetimes");
}

TEST_CASE("reported: a copy is given the memory of a buffer that is gone",
          "[clause:memory-operation-bounds]") {
  examples::check_both_forms("memory-operation-bounds.buffer");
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
  // The heap is not given the block, so the program can carry on.
  examples::check_reported_alone("usm-foreign-release");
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
  CHECK_THAT(examples::check_both_forms("buffer-final-data-room"),
             ContainsSubstring("write of 32 bytes"));
  CHECK_THAT(examples::check_both_forms("buffer-final-data-room.ended"),
             ContainsSubstring("ended at buffer-final-data-room.ended.cpp:"));
  examples::check_valid("write-backs");
}

TEST_CASE("reported: nothing, where host memory is handed over in valid ways") {
  examples::check_valid("host-memory");
}
