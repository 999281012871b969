#pragma once

#include "cuda/device.hpp"

#include <map>
#include <unordered_map>

namespace refsycl::backend::cuda {

/// Where an address lies. Managed memory counts as the device's.
memory_type type_of(const void* address);
bool is_managed(const void* address);

/// The allocations of one SYCL context. Small blocks are used again, since the driver takes far
/// longer to allocate or to free one than to launch a kernel.
class allocator : public std::enable_shared_from_this<allocator> {
public:
  allocator() = default;
  allocator(const allocator&) = delete;
  allocator& operator=(const allocator&) = delete;
  ~allocator() { drop_idle(); }

  /// As `backend::context::allocate`. Host memory is for every GPU, whichever `where` names.
  void* allocate(sycl::usm::alloc kind, const site& where, std::size_t bytes,
                 std::size_t alignment);
  /// The result owns the allocation, which is used again or freed once that is dropped.
  std::shared_ptr<void> take_back(void* address);
  /// Memory for the back end's own use. Throws `errc::memory_allocation`.
  std::shared_ptr<void> borrow(sycl::usm::alloc kind, const site& where, std::size_t bytes);

private:
  struct shape {
    sycl::usm::alloc kind;
    device* gpu;
    context_handle context;
    std::size_t bytes;

    auto operator<=>(const shape&) const = default;
    bool is_reused() const;
  };

  struct block {
    shape made;
    void* start;
  };

  void* obtain(const shape& wanted);
  void recycle(const block& unused);
  void drop_idle();
  static void* ask_driver(const shape& wanted);
  static void give_up(const block& unused);

  std::mutex mutex_;
  std::unordered_map<void*, block> live_; ///< By the aligned address.
  std::multimap<shape, void*> idle_;
  std::size_t idle_bytes_ = 0;
};

} // namespace refsycl::backend::cuda
