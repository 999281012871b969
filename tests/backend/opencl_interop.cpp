#include "backend/opencl_objects.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <stdexcept>

using namespace cl_test;
using sycl::opencl::get_reference_count;

namespace {

template <class Object, class Input, class Return = Input>
constexpr bool maps_to = std::is_same_v<sycl::backend_input_t<opencl, Object>, Input> &&
                         std::is_same_v<sycl::backend_return_t<opencl, Object>, Return>;

sycl::event increment(sycl::queue& queue, sycl::buffer<int>& values) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data{values, cgh};
    cgh.parallel_for(values.get_range(), [=](sycl::id<1> i) { ++data[i]; });
  });
}

/// An OpenCL user event. It is completed at the latest when it is destroyed, so that a failed
/// assertion cannot hang the test.
struct user_event {
  explicit user_event(cl_context context) : id(own(clCreateUserEvent(context, nullptr))) {}
  ~user_event() { complete(); }
  void complete() const { clSetUserEventStatus(id.get(), CL_COMPLETE); }

  owned<cl_event> id;
};

} // namespace

TEST_CASE("each SYCL class has its OpenCL types", "[clause:opencl-native-types]") {
  STATIC_CHECK(maps_to<sycl::platform, cl_platform_id>);
  STATIC_CHECK(maps_to<sycl::device, cl_device_id>);
  STATIC_CHECK(maps_to<sycl::context, cl_context>);
  STATIC_CHECK(maps_to<sycl::queue, cl_command_queue>);
  STATIC_CHECK(maps_to<sycl::event, std::vector<cl_event>>);
  STATIC_CHECK(maps_to<sycl::buffer<float, 2>, cl_mem, std::vector<cl_mem>>);
  STATIC_CHECK(maps_to<sycl::kernel, cl_kernel>);
  STATIC_CHECK(maps_to<sycl::kernel_bundle<sycl::bundle_state::object>, cl_program,
                       std::vector<cl_program>>);
}

TEST_CASE_METHOD(fixture, "a platform has the devices that OpenCL lists for it",
                 "[clause:opencl-platforms][clause:interop-same-object]") {
  const sycl::platform platform = context.get_platform();
  auto* const platform_id = sycl::get_native<opencl>(platform);
  CHECK(platform.get_backend() == opencl);
  CHECK(sycl::make_platform<opencl>(platform_id) == platform);

  std::vector<cl_device_id> ids(64);
  cl_uint count = 0;
  REQUIRE(clGetDeviceIDs(platform_id, CL_DEVICE_TYPE_ALL, 64, ids.data(), &count) == CL_SUCCESS);
  std::vector<sycl::device> made;
  made.reserve(count);
  for (cl_uint i = 0; i < count; ++i) made.push_back(sycl::make_device<opencl>(ids[i]));
  CHECK(made == platform.get_devices());
}

