// Host tasks that call OpenCL.

#include "backend/opencl_objects.hpp"
#include "support/device_data.hpp"

using namespace cl_test;

TEST_CASE_METHOD(fixture, "a host task gets a native queue of its device and its context",
                 "[clause:interop-handle-queue]") {
  std::vector<void*> of_handle, of_queue(2);
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&](const sycl::interop_handle& handle) {
      of_handle = {handle.get_native_device<opencl>(), handle.get_native_context<opencl>()};
      auto* const theirs = handle.get_native_queue<opencl>();
      clGetCommandQueueInfo(theirs, CL_QUEUE_DEVICE, sizeof(void*),
                            static_cast<void*>(&of_queue.front()), nullptr);
      clGetCommandQueueInfo(theirs, CL_QUEUE_CONTEXT, sizeof(void*),
                            static_cast<void*>(&of_queue.back()), nullptr);
    });
  });
  queue.wait();
  CHECK(of_handle == std::vector<void*>{device_id.get(), context_id.get()});
  CHECK(of_queue == of_handle);
}

TEST_CASE_METHOD(fixture, "a host task borrows the native objects of its queue",
                 "[clause:interop-handle-lent]") {
  // The driver's own objects come and go and count too, so one call would be lost in the noise.
  constexpr cl_uint calls = 100;
  std::vector<void*> lent;
  const cl_uint before = sycl::opencl::get_reference_count(context_id.get());
  const auto queue_id = native(queue);
  const cl_uint queue_before = sycl::opencl::get_reference_count(queue_id.get());
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&](const sycl::interop_handle& handle) {
      for (cl_uint call = 0; call < calls; ++call)
        lent = {handle.get_native_queue<opencl>(), handle.get_native_device<opencl>(),
                handle.get_native_context<opencl>()};
    });
  });
  queue.wait();
  CHECK(lent == std::vector<void*>{native(queue).get(), device_id.get(), context_id.get()});
  CHECK(sycl::opencl::get_reference_count(context_id.get()) < before + calls / 2);
  CHECK(sycl::opencl::get_reference_count(queue_id.get()) < queue_before + calls / 2);
}

TEST_CASE_METHOD(fixture, "a host task works on a buffer through OpenCL, between two kernels",
                 "[clause:interop-handle-memory][clause:host-task-device-requirement]") {
  std::vector<int> data{1, 2};
  sycl::buffer values{data};
  increment(queue, values);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor access{values, cgh};
    cgh.host_task([access](const sycl::interop_handle& handle) {
      auto* const memory = handle.get_native_mem<opencl>(access).at(0);
      auto* const theirs = handle.get_native_queue<opencl>();
      clEnqueueCopyBuffer(theirs, memory, memory, sizeof(int), 0, sizeof(int), 0, nullptr, nullptr);
      clFinish(theirs);
    });
  });
  increment(queue, values);
  CHECK(support::contents(values) == std::vector{4, 4});
}

TEST_CASE_METHOD(fixture, "a host task works on a sub-buffer through OpenCL, between two kernels",
                 "[clause:interop-handle-span]") {
  constexpr std::size_t half = 1024;
  std::vector<int> data = support::sequence(2 * half), expected = support::sequence(2 * half, 2);
  sycl::buffer whole{data};
  sycl::buffer<int> upper{whole, sycl::id{half}, sycl::range{half}};
  sycl::buffer<int> empty{0};
  std::size_t bytes = 0, bytes_of_part = 0;
  bool is_stable = false, spans_nothing = false;
  int first = 0;

  increment(queue, whole);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor access{upper, cgh};
    const sycl::accessor part{upper, cgh, sycl::range{2}, sycl::id{4}, sycl::read_only};
    const sycl::accessor nothing{empty, cgh};
    cgh.host_task([&, access, part, nothing](const sycl::interop_handle& handle) {
      auto* const memory = handle.get_native_mem<opencl>(access).at(0);
      is_stable = handle.get_native_mem<opencl>(access).at(0) == memory;
      spans_nothing = handle.get_native_mem<opencl>(nothing).empty();
      clGetMemObjectInfo(handle.get_native_mem<opencl>(part).at(0), CL_MEM_SIZE,
                         sizeof bytes_of_part, &bytes_of_part, nullptr);
      auto* const theirs = handle.get_native_queue<opencl>();
      constexpr int pattern = -5;
      clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
      clEnqueueReadBuffer(theirs, memory, CL_TRUE, 0, sizeof first, &first, 0, nullptr, nullptr);
      clEnqueueFillBuffer(theirs, memory, &pattern, sizeof pattern, sizeof(int), sizeof(int), 0,
                          nullptr, nullptr);
      clFinish(theirs);
    });
  });
  increment(queue, whole);

  expected[half + 1] = -4;
  CHECK(support::contents(whole) == expected);
  CHECK(bytes == half * sizeof(int));
  CHECK(bytes_of_part == bytes);
  CHECK(is_stable);
  CHECK(spans_nothing);
  CHECK(first == half + 1);
}

TEST_CASE_METHOD(fixture, "a host task gets no memory for an accessor that it did not require",
                 "[clause:interop-handle-unregistered]") {
  sycl::buffer<int> values{4};
  const sycl::accessor placeholder{values};
  sycl::buffer<int> others{4};
  const sycl::accessor required{others};
  std::error_code code;
  bool got_required = false;
  queue.submit([&](sycl::handler& cgh) {
    cgh.require(required);
    cgh.host_task([&](const sycl::interop_handle& handle) {
      try {
        got_required = !handle.get_native_mem<opencl>(required).empty();
        handle.get_native_mem<opencl>(placeholder);
      } catch (const sycl::exception& error) {
        code = error.code();
      }
    });
  });
  queue.wait();
  CHECK(code == sycl::errc::invalid);
  CHECK(got_required);
}
