#pragma once

// Where memory was allocated or freed. Sites would need the checker's lock, and a recursive program
// would fill their table. A trail has only the innermost calls, and a later one may displace it.

#include "check/report/sites.hpp"

namespace refsycl::check {

enum class trail : std::uint32_t { unknown };

/// That of a call from the calling thread's innermost instrumented function.
trail leave_trail(const void* return_address);

/// Unknown if the trail has been displaced. Needs the checker's lock.
site site_of(trail left);

} // namespace refsycl::check
