#pragma once

#include <cstddef>
#include <functional>

namespace oracle {

/// Calls `body(i)` for each i below `count`, on stacks of their own and on this one thread. They
/// take turns in that order. Throws if all that have not returned wait.
void run_in_turns(std::size_t count, const std::function<void(std::size_t)>& body);

/// Lets the others of `run_in_turns` run until `counter` has changed.
void wait_for_change(const std::size_t& counter);

} // namespace oracle
