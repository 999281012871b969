#pragma once

// The ordinary host memory that a command copies from or to. It is watched from the submission
// until the program knows that the command is complete. All functions need the checker's lock.

#include "check/device/commands.hpp"
#include "check/host/watch.hpp"

namespace refsycl::check {

/// Checks the bounds of the host's ends of a command's copies, and begins to watch them. A host
/// task is given too, since it may meet the copies of others.
void watch_copies(command& user, const core::work& planned);

/// The program's threads have learnt that these segments are over.
void forget_copies_in(const segment_set& known);

/// Has a watch closed by the `forget_copies_in` that knows of a segment.
void close_once_known(segment when, const std::shared_ptr<watch>& subject);

} // namespace refsycl::check
