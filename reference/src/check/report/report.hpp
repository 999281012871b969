#pragma once

#include "check/report/sites.hpp"

#include <sycl/detail/runtime/clause.hpp>

#include <functional>

namespace refsycl::check {

using sycl::detail::clause;

/// The lines between a report's clause and its link. Worked out only if the report is printed.
using details = std::function<std::vector<std::string>()>;

/// Reports a breach and ends the process with status 1. When asked to carry on it returns instead,
/// reports each clause once for each place, and the status is 1 at exit. Needs the checker's lock.
[[gnu::cold]] void report(clause rule, const std::string& summary, site where,
                          const details& more = {});

/// Ends the process at a breach after which it cannot go on.
[[noreturn]] void stop();

/// Set in the child process of a probe, which ends quietly at any breach.
inline constinit bool in_probe = false;

} // namespace refsycl::check
