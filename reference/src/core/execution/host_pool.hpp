#pragma once

// The threads that run host tasks and wait for devices. A job may block for as long as it likes,
// even on a later job, so the pool grows whenever no thread is free.

#include <functional>

namespace refsycl::core::host_pool {

/// `job` must not throw. Throws `errc::runtime` if the pool has no thread and can start none.
void post(std::function<void()> job);

/// Blocks until no job is waiting or running. Returns at once on a thread of the pool.
void wait_until_idle();

} // namespace refsycl::core::host_pool
