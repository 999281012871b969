#include "host/pool_platform.hpp"

#include "host/channel.hpp"
#include "host_execution/aligned_memory.hpp"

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
    void* const memory = allocate_aligned(bytes, std::max(alignment, huge_page));
    if (memory != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }

  // @clause{usm-free}
  std::shared_ptr<void> release(void* memory) noexcept override {
    std::free(memory);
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
