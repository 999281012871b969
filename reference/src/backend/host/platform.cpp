// The host back end: one platform with one device, which is the processors of this machine.

#include "backend/interface.hpp"
#include "host/channel.hpp"
#include "host_execution/aligned_memory.hpp"
#include "host_execution/properties.hpp"

#include <sys/mman.h>

namespace refsycl::backend {
namespace host {
namespace {

using namespace host_execution;

class host_device final : public device {
public:
  const sycl::detail::device_properties& properties() const override { return properties_; }
  // @clause{host-device}
  bool accepts(code_format format) const override { return format == code_format::host; }
  std::size_t largest_fill_pattern() const override { return host::largest_fill_pattern; }

private:
  const sycl::detail::device_properties properties_ = describe_device();
};

/// Every kind of USM is ordinary memory.
class host_context final : public context {
public:
  explicit host_context(std::uint64_t largest) : largest_allocation_(largest) {}

  // @clause{usm-device-memory} @clause{usm-host-memory} @clause{usm-shared-memory}
  // @clause{usm-distinct-addresses} @clause{usm-host-task-any-queue}
  // @clause{usm-requested-alignment}
  void* allocate(sycl::usm::alloc /*kind*/, device* /*owner*/, std::size_t bytes,
                 std::size_t alignment) override {
    if (bytes > largest_allocation_ || alignment > largest_allocation_) return nullptr;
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
    return make_kernel(code);
  }

  std::unique_ptr<channel> open_channel(device& /*target*/, bool profiling) override {
    return make_channel(profiling);
  }

private:
  const std::uint64_t largest_allocation_;
};

class host_platform final : public platform {
public:
  const sycl::detail::platform_properties& properties() const override { return properties_; }
  std::vector<device*> devices() override { return {&device_}; }

  std::unique_ptr<context> create_context(std::span<device* const> /*devices*/) override {
    return std::make_unique<host_context>(device_.properties().max_mem_alloc_size);
  }

private:
  const sycl::detail::platform_properties properties_ = describe_platform();
  host_device device_;
};

} // namespace
} // namespace host

discovery discover_host() {
  discovery found;
  found.platforms.push_back(std::make_unique<host::host_platform>());
  return found;
}

} // namespace refsycl::backend
