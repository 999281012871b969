#pragma once

#include <catch2/catch_test_macros.hpp>

namespace support {

/// Whether this program is built for RefSYCL's checking mode. That runs one work-item at a time and
/// judges each access, so repeating an experiment in the hope of a bad interleaving gains nothing.
#ifdef __REFSYCL_CHECK__
inline constexpr bool is_checked = true;
#else
inline constexpr bool is_checked = false;
#endif

} // namespace support

/// Skips a test of something that the checking mode changes on purpose, which `change` names.
#define SKIP_WHEN_CHECKED(change)                                                                  \
  do {                                                                                             \
    if (::support::is_checked) SKIP("the checking mode " change);                                  \
  } while (false)
