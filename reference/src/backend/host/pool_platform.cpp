#include "host/pool_platform.hpp"

#include "host/channel.hpp"
#include "host_execution/aligned_memory.hpp"

#include <map>
#include <mutex>

#include <sys/mman.h>

namespace refsycl::backend::host {
namespace {

using host_execution::allocate_aligned;

class pool_device final : public device {
public:
  explicit pool_device(const pool_device_kind& kind) : kind_(kind) {}

  const sycl::detail::device_properties& properties() const override { return kind_.device; }
  // @clause{host-device}
  bool accepts(code_format format) const override { return format == kind_.code.format; }
  code_abilities abilities() const override { return {.architecture = kind_.code.architecture}; }
  std::size_t largest_fill_pattern() const override { return host::largest_fill_pattern; }

private:
  const pool_device_kind& kind_;
};

/// Every kind of USM is ordinary memory.
class pool_context final : public context {
public:
  explicit pool_context(const pool_device_kind& kind) : kind_(kind) {}

  // @clause{usm-device-memory} @clause{usm-host-memory} @clause{usm-shared-memory}
  // @clause{usm-distinct-addresses} @clause{usm-host-task-any-queue}
  // @clause{usm-requested-alignment}
  void* allocate(sycl::usm::alloc /*kind*/, device* /*owner*/, std::size_t bytes,
                 std::size_t alignment) override {
    if (std::max(bytes, alignment) > kind_.device.max_mem_alloc_size) return nullptr;
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (bytes < 4 * huge_page) return allocate_aligned(bytes, std::max(alignment, cache_line));

    // Kernels sweep large arrays, and small pages would cost them a miss of the TLB every 4 KiB.
    // Arrays that all began on such a page would compete for the same sets of each cache.
    constexpr std::size_t step = 4096 + 256, steps = 15;
    const std::scoped_lock lock{mutex_};
    const std::size_t offset = step % alignment == 0 ? large_count_++ % steps * step : 0;
    auto* const block =
        static_cast<std::byte*>(allocate_aligned(offset + bytes, std::max(alignment, huge_page)));
    if (block == nullptr) return nullptr;
    madvise(block, offset + bytes, MADV_HUGEPAGE);
    large_blocks_[block + offset] = block;
    return block + offset;
  }

  // @clause{usm-free}
  std::shared_ptr<void> release(void* memory) noexcept override {
    const std::scoped_lock lock{mutex_};
    const auto large = large_blocks_.extract(memory);
    std::free(large ? large.mapped() : memory);
    return nullptr;
  }

  std::unique_ptr<kernel> load(device& /*target*/, const kernel_code& code) override {
    return kind_.make_kernel(code);
  }

  std::unique_ptr<channel> open_channel(device& /*target*/, bool profiling) override {
    return make_channel(profiling);
  }

private:
  const pool_device_kind& kind_;
  std::mutex mutex_;
  std::map<void*, void*> large_blocks_; ///< By the address that was given out.
  std::size_t large_count_ = 0;
};

class pool_platform final : public platform {
public:
  explicit pool_platform(pool_device_kind kind) : kind_(std::move(kind)) {}

  const sycl::detail::platform_properties& properties() const override { return kind_.platform; }
  std::vector<device*> devices() override { return {&device_}; }

  std::unique_ptr<context> create_context(std::span<device* const> /*devices*/) override {
    return std::make_unique<pool_context>(kind_);
  }

private:
  const pool_device_kind kind_;
  pool_device device_{kind_};
};

} // namespace

discovery make_pool_platform(pool_device_kind kind) {
  discovery found;
  found.platforms.push_back(std::make_unique<pool_platform>(std::move(kind)));
  return found;
}

} // namespace refsycl::backend::host
