// Each rule whose breach is undefined behaviour: the checking mode reports the breach, with its
// clause and the program's own line, and lets the corrected program pass.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("reported: a kernel writes through a default-constructed accessor",
          "[clause:accessor-empty-access]") {
  examples::check_both_forms("accessor-empty-access");
}

TEST_CASE("reported: a kernel adds to an element whose value no_init gave up",
          "[clause:accessor-no-init-unwritten]") {
  examples::check_both_forms("accessor-no-init-unwritten");
}

TEST_CASE("reported: a kernel has one work-item more than its accessor has elements",
          "[clause:accessor-out-of-bounds]") {
  examples::check_both_forms("accessor-out-of-bounds");
}

TEST_CASE("reported: a host accessor's pointer runs past the buffer",
          "[clause:accessor-out-of-bounds]") {
  examples::check_both_forms("accessor-out-of-bounds.host");
}

TEST_CASE("reported: a pointer from a ranged accessor reaches the buffer's first element",
          "[clause:accessor-out-of-bounds]") {
  examples::check_both_forms("accessor-out-of-bounds.pointer");
}

TEST_CASE("reported: a pointer is kept after its host accessor is gone",
          "[clause:accessor-outside-command]") {
  examples::check_both_forms("accessor-outside-command");
}

TEST_CASE("reported: a kernel captures a placeholder that was never required",
          "[clause:accessor-placeholder-unbound]") {
  examples::check_both_forms("accessor-placeholder-unbound");
}

TEST_CASE("reported: a kernel casts away the const of a read-only accessor",
          "[clause:accessor-write-through-read-only]") {
  examples::check_both_forms("accessor-write-through-read-only");
  // A write that no accessor covers breaks another rule.
  examples::check_reported_alone("accessor-out-of-bounds.pointer");
}

TEST_CASE("reported: an atomic_ref refers to a work-item's own variable",
          "[clause:atomic-ref-misuse]") {
  examples::check_both_forms("atomic-ref-misuse");
}

TEST_CASE("reported: the host changes the array that it has lent to a buffer",
          "[clause:buffer-host-data-exclusive]") {
  examples::check_both_forms("buffer-host-data-exclusive");
}

TEST_CASE("reported: a kernel reads the half of a buffer that was never written",
          "[clause:buffer-uninitialized-read]") {
  examples::check_both_forms("buffer-uninitialized-read");
}

TEST_CASE("reported: two kernels share USM on an out-of-order queue, with no dependency",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race");
}

TEST_CASE("reported: a host task reads what a kernel writes, with no dependency",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.host-task");
}

TEST_CASE("reported: a kernel that writes follows only one of two that read",
          "[clause:command-data-race]") {
  examples::check_both_forms("command-data-race.readers");
}

TEST_CASE("reported: only half of a work-group reaches a barrier",
          "[clause:group-function-converged]") {
  examples::check_both_forms("group-function-converged");
}

TEST_CASE("reported: the halves of a work-group wait at two different barriers",
          "[clause:group-function-converged]") {
  examples::check_both_forms("group-function-converged.places");
}

TEST_CASE("reported: work-items name different sources for one broadcast",
          "[clause:group-function-uniform-arguments]") {
  examples::check_both_forms("group-function-uniform-arguments");
}

TEST_CASE("reported: a handler is kept, and used after its submission",
          "[clause:handler-used-after-submit]") {
  examples::check_both_forms("handler-used-after-submit");
}

TEST_CASE("reported: a hierarchical kernel calls a barrier",
          "[clause:hierarchical-no-group-functions]") {
  examples::check_both_forms("hierarchical-no-group-functions");
}

TEST_CASE("reported: the host waits for a kernel that its own host accessor holds back",
          "[clause:host-accessor-deadlock]") {
  examples::check_both_forms("host-accessor-deadlock");
}

TEST_CASE("reported: a host task submits to a queue that it has captured",
          "[clause:host-task-captured-handles]") {
  examples::check_both_forms("host-task-captured-handles");
}

TEST_CASE("reported: a host task writes through a kernel's accessor",
          "[clause:host-task-device-accessor]") {
  examples::check_both_forms("host-task-device-accessor");
  // Outside a host task, the same access breaks another rule.
  examples::check_reported_alone("accessor-outside-command.group");
}

