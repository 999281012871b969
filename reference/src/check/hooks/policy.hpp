#pragma once

#include "core/policy.hpp"

namespace refsycl::check {

/// What the runtime does differently for a checked program. Never destroyed.
core::policy& checking_policy();

} // namespace refsycl::check
