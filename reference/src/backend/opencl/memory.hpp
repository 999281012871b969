#pragma once

#include "opencl/device.hpp"
#include "opencl/event.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <unordered_map>

namespace refsycl::backend::opencl {

/// The allocations of one context, and the commands that work on them. Kernels reach allocations
/// through pointers inside their bodies, which a driver must be told about.
class memory {
public:
  memory() = default;
  memory(const memory&) = delete;
  memory& operator=(const memory&) = delete;
  virtual ~memory() = default;

  /// As those of `backend::context`.
  void* allocate(sycl::usm::alloc kind, const device* owner, std::size_t bytes,
                 std::size_t alignment);
  std::shared_ptr<void> release(void* pointer) noexcept;

  /// A memory object over part of an allocation. `owner` lives as long as that object does. Throws
  /// `errc::feature_not_supported` if the driver would give the object storage of its own.
  buffer_handle view(cl_context context, void* pointer, std::size_t bytes,
                     std::shared_ptr<const void> owner);

  virtual event_handle copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
                            const native_waits& waits) = 0;
  virtual event_handle fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                            std::size_t bytes, const native_waits& waits) = 0;

  /// What a kernel object has been told so far. It starts at zero.
  using kernel_state = std::uint64_t;

  /// Lets `kernel` reach every allocation, and calls `launch`, which enqueues it on `queue`.
  virtual event_handle launch(cl_command_queue queue, cl_kernel kernel, kernel_state& state,
                              const std::function<event_handle()>& launch) = 0;

  /// Makes a pointer into an allocation an argument of a kernel.
  virtual void set_argument(cl_kernel kernel, cl_uint index, const void* pointer) = 0;

protected:
  /// What every driver aligns a block to. Larger alignments are often refused.
  static constexpr std::size_t block_alignment = sizeof(cl_long16);

  virtual void* allocate_block(sycl::usm::alloc kind, const device* owner, std::size_t bytes) = 0;
  virtual std::shared_ptr<void> release_block(void* block) noexcept = 0;
  /// Whether a memory object that is made over a block has that block as its storage.
  virtual bool objects_share_blocks() = 0;

private:
  std::mutex mutex_;
  /// By the aligned pointer that was handed out, highest first.
  std::map<void*, std::span<std::byte>, std::greater<>> blocks_;
};

std::unique_ptr<memory> make_usm(cl_platform_id platform, cl_context context);
std::unique_ptr<memory> make_svm(cl_context context, std::span<device* const> devices);

} // namespace refsycl::backend::opencl
