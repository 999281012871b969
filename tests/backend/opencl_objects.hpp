#pragma once

// OpenCL objects made as a program of its own would make them.

#include "support/child.hpp"

#include <sycl/backend/opencl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace cl_test {

inline constexpr sycl::backend opencl = sycl::backend::opencl;

struct releaser {
  void operator()(cl_device_id object) const { clReleaseDevice(object); }
  void operator()(cl_context object) const { clReleaseContext(object); }
  void operator()(cl_command_queue object) const { clReleaseCommandQueue(object); }
  void operator()(cl_mem object) const { clReleaseMemObject(object); }
  void operator()(cl_sampler object) const { clReleaseSampler(object); }
  void operator()(cl_program object) const { clReleaseProgram(object); }
  void operator()(cl_kernel object) const { clReleaseKernel(object); }
  void operator()(cl_event object) const { clReleaseEvent(object); }
};

template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, releaser>;

/// Takes over one reference.
template <class Handle>
owned<Handle> own(Handle object) {
  REQUIRE(object != nullptr);
  return owned<Handle>{object};
}

template <class Handle>
std::vector<owned<Handle>> own(const std::vector<Handle>& objects) {
  std::vector<owned<Handle>> result;
  result.reserve(objects.size());
  for (Handle object : objects) result.push_back(own(object));
  return result;
}

template <class Object>
auto native(const Object& object) {
  return own(sycl::get_native<opencl>(object));
}

/// The answer of a `clGet*Info` function.
template <class T, class Function, class... Arguments>
T info(Function function, Arguments... arguments) {
  if constexpr (std::is_same_v<T, std::string>) {
    std::string text(1 << 14, '\0');
    REQUIRE(function(arguments..., text.size(), text.data(), nullptr) == CL_SUCCESS);
    return text.substr(0, text.find('\0'));
  } else {
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles
    REQUIRE(function(arguments..., sizeof value, &value, nullptr) == CL_SUCCESS);
    return value;
  }
}

inline sycl::event increment(sycl::queue& queue, sycl::buffer<int>& values) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data{values, cgh};
    cgh.parallel_for(values.get_range(), [=](sycl::id<1> i) { ++data[i]; });
  });
}

/// Runs the present test again in a process in which PoCL shows two devices, of which SYCL lists
/// those that `selector` names. Returns their ids in that process, and nothing in this one.
inline std::vector<cl_device_id> two_devices(const std::string& selector = "opencl:*") {
  if (std::getenv("TEST_HAS_TWO_DEVICES") == nullptr) {
    const support::child_result child =
        support::run_child(Catch::getResultCapture().getCurrentTestName(),
                           {"TEST_HAS_TWO_DEVICES=1", "POCL_DEVICES=pthread pthread",
                            "ONEAPI_DEVICE_SELECTOR=" + selector});
    INFO(child.output);
    if (child.output.find("SKIPPED") != std::string::npos) SKIP("the driver has one device");
    CHECK(child.succeeded());
    return {};
  }
  std::vector<cl_device_id> ids(2);
  cl_uint count = 0;
  clGetDeviceIDs(sycl::get_native<opencl>(sycl::platform{}), CL_DEVICE_TYPE_ALL, 2, ids.data(),
                 &count);
  if (count != 2) SKIP();
  return ids;
}

/// A SYCL queue, and the native objects behind it.
struct fixture {
  sycl::queue queue;
  sycl::context context = queue.get_context();
  owned<cl_device_id> device_id = native(queue.get_device());
  owned<cl_context> context_id = native(context);

  owned<cl_context> new_context() const {
    auto* const id = device_id.get();
    return own(clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr));
  }

  owned<cl_command_queue> new_queue(cl_command_queue_properties options = 0,
                                    cl_context owner = nullptr) const {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, options, 0};
    return own(clCreateCommandQueueWithProperties(owner ? owner : context_id.get(), device_id.get(),
                                                  list, nullptr));
  }

  owned<cl_mem> new_memory(std::vector<int> values) const {
    return own(clCreateBuffer(context_id.get(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                              values.size() * sizeof(int), values.data(), nullptr));
  }

  owned<cl_program> new_program(const char* source) const {
    return own(clCreateProgramWithSource(context_id.get(), 1, &source, nullptr, nullptr));
  }

  std::vector<int> read(cl_mem memory) const {
    const auto bytes = info<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE);
    std::vector<int> values(bytes / sizeof(int));
    REQUIRE(clEnqueueReadBuffer(new_queue().get(), memory, CL_TRUE, 0, bytes, values.data(), 0,
                                nullptr, nullptr) == CL_SUCCESS);
    return values;
  }
};

} // namespace cl_test