TEST_CASE("reported: a kernel writes a pixel past the end of an image",
          "[clause:image-accessor-outside]") {
  examples::check_both_forms("image-accessor-outside");
}

TEST_CASE("reported: a kernel asks a one-dimensional id for its second dimension",
          "[clause:index-dimension-in-bounds]") {
  examples::check_both_forms("index-dimension-in-bounds");
}

TEST_CASE("reported: a kernel over a plain range asks for its nd_item",
          "[clause:khr-this-needs-nd-range]") {
  examples::check_both_forms("khr-this-needs-nd-range");
}

TEST_CASE("reported: a kernel indexes an empty local accessor",
          "[clause:local-accessor-out-of-bounds]") {
  examples::check_both_forms("local-accessor-out-of-bounds");
}

TEST_CASE("reported: a pointer runs from one local accessor towards the next",
          "[clause:local-accessor-out-of-bounds]") {
  examples::check_both_forms("local-accessor-out-of-bounds.neighbour");
}

TEST_CASE("reported: a pointer reaches the byte that the runtime adds for an empty local accessor",
          "[clause:local-accessor-out-of-bounds]") {
  examples::check_both_forms("local-accessor-out-of-bounds.pointer");
}

TEST_CASE("reported: one element of local memory is left unwritten, and then read",
          "[clause:local-accessor-uninitialized-read]") {
  examples::check_both_forms("local-accessor-uninitialized-read");
}

TEST_CASE("reported: a fill counts in bytes where it should count in elements",
          "[clause:memory-operation-bounds]") {
  examples::check_both_forms("memory-operation-bounds");
  examples::check_reported_alone("memory-operation-bounds");
}

TEST_CASE("reported: a generic pointer to global memory is converted to a local one",
          "[clause:multi-ptr-wrong-space]") {
  examples::check_both_forms("multi-ptr-wrong-space");
}

TEST_CASE("reported: a histogram has one bin too few", "[clause:reduction-span-in-bounds]") {
  examples::check_both_forms("reduction-span-in-bounds");
}

TEST_CASE("reported: a kernel reads the variable that it is reducing into",
          "[clause:reduction-variable-exclusive]") {
  examples::check_both_forms("reduction-variable-exclusive");
}

TEST_CASE("reported: two arguments of a restrict kernel point to the same memory",
          "[clause:restrict-disjoint-arguments]") {
  examples::check_both_forms("restrict-disjoint-arguments");
}

TEST_CASE("reported: two accessors overlap, which is a breach only once one of them writes",
          "[clause:restrict-disjoint-arguments]") {
  examples::check_both_forms("restrict-disjoint-arguments.accessors");
}

TEST_CASE("reported: a pointer to the end of an array may bound a loop, but not reach what the "
          "loop writes",
          "[clause:restrict-disjoint-arguments]") {
  examples::check_both_forms("restrict-disjoint-arguments.end");
}

TEST_CASE("reported: one statement writes through two arguments of a restrict kernel",
          "[clause:restrict-disjoint-arguments]") {
  CHECK_THAT(examples::check_both_forms("restrict-disjoint-arguments.loop"),
             ContainsSubstring("write at restrict-disjoint-arguments.loop.cpp:"));
}

TEST_CASE("reported: a kernel samples beyond an image whose sampler has no addressing mode",
          "[clause:sampler-outside]") {
  examples::check_both_forms("sampler-outside");
}

TEST_CASE("reported: a pointer to global memory is cast to local memory",
          "[clause:static-addrspace-cast-wrong-space]") {
  examples::check_both_forms("static-addrspace-cast-wrong-space");
}

TEST_CASE("reported: the host reads device memory directly", "[clause:usm-device-memory-on-host]") {
  examples::check_both_forms("usm-device-memory-on-host");
}

TEST_CASE("reported: an allocation is freed twice", "[clause:usm-free-invalid]") {
  CHECK_THAT(examples::check_both_forms("usm-free-invalid"),
             ContainsSubstring("made at usm-free-invalid.cpp:6") &&
                 ContainsSubstring("freed at usm-free-invalid.cpp:7"));
}

