// Memory through the shared virtual memory of OpenCL 2.0.
//
// Nobody knows which allocations a kernel reaches, so each launch lists them all. To the driver a
// listed block is in use, so it is freed only after the launches that listed it. Allocating
// and freeing take NVIDIA's driver far longer than a launch, so a few small blocks are reused.

#include "opencl/memory.hpp"

#include <algorithm>

namespace refsycl::backend::opencl {
namespace {

class svm final : public memory {
public:
  svm(cl_context context, std::span<device* const> devices) : context_(context) {
    for (const device* member : devices) {
      capabilities_ &= member->svm_capabilities();
      capacity_ += member->properties().global_mem_size;
    }
  }

  ~svm() override {
    for (void* block : live_) cl().SVMFree(context_, block);
  }

  event_handle copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
                    const native_waits& waits) override {
    return enqueue("clEnqueueSVMMemcpy", cl().EnqueueSVMMemcpy, queue, CL_FALSE, to, from, bytes,
                   waits.size(), waits.data());
  }

  event_handle fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                    std::size_t bytes, const native_waits& waits) override {
    return enqueue("clEnqueueSVMMemFill", cl().EnqueueSVMMemFill, queue, to, pattern.data(),
                   pattern.size(), bytes, waits.size(), waits.data());
  }

  event_handle launch(cl_command_queue /*queue*/, cl_kernel kernel, kernel_state& state,
                      const std::function<event_handle()>& launch) override {
    const std::scoped_lock lock{mutex_};
    // @clause{opencl-coarse-svm}
    if (state != version_) {
      // A list may not be empty, and the previous one may name blocks that are gone.
      if (live_.empty()) add_block(CL_MEM_READ_WRITE, 1);
      check(cl().SetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                   live_.size() * sizeof(void*), live_.data()),
            "clSetKernelExecInfo");
      state = version_;
    }
    return launch();
  }

  void set_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    check(cl().SetKernelArgSVMPointer(kernel, index, pointer), "clSetKernelArgSVMPointer");
  }

private:
  static constexpr std::size_t largest_spare = 256 << 10, most_spares = 16;

  struct shape {
    cl_svm_mem_flags flags;
    std::size_t bytes;
    bool operator==(const shape&) const = default;
  };

  void* allocate_block(sycl::usm::alloc kind, const device* /*owner*/, std::size_t bytes) override {
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (kind != sycl::usm::alloc::device) {
      if ((capabilities_ & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0) return nullptr;
      flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
      if ((capabilities_ & CL_DEVICE_SVM_ATOMICS) != 0) flags |= CL_MEM_SVM_ATOMICS;
    }
    const std::scoped_lock lock{mutex_};
    const auto spare = std::ranges::find(spares_, shape{flags, bytes},
                                         [&](void* block) { return shapes_.at(block); });
    if (spare != spares_.end()) {
      void* const block = *spare;
      spares_.erase(spare);
      return block;
    }
    return add_block(flags, bytes);
  }

  // @clause{usm-free}
  std::shared_ptr<void> release_block(void* block) noexcept override {
    const std::scoped_lock lock{mutex_};
    if (shapes_.at(block).bytes <= largest_spare) {
      spares_.push_back(block);
      if (spares_.size() <= most_spares) return nullptr;
      block = spares_.front();
      spares_.erase(spares_.begin());
    }
    std::erase(live_, block);
    ++version_;
    return {block, [this](void* unlisted) {
              const std::scoped_lock freeing{mutex_};
              cl().SVMFree(context_, unlisted);
              used_ -= shapes_.extract(unlisted).mapped().bytes;
            }};
  }

  bool objects_share_blocks() override { return true; } // OpenCL promises it.

  void* add_block(cl_svm_mem_flags flags, std::size_t bytes) {
    // A driver may promise more than the device has, and fail a later command instead.
    if (bytes > capacity_ - used_) return nullptr;
    void* const block = cl().SVMAlloc(context_, flags, bytes, block_alignment);
    if (!block) return nullptr;
    live_.push_back(block);
    shapes_.emplace(block, shape{flags, bytes});
    used_ += bytes;
    ++version_;
    return block;
  }

  cl_context context_;
  cl_device_svm_capabilities capabilities_ = ~cl_device_svm_capabilities{};
  std::uint64_t capacity_ = 0;

  std::mutex mutex_;
  std::vector<void*> live_;
  kernel_state version_ = 1;  ///< Changes whenever `live_` does.
  std::vector<void*> spares_; ///< Live blocks that the program has freed, oldest first.
  std::unordered_map<void*, shape> shapes_; ///< Of every block that the driver still has.
  std::uint64_t used_ = 0;
};

} // namespace

std::unique_ptr<memory> make_svm(cl_context context, std::span<device* const> devices) {
  return std::make_unique<svm>(context, devices);
}

} // namespace refsycl::backend::opencl
