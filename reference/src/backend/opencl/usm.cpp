// Memory through `cl_intel_unified_shared_memory`.

#include "opencl/memory.hpp"

namespace refsycl::backend::opencl {
namespace {

template <class Function>
Function find(cl_platform_id platform, const char* name) {
  void* const address = cl().GetExtensionFunctionAddressForPlatform(platform, name);
  if (!address) fail(CL_INVALID_OPERATION, std::string{"finding "} + name, sycl::errc::platform);
  return reinterpret_cast<Function>(address);
}

class usm final : public memory {
public:
  usm(cl_platform_id platform, cl_context context) : platform_(platform), context_(context) {}

  event_handle copy(cl_command_queue queue, void* to, const void* from, std::size_t bytes,
                    const native_waits& waits) override {
    return enqueue("clEnqueueMemcpyINTEL", copy_, queue, CL_FALSE, to, from, bytes, waits.size(),
                   waits.data());
  }

  event_handle fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                    std::size_t bytes, const native_waits& waits) override {
    return enqueue("clEnqueueMemFillINTEL", fill_, queue, to, pattern.data(), pattern.size(), bytes,
                   waits.size(), waits.data());
  }

  event_handle launch(cl_command_queue /*queue*/, cl_kernel kernel, kernel_state& state,
                      const std::function<event_handle()>& launch) override {
    if (state == 0) {
      constexpr cl_bool yes = CL_TRUE;
      // @clause{usm-indirect-pointer}
      for (const cl_kernel_exec_info kind : {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
                                             CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
                                             CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
        check(cl().SetKernelExecInfo(kernel, kind, sizeof yes, &yes), "clSetKernelExecInfo");
      state = 1;
    }
    return launch();
  }

  void set_argument(cl_kernel kernel, cl_uint index, const void* pointer) override {
    check(set_pointer_(kernel, index, pointer), "clSetKernelArgMemPointerINTEL");
  }

private:
  // @clause{usm-device-memory} @clause{usm-host-memory} @clause{usm-shared-memory}
  void* allocate_block(sycl::usm::alloc kind, const device* owner, std::size_t bytes) override {
    // An alignment of zero asks for that of the device's largest type.
    cl_int status = CL_SUCCESS;
    void* const block =
        kind == sycl::usm::alloc::host
            ? allocate_host_(context_, nullptr, bytes, 0, &status)
            : (kind == sycl::usm::alloc::device ? allocate_device_ : allocate_shared_)(
                  context_, owner->id(), nullptr, bytes, 0, &status);
    // @clause{usm-exhausted}
    if (status == CL_INVALID_BUFFER_SIZE || status == CL_OUT_OF_RESOURCES ||
        status == CL_OUT_OF_HOST_MEMORY || status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
      return nullptr;
    check(status, "allocating unified shared memory");
    return block;
  }

  // @clause{usm-free}
  std::shared_ptr<void> release_block(void* block) noexcept override {
    return {block, [this](void* unused) { free_(context_, unused); }};
  }

  // The extension leaves this open, so it is tried once: a change to a block must show in an object
  // over it that the device has used before.
  bool objects_share_blocks() override {
    std::call_once(tried_sharing_, [&] {
      auto* const id =
          query<std::vector<cl_device_id>>(cl().GetContextInfo, context_, CL_CONTEXT_DEVICES)
              .front();
      cl_int status = CL_SUCCESS, first = 1, second = 2, seen = 0;
      void* const block = allocate_device_(context_, id, nullptr, sizeof seen, 0, &status);
      check(status, "allocating unified shared memory");
      const auto owner = release_block(block);
      const auto queue =
          create<queue_handle>("clCreateCommandQueue", cl().CreateCommandQueue, context_, id, 0);
      const auto object =
          create<buffer_handle>("clCreateBuffer", cl().CreateBuffer, context_,
                                CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, sizeof seen, block);
      check(cl().EnqueueWriteBuffer(queue.get(), object.get(), CL_TRUE, 0, sizeof first, &first, 0,
                                    nullptr, nullptr),
            "clEnqueueWriteBuffer");
      check(copy_(queue.get(), CL_TRUE, block, &second, sizeof second, 0, nullptr, nullptr),
            "clEnqueueMemcpyINTEL");
      check(cl().EnqueueReadBuffer(queue.get(), object.get(), CL_TRUE, 0, sizeof seen, &seen, 0,
                                   nullptr, nullptr),
            "clEnqueueReadBuffer");
      is_sharing_ = seen == second;
    });
    return is_sharing_;
  }

  cl_platform_id platform_;
  cl_context context_;
  std::once_flag tried_sharing_;
  bool is_sharing_ = false;
#define REFSYCL_EXTENSION(NAME, MEMBER) NAME##_fn MEMBER = find<NAME##_fn>(platform_, #NAME)
  REFSYCL_EXTENSION(clHostMemAllocINTEL, allocate_host_);
  REFSYCL_EXTENSION(clDeviceMemAllocINTEL, allocate_device_);
  REFSYCL_EXTENSION(clSharedMemAllocINTEL, allocate_shared_);
  REFSYCL_EXTENSION(clMemFreeINTEL, free_);
  REFSYCL_EXTENSION(clEnqueueMemcpyINTEL, copy_);
  REFSYCL_EXTENSION(clEnqueueMemFillINTEL, fill_);
  REFSYCL_EXTENSION(clSetKernelArgMemPointerINTEL, set_pointer_);
#undef REFSYCL_EXTENSION
};

} // namespace

std::unique_ptr<memory> make_usm(cl_platform_id platform, cl_context context) {
  return std::make_unique<usm>(platform, context);
}

} // namespace refsycl::backend::opencl