TEST_CASE("reported: the host reads a result without waiting for the kernel",
          "[clause:usm-host-device-race]") {
  examples::check_both_forms("usm-host-device-race");
}

TEST_CASE("reported: the host polls a kernel's flag, which releases nothing",
          "[clause:usm-host-device-race]") {
  examples::check_both_forms("usm-host-device-race.polling");
}

TEST_CASE("reported: the host reads a kernel's result without hearing from the host task that "
          "waited for it",
          "[clause:usm-host-device-race]") {
  examples::check_both_forms("usm-host-device-race.signal");
}

TEST_CASE("reported: a kernel reads a vector's memory", "[clause:usm-host-pointer-in-kernel]") {
  examples::check_both_forms("usm-host-pointer-in-kernel");
  examples::check_both_forms("usm-host-pointer-in-kernel.constant");
  // A null pointer is to no memory at all.
  examples::check_reported_alone("device-null-pointer");
}

TEST_CASE("reported: a kernel writes one element past a USM allocation",
          "[clause:usm-out-of-bounds]") {
  examples::check_both_forms("usm-out-of-bounds");
}

TEST_CASE("reported: a kernel adds to device memory that was never set",
          "[clause:usm-uninitialized-read]") {
  examples::check_both_forms("usm-uninitialized-read");
}

TEST_CASE("reported: a kernel reads past what a library function has written",
          "[clause:usm-uninitialized-read]") {
  examples::check_both_forms("usm-uninitialized-read.library");
}

TEST_CASE("reported: a kernel is submitted after its memory was freed",
          "[clause:usm-use-after-free]") {
  examples::check_both_forms("usm-use-after-free");
}

TEST_CASE("reported: memory is freed with no wait for the kernel that uses it",
          "[clause:usm-use-after-free]") {
  examples::check_both_forms("usm-use-after-free.pending");
}

TEST_CASE("reported: a kernel uses an allocation of another context",
          "[clause:usm-wrong-context]") {
  examples::check_both_forms("usm-wrong-context");
}

TEST_CASE("reported: work-items read each other's local memory with no barrier after the writes",
          "[clause:work-item-data-race]") {
  CHECK_THAT(examples::check_both_forms("work-item-data-race"),
             ContainsSubstring("another work-item of the work-group"));
}

TEST_CASE("reported: work-items write overlapping pairs of bytes", "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.bytes");
}

TEST_CASE(
    "reported: the last work-group sums what the others wrote, behind fences that are too narrow",
    "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.fence");
}

TEST_CASE("reported: a barrier is to order two work-groups", "[clause:work-item-data-race]") {
  CHECK_THAT(examples::check_both_forms("work-item-data-race.groups"),
             !ContainsSubstring("another work-item of the work-group"));
}

TEST_CASE("reported: a lock made of relaxed operations orders nothing",
          "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.lock");
}

TEST_CASE("reported: two work-groups count with an atomic operation whose scope is one work-group",
          "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.scope");
}

TEST_CASE("reported: a sub-group's barrier is to order work-items of different sub-groups",
          "[clause:work-item-data-race]") {
  examples::check_both_forms("work-item-data-race.sub-group");
}

TEST_CASE("reported: a buffer that is bound to one context is used in another",
          "[clause:buffer-foreign-context]") {
  examples::check_both_forms("buffer-foreign-context");
}

TEST_CASE("reported: work-items count in a mutable member of their function object",
          "[clause:kernel-argument-unchanged]") {
  examples::check_both_forms("kernel-argument-unchanged");
  // A write to other memory of the host breaks another rule.
  examples::check_reported_alone("device-null-pointer");
}

TEST_CASE("reported: a class that points into itself is declared device copyable",
          "[clause:device-copyable-promise]") {
  examples::check_both_forms_apart("device-copyable-promise");
}

TEST_CASE("reported: a function is added to namespace sycl", "[clause:header-reserved-namespace]") {
  if (!HAS_DEVICE_COMPILER) SKIP("This check is part of the device compiler.");
  examples::check_both_forms_apart("header-reserved-namespace");
}
