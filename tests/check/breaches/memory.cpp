// Undefined uses of images, pointers, USM and the explicit memory operations.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace {

constexpr const char* two_devices = "REFSYCL_CHECK_DEVICES=2";

} // namespace

TEST_CASE("reported: the host changes the pixel that it lent to an image",
          "[clause:image-host-data-exclusive]") {
  examples::check_both_forms("image-host-data-exclusive");
}

TEST_CASE("reported: a bound image is used in another context", "[clause:image-foreign-context]") {
  examples::check_both_forms("image-foreign-context");
}

TEST_CASE("reported: an image accessor is used in the wrong kind of command",
          "[clause:image-accessor-place]") {
  examples::check_both_forms("image-accessor-place");
  examples::check_both_forms("image-accessor-place.kernel");
}

TEST_CASE("reported: a multi_ptr is made from an accessor in a command group function",
          "[clause:multi-ptr-accessor-outside-command]") {
  examples::check_both_forms("multi-ptr-accessor-outside-command");
  examples::check_both_forms("multi-ptr-accessor-outside-command.local");
  examples::check_both_forms("multi-ptr-accessor-outside-command.constant");
}

TEST_CASE("reported: a kernel casts a pointer to ordinary host memory",
          "[clause:dynamic-addrspace-cast-unreachable]") {
  examples::check_both_forms("dynamic-addrspace-cast-unreachable");
}

TEST_CASE("reported: a kernel writes another device's memory", "[clause:usm-other-device]") {
  examples::check_both_forms("usm-other-device", {two_devices});
  // A copy is no kernel.
  examples::check_reported_alone("memory-operation-unreachable", {two_devices});
}

TEST_CASE("reported: a copy and a hint are given another device's memory",
          "[clause:memory-operation-unreachable]") {
  examples::check_both_forms("memory-operation-unreachable", {two_devices});
  examples::check_both_forms("memory-operation-unreachable.hint", {two_devices});
}

TEST_CASE("reported: the host and a kernel use two elements of a shared allocation at once",
          "[clause:usm-host-device-race]") {
  examples::check_both_forms("usm-host-device-race.turns", {"REFSYCL_CHECK_TAKE_TURNS=1"});
  // With concurrent access the same program is valid.
  CHECK(examples::exited_with(examples::run({"usm-host-device-race.turns"}), 0));
}

TEST_CASE("reported: a fill is given ordinary host memory", "[clause:memory-operation-needs-usm]") {
  examples::check_both_forms("memory-operation-needs-usm");
}

TEST_CASE("reported: a copy or a fill is given a type that is not device copyable",
          "[clause:memory-operation-copyable]") {
  examples::check_both_forms("memory-operation-copyable");
  examples::check_both_forms("memory-operation-copyable.fill");
  examples::check_valid("accessor-copies");
}

TEST_CASE("reported: an accessor is copied to or from device memory",
          "[clause:copy-accessor-host-pointer]") {
  examples::check_both_forms("copy-accessor-host-pointer");
  examples::check_both_forms("copy-accessor-host-pointer.source");
  examples::check_valid("accessor-copies");
}

TEST_CASE("reported: a hint is given ordinary host memory", "[clause:memory-operation-needs-usm]") {
  examples::check_both_forms("memory-operation-needs-usm.hint");
}

TEST_CASE("reported: a hint and a memset are given the memory of a buffer",
          "[clause:memory-operation-needs-usm]") {
  examples::check_both_forms("memory-operation-needs-usm.buffer");
  examples::check_both_forms("memory-operation-needs-usm.accessor");
}

TEST_CASE("reported: a memset is submitted after its memory was freed",
          "[clause:usm-use-after-free]") {
  examples::check_both_forms("usm-use-after-free.copy");
  examples::check_reported_alone("usm-use-after-free.copy");
  // The memory of a buffer that is gone is not USM.
  CHECK_FALSE(
      examples::clauses_reported("memory-operation-bounds.buffer").contains("usm-use-after-free"));
}

TEST_CASE("reported: the host reaches a pixel just before or just after an image",
          "[clause:image-accessor-outside]") {
  examples::check_both_forms("image-accessor-outside.before");
  examples::check_both_forms("image-accessor-outside.slice");
}

TEST_CASE("reported: a sample lies just before or just after an image",
          "[clause:sampler-outside]") {
  examples::check_both_forms("sampler-outside.before");
  examples::check_both_forms("sampler-outside.normalized");
}

TEST_CASE("reported: a sampler tiles an image with unnormalized coordinates",
          "[clause:sampler-outside]") {
  examples::check_both_forms("sampler-outside.repeat");
  examples::check_both_forms("sampler-outside.mirrored");
}

TEST_CASE("reported: the host writes far past a USM allocation", "[clause:usm-out-of-bounds]") {
  examples::check_both_forms("usm-out-of-bounds.far");
  examples::check_reported_alone("usm-out-of-bounds.far");
}

TEST_CASE("reported: a pointer into the middle of an allocation is freed",
          "[clause:usm-free-invalid]") {
  CHECK_THAT(examples::check_both_forms("usm-free-invalid.inside"),
             !Catch::Matchers::ContainsSubstring("freed at"));
}
