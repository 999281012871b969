#pragma once

// The ordinary host memory that a command copies from or to. It is watched from the submission
// until the program knows that the command is complete. All functions need the checker's lock.

#include "check/device/commands.hpp"

namespace refsycl::check {

/// Checks the bounds of the host's ends of a command's copies, and begins to watch them.
void watch_copies(command& user, const core::work& planned);

/// The program's threads have learnt that these segments are over.
void forget_copies_in(const segment_set& known);

/// A host task that knew of these segments has ended.
void note_host_task_knew(const segment_set& known);

} // namespace refsycl::check
