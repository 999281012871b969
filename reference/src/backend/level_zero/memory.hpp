#pragma once

#include "level_zero/device.hpp"

#include <map>
#include <mutex>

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

/// Up to these sizes Intel's driver copies between plain host memory and a device on the calling
/// thread, once it has waited for the work before (`getTransferThreshold` in compute-runtime).
inline constexpr std::size_t largest_staged_copy = std::size_t{4} << 20;
inline constexpr std::size_t largest_staged_download = 1024;

/// Scratch memory that is used again, and not freed as soon as it is idle: to the driver, every
/// running kernel refers to every allocation.
class scratch_pool {
public:
  explicit scratch_pool(shared_context context) : context_(std::move(context)) {}

  /// As `allocate_scratch`. The result must not outlive the pool.
  std::shared_ptr<void> borrow(const device* owner, std::size_t bytes);

  /// Hands over the idle blocks of more than `largest_staged_copy` bytes, to be freed with the
  /// result.
  std::shared_ptr<void> take_large();

private:
  using blocks = std::multimap<std::pair<const device*, std::size_t>, std::shared_ptr<void>>;

  shared_context context_;
  std::mutex mutex_;
  blocks idle_;
};

} // namespace refsycl::backend::level_zero
