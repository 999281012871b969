#pragma once

#include "level_zero/device.hpp"

namespace refsycl::backend::level_zero {

/// A Level Zero context. It is shared, since events outlive the back end's `context`.
using shared_context = shared<ze_context_handle_t>;

/// As `backend::context::allocate`. `owner` is null for host memory.
void* allocate(ze_context_handle_t context, sycl::usm::alloc kind, const device* owner,
               std::size_t bytes, std::size_t alignment);

void release(ze_context_handle_t context, void* memory) noexcept;

/// Memory for the back end's own use: on `owner`, or on the host if that is null. Throws
/// `errc::memory_allocation`.
std::shared_ptr<void> allocate_scratch(const shared_context& context, const device* owner,
                                       std::size_t bytes);

} // namespace refsycl::backend::level_zero