TEST_CASE_METHOD(fixture, "a device's properties are the driver's",
                 "[clause:opencl-versions][clause:opencl-device-type][clause:opencl-limits]") {
  namespace about = sycl::info::device;
  const sycl::device device = queue.get_device();
  const auto same = [&]<class Descriptor>(Descriptor, cl_device_info name) {
    CHECK(device.get_info<Descriptor>() ==
          info<typename Descriptor::return_type>(clGetDeviceInfo, device_id.get(), name));
  };
  same(about::version{}, CL_DEVICE_VERSION);
  same(about::global_mem_size{}, CL_DEVICE_GLOBAL_MEM_SIZE);
  same(about::local_mem_size{}, CL_DEVICE_LOCAL_MEM_SIZE);
  same(about::max_mem_alloc_size{}, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  same(about::max_work_group_size{}, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  same(about::max_compute_units{}, CL_DEVICE_MAX_COMPUTE_UNITS);
  CHECK(device.get_platform().get_info<sycl::info::platform::version>() ==
        info<std::string>(clGetPlatformInfo, sycl::get_native<opencl>(device.get_platform()),
                          CL_PLATFORM_VERSION));

  const auto type = info<cl_device_type>(clGetDeviceInfo, device_id.get(), CL_DEVICE_TYPE);
  CHECK(device.is_cpu() == ((type & CL_DEVICE_TYPE_CPU) != 0));
  CHECK(device.is_gpu() == ((type & CL_DEVICE_TYPE_GPU) != 0));
}

TEST_CASE_METHOD(
    fixture, "extensions are found by their whole names, and decide the aspects",
    "[clause:opencl-has-extension][clause:opencl-extension-aspects][clause:opencl-no-images]") {
  const sycl::device device = queue.get_device();
  const std::string list =
      ' ' + info<std::string>(clGetDeviceInfo, device_id.get(), CL_DEVICE_EXTENSIONS) + ' ';
  const auto has = [&](const std::string& name) {
    const bool listed = list.find(' ' + name + ' ') != std::string::npos;
    CHECK(sycl::opencl::has_extension(device, name) == listed);
    return listed;
  };
  CHECK(device.has(sycl::aspect::fp16) == has("cl_khr_fp16"));
  CHECK(device.has(sycl::aspect::fp64) == has("cl_khr_fp64"));
  CHECK(device.has(sycl::aspect::atomic64) ==
        (has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")));
  CHECK_FALSE(has("cl_khr_fp"));
  CHECK(sycl::opencl::has_extension(device.get_platform(), "cl_khr_icd"));
  CHECK_FALSE(sycl::opencl::has_extension(device.get_platform(), "cl_khr"));
  CHECK_FALSE(device.has(sycl::aspect::image));
}

TEST_CASE("a handle that SYCL does not list is refused", "[clause:interop-unknown-device]") {
  CHECK_ERRC(invalid, sycl::make_platform<opencl>(nullptr));
  CHECK_ERRC(invalid, sycl::make_device<opencl>(nullptr));
  CHECK_ERRC(invalid, sycl::make_context<opencl>(nullptr));
}

TEST_CASE_METHOD(fixture, "a native queue outlives the SYCL queue that it came from",
                 "[clause:opencl-get-native-retains][clause:opencl-reference-count]") {
  const auto survivor = native(sycl::queue{context, queue.get_device()});
  CHECK(clFinish(survivor.get()) == CL_SUCCESS);
  CHECK(get_reference_count(survivor.get()) == 1);

  const cl_uint before = get_reference_count(context_id.get());
  const auto again = native(context);
  CHECK(get_reference_count(context_id.get()) == before + 1);
}

TEST_CASE_METHOD(fixture, "SYCL objects hold references of their own for as long as they live",
                 "[clause:opencl-make-retains][clause:opencl-make-context]") {
  const auto their_context = new_context();
  const auto their_queue = new_queue(0, their_context.get());
  const auto memory = new_memory({1});
  const auto counts = [&] {
    return std::vector{get_reference_count(their_context.get()),
                       get_reference_count(their_queue.get()), get_reference_count(memory.get())};
  };
  const auto before = counts();
  {
    const auto made = sycl::make_context<opencl>(their_context.get());
    const auto made_queue = sycl::make_queue<opencl>(their_queue.get(), made);
    for (const std::size_t i : {0, 1}) CHECK(counts()[i] > before[i]);
    CHECK(made.get_devices() == std::vector{queue.get_device()});
    CHECK(native(made) == their_context);
  }
  CHECK(counts() == before);

  auto values = sycl::make_buffer<opencl, int>(new_memory({4, 5}).get(), context);
  CHECK(support::contents(values) == std::vector{4, 5});
}

TEST_CASE_METHOD(fixture, "a queue of the program's runs SYCL commands in their order",
                 "[clause:opencl-make-queue]") {
  for (const cl_command_queue_properties options :
       {0, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const auto theirs = new_queue(options);
    auto made = sycl::make_queue<opencl>(theirs.get(), context);
    CHECK(made.is_in_order() == (options != CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    CHECK(made.has_property<sycl::property::queue::enable_profiling>() ==
          (options == CL_QUEUE_PROFILING_ENABLE));

    std::vector<int> zeros(4096);
    sycl::buffer values{zeros};
    for (int i = 0; i < 19; ++i) increment(made, values);
    const auto last = native(increment(made, values));
    REQUIRE(last.size() == 1);
    CHECK(info<cl_command_queue>(clGetEventInfo, last[0].get(), CL_EVENT_COMMAND_QUEUE) ==
          theirs.get());
    CHECK(support::contents(values) == std::vector(4096, 20));
  }
}

TEST_CASE_METHOD(fixture, "objects of another native context are refused",
                 "[clause:interop-foreign-context]") {
  const auto other = sycl::make_context<opencl>(new_context().get());
  CHECK_ERRC(invalid, sycl::make_queue<opencl>(new_queue().get(), other));
  CHECK_ERRC(invalid, sycl::make_buffer<opencl, int>(new_memory({1}).get(), other));
  CHECK_ERRC(invalid, sycl::make_kernel_bundle<opencl, sycl::bundle_state::input>(
                          new_program("kernel void f() {}").get(), other));
}

TEST_CASE_METHOD(fixture, "errors reach the handlers given to make_context and make_queue",
                 "[clause:interop-handlers]") {
  const support::error_log of_context, of_queue;
  const auto made = sycl::make_context<opencl>(context_id.get(), of_context.handler());
  const auto fail_on = [](sycl::queue target, const char* message) {
    target.submit(
        [&](sycl::handler& cgh) { cgh.host_task([=] { throw std::runtime_error{message}; }); });
    target.wait_and_throw();
  };
  fail_on(sycl::make_queue<opencl>(new_queue().get(), made), "first");
  fail_on(sycl::make_queue<opencl>(new_queue().get(), made, of_queue.handler()), "second");
  CHECK(of_context.messages() == std::vector<std::string>{"first"});
  CHECK(of_queue.messages() == std::vector<std::string>{"second"});
}

TEST_CASE_METHOD(fixture, "a command waits for all the OpenCL events of an event",
                 "[clause:opencl-make-event]") {
  support::device_array<int> flag{queue, 1};
  const user_event first{context_id.get()}, second{context_id.get()};
  const auto both = sycl::make_event<opencl>({first.id.get(), second.id.get()}, context);
  const auto given_back = native(both);
  REQUIRE(given_back.size() == 2);
  CHECK(given_back[1] == second.id);

  const auto later = queue.fill(flag.data(), 7, 1, both);
  first.complete();
  CHECK(support::stays_pending(later));
  second.complete();
  CHECK(support::is_complete(both));
  CHECK(flag.read() == std::vector{7});
}

TEST_CASE_METHOD(fixture, "OpenCL can wait for a SYCL command", "[clause:opencl-native-event]") {
  const auto source = support::sequence(1 << 20);
  support::device_array<int> on_device{queue, source};
  std::vector<int> copy(source.size());
  const auto events =
      sycl::get_native<opencl>(queue.copy(on_device.data(), copy.data(), copy.size()));
  const auto keep = own(events);
  REQUIRE(clWaitForEvents(static_cast<cl_uint>(events.size()), events.data()) == CL_SUCCESS);
  CHECK(copy.back() == source.back());

  const auto on_host =
      queue.submit([](sycl::handler& cgh) { cgh.host_task(support::let_others_run); });
  CHECK(sycl::get_native<opencl>(on_host).empty());
  CHECK(support::is_complete(on_host));
}

TEST_CASE_METHOD(fixture, "a buffer reads a cl_mem once it is available, and writes back to it",
                 "[clause:opencl-make-buffer][clause:opencl-buffer-write-back]") {
  const auto memory = new_memory({0, 0, 0});
  {
    const user_event available{context_id.get()};
    auto values = sycl::make_buffer<opencl, int>(
        memory.get(), context, sycl::make_event<opencl>({available.id.get()}, context));
    CHECK(values.get_range() == sycl::range{3});
    increment(queue, values);
    support::let_others_run();

    const auto writer = new_queue();
    const int late[] = {10, 20, 30};
    CHECK(clEnqueueWriteBuffer(writer.get(), memory.get(), CL_TRUE, 0, sizeof late, late, 0,
                               nullptr, nullptr) == CL_SUCCESS);
    CHECK(clFinish(writer.get()) == CL_SUCCESS);
    available.complete();
  }
  CHECK(read(memory.get()) == std::vector{11, 21, 31});
  CHECK(sycl::make_buffer<opencl, std::int64_t>(memory.get(), context).size() == 1);
}

TEST_CASE_METHOD(fixture, "the memory objects of a buffer hold its contents, and outlive it",
                 "[clause:opencl-native-buffer][clause:opencl-get-native-retains]") {
  const auto original = new_memory({1, 2});
  std::vector<owned<cl_mem>> objects;
  {
    auto values = sycl::make_buffer<opencl, int>(original.get(), context);
    CHECK(native(values).size() == 1);
    increment(queue, values);
    sycl::host_accessor{values}[0] = 9;
    objects = native(values);
    values.set_write_back(false);
  }
  REQUIRE(objects.size() == 2);
  CHECK(objects[0] == original);
  for (const auto& object : objects) CHECK(read(object.get()) == std::vector{9, 3});
}

TEST_CASE_METHOD(fixture, "a host task gets the native objects of its queue",
                 "[clause:interop-handle-queue]") {
  std::vector<void*> lent;
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&](const sycl::interop_handle& handle) {
      lent = {handle.get_native_queue<opencl>(), handle.get_native_device<opencl>(),
              handle.get_native_context<opencl>()};
    });
  });
  queue.wait();
  CHECK(lent == std::vector<void*>{native(queue).get(), device_id.get(), context_id.get()});
}

TEST_CASE_METHOD(fixture, "a host task works on a sub-buffer through OpenCL, between two kernels",
                 "[clause:interop-handle-memory]") {
  constexpr std::size_t half = 1024;
  std::vector<int> data = support::sequence(2 * half), expected = support::sequence(2 * half, 2);
  sycl::buffer whole{data};
  sycl::buffer<int> upper{whole, sycl::id{half}, sycl::range{half}};
  std::size_t bytes = 0;
  int first = 0;

  increment(queue, whole);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor access{upper, cgh};
    cgh.host_task([&, access](const sycl::interop_handle& handle) {
      auto* const memory = handle.get_native_mem<opencl>(access).at(0);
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
  CHECK(first == half + 1);
}

TEST_CASE_METHOD(fixture, "a host task gets no memory for an accessor that it did not require",
                 "[clause:interop-handle-unregistered]") {
  sycl::buffer<int> values{4};
  const sycl::accessor placeholder{values};
  std::error_code code;
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&](const sycl::interop_handle& handle) {
      try {
        handle.get_native_mem<opencl>(placeholder);
      } catch (const sycl::exception& error) {
        code = error.code();
      }
    });
  });
  queue.wait();
  CHECK(code == sycl::errc::invalid);
}

TEST_CASE_METHOD(fixture, "a kernel gets the pointer behind an accessor",
                 "[clause:opencl-native-accessor]") {
  sycl::buffer<int> values{3};
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{values, cgh}, 0); });
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor tail{values, cgh, sycl::range{2}, sycl::id{1}};
    const sycl::local_accessor<int> local{2, cgh};
    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      local[1] = 8;
      sycl::get_native<opencl>(tail)[1] = sycl::get_native<opencl>(local)[1];
    });
  });
  CHECK(support::contents(values) == std::vector{0, 8, 0});
}
