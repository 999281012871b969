#pragma once

#include "core/observer.hpp"
#include "core/policy.hpp"

namespace refsycl::core {

/// Gives the runtime an observer and a policy, which are never destroyed. To be called at most
/// once, before any of the program's code runs.
void install_monitor(observer& events, policy& choices);

} // namespace refsycl::core
