#pragma once

// The host memory from which a buffer or an image is constructed. All functions need the checker's
// lock.

#include "check/device/commands.hpp"

namespace refsycl::check {

/// Whether the next buffer that this thread makes holds the pixels of an image.
inline constinit thread_local bool next_buffer_is_image = false;

/// Checks that the memory is there, and begins to watch it.
void borrowing_begins(core::storage& contents);
/// The program has its memory again.
void borrowing_ends(core::storage& contents);

/// A command or a host accessor needs the contents, until it finishes.
void note_use_of_borrowed(command& user, const core::requirement& need);

/// Reports if code that the checker does not see has changed the memory. That can be told only
/// until the runtime may write there itself, so only the first call looks. It alone takes the lock.
void check_borrowed_unchanged(core::storage& contents);

} // namespace refsycl::check
