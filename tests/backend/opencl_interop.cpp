#include "backend/opencl_objects.hpp"
#include "support/blocking.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <atomic>
#include <stdexcept>
#include <thread>

using namespace cl_test;
using sycl::opencl::get_reference_count;

namespace {

template <class Object, class Input, class Return = Input>
constexpr bool maps_to = std::is_same_v<sycl::backend_input_t<opencl, Object>, Input> &&
                         std::is_same_v<sycl::backend_return_t<opencl, Object>, Return>;

template <int Dimensions>
constexpr bool makes_buffer = requires(cl_mem memory, sycl::context owner) {
  sycl::make_buffer<opencl, int, Dimensions>(memory, owner);
};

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
  STATIC_CHECK(maps_to<sycl::sampled_image<2>, cl_mem, std::vector<cl_mem>>);
  STATIC_CHECK(maps_to<sycl::unsampled_image<3>, cl_mem, std::vector<cl_mem>>);
  STATIC_CHECK(maps_to<sycl::kernel, cl_kernel>);
  STATIC_CHECK(maps_to<sycl::kernel_bundle<sycl::bundle_state::object>, cl_program,
                       std::vector<cl_program>>);
}

TEST_CASE("a handle that SYCL does not list is refused", "[clause:interop-unknown-device]") {
  CHECK_ERRC(invalid, sycl::make_platform<opencl>(nullptr));
  CHECK_ERRC(invalid, sycl::make_device<opencl>(nullptr));
  CHECK_ERRC(invalid, sycl::make_context<opencl>(nullptr));
}

TEST_CASE("a device that the selector hides is refused", "[clause:interop-unknown-device]") {
  const auto ids = two_devices("opencl:0");
  if (ids.empty()) return;
  CHECK_ERRC(invalid, sycl::make_device<opencl>(ids[1]));
  const auto hidden = own(clCreateContext(nullptr, 1, &ids[1], nullptr, nullptr, nullptr));
  CHECK_ERRC(invalid, sycl::make_context<opencl>(hidden.get()));

  const auto both = own(clCreateContext(nullptr, 2, ids.data(), nullptr, nullptr, nullptr));
  const auto made = sycl::make_context<opencl>(both.get());
  CHECK(made.get_devices() == std::vector{sycl::make_device<opencl>(ids[0])});
  const auto queue_on = [&](cl_device_id id) {
    return sycl::make_queue<opencl>(
        own(clCreateCommandQueueWithProperties(both.get(), id, nullptr, nullptr)).get(), made);
  };
  CHECK_NOTHROW(queue_on(ids[0]));
  CHECK_ERRC(invalid, queue_on(ids[1]));
}

TEST_CASE("the id of each of two devices gives that device", "[clause:interop-same-object]") {
  if (two_devices().empty()) return;
  for (const sycl::device& device : sycl::platform{}.get_devices())
    CHECK(sycl::make_device<opencl>(native(device).get()) == device);
}

TEST_CASE("contexts and queues are on the devices of their native objects",
          "[clause:opencl-make-context][clause:opencl-make-queue][clause:opencl-make-device]") {
  const auto ids = two_devices();
  if (ids.empty()) return;
  const std::vector devices{sycl::make_device<opencl>(ids[0]), sycl::make_device<opencl>(ids[1])};
  CHECK(native(devices[1]).get() == ids[1]);
  const auto second = own(clCreateContext(nullptr, 1, &ids[1], nullptr, nullptr, nullptr));
  CHECK(sycl::make_context<opencl>(second.get()).get_devices() == std::vector{devices[1]});
  const auto both = own(clCreateContext(nullptr, 2, ids.data(), nullptr, nullptr, nullptr));
  const auto made = sycl::make_context<opencl>(both.get());
  CHECK(made.get_devices() == devices);
  const auto theirs = own(clCreateCommandQueueWithProperties(both.get(), ids[1], nullptr, nullptr));
  CHECK(sycl::make_queue<opencl>(theirs.get(), made).get_device() == devices[1]);
}

TEST_CASE_METHOD(fixture, "a native queue outlives the SYCL queue that it came from",
                 "[clause:opencl-get-native-retains][clause:opencl-reference-count]") {
  const auto survivor = native(sycl::queue{context, queue.get_device()});
  CHECK(clFinish(survivor.get()) == CL_SUCCESS);
  CHECK(get_reference_count(survivor.get()) >= 1);

  const cl_uint before = get_reference_count(context_id.get());
  const auto again = native(context);
  CHECK(get_reference_count(context_id.get()) == before + 1);

  native(queue).reset();
  CHECK(clFinish(native(queue).get()) == CL_SUCCESS);

  const user_event done{context_id.get()};
  done.complete();
  const auto event = sycl::make_event<opencl>({done.id.get()}, context);
  const cl_uint of_event = get_reference_count(done.id.get());
  const auto events = native(event);
  CHECK(get_reference_count(done.id.get()) > of_event);
}

TEST_CASE_METHOD(fixture, "each kind of object has its count", "[clause:opencl-reference-count]") {
  const auto rises = [](auto* object, auto retain) {
    const cl_uint before = get_reference_count(object);
    REQUIRE(retain(object) == CL_SUCCESS);
    const auto extra = own(object);
    return get_reference_count(object) == before + 1;
  };
  const auto program = new_program("kernel void f() {}");
  REQUIRE(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
  CHECK(rises(new_context().get(), clRetainContext));
  CHECK(rises(new_queue().get(), clRetainCommandQueue));
  CHECK(rises(new_memory({1}).get(), clRetainMemObject));
  CHECK(rises(user_event{context_id.get()}.id.get(), clRetainEvent));
  CHECK(rises(program.get(), clRetainProgram));
  CHECK(rises(own(clCreateKernel(program.get(), "f", nullptr)).get(), clRetainKernel));
  if (info<cl_bool>(clGetDeviceInfo, device_id.get(), CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE) {
    const cl_sampler_properties none = 0;
    CHECK(rises(own(clCreateSamplerWithProperties(context_id.get(), &none, nullptr)).get(),
                clRetainSampler));
  }
  CHECK(get_reference_count(device_id.get()) == 1); // That of a root device never changes.
}

TEST_CASE_METHOD(fixture, "buffers, events and bundles retain what they are made from",
                 "[clause:opencl-make-retains]") {
  const auto check = [](auto* object, auto make) {
    const cl_uint before = get_reference_count(object);
    {
      const auto made = make(object);
      CHECK(get_reference_count(object) > before);
    }
    CHECK(support::eventually([&] { return get_reference_count(object) == before; }));
  };
  check(new_memory({1}).get(),
        [&](cl_mem memory) { return sycl::make_buffer<opencl, int>(memory, context); });
  const user_event done{context_id.get()};
  done.complete();
  check(done.id.get(), [&](cl_event event) { return sycl::make_event<opencl>({event}, context); });

  const auto program = new_program("kernel void f() {}");
  REQUIRE(clCompileProgram(program.get(), 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr) ==
          CL_SUCCESS);
  check(program.get(), [&](cl_program code) {
    return sycl::make_kernel_bundle<opencl, sycl::bundle_state::object>(code, context);
  });
  check(program.get(), [&](cl_program code) { // This one is linked into a new program.
    return sycl::make_kernel_bundle<opencl, sycl::bundle_state::executable>(code, context);
  });
}

TEST_CASE_METHOD(fixture, "SYCL objects hold references of their own for as long as they live",
                 "[clause:opencl-make-retains][clause:opencl-make-context]") {
  const auto their_context = new_context();
  const auto their_queue = new_queue(0, their_context.get());
  const auto counts = [&] {
    return std::vector{get_reference_count(their_context.get()),
                       get_reference_count(their_queue.get())};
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

TEST_CASE_METHOD(fixture, "copies share a native object, and the last one releases it",
                 "[clause:reference-native-object]") {
  const auto theirs = new_context();
  const cl_uint before = get_reference_count(theirs.get());
  sycl::context last = context;
  {
    sycl::context made = sycl::make_context<opencl>(theirs.get());
    const sycl::context copied = made;
    CHECK(native(copied) == theirs);
    last = copied;
    CHECK(native(last) == theirs);
    sycl::context moved = std::move(made);
    CHECK(native(moved) == theirs);
    last = std::move(moved);
  }
  CHECK(native(last) == theirs);
  CHECK(get_reference_count(theirs.get()) > before);
  last = context;
  CHECK(get_reference_count(theirs.get()) == before);
}

TEST_CASE_METHOD(fixture, "a made queue has the properties of the program's",
                 "[clause:opencl-make-queue-properties]") {
  for (const cl_command_queue_properties options :
       {0, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const auto theirs = new_queue(options);
    auto made = sycl::make_queue<opencl>(theirs.get(), context);
    const bool profiles = (options & CL_QUEUE_PROFILING_ENABLE) != 0;
    CHECK(made.is_in_order() == ((options & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0));
    CHECK(made.has_property<sycl::property::queue::enable_profiling>() == profiles);
    if (!profiles) continue;
    namespace times = sycl::info::event_profiling;
    support::device_array<int> value{made, 1};
    const sycl::event filled = made.fill(value.data(), 1, 1);
    CHECK(filled.get_profiling_info<times::command_submit>() <=
          filled.get_profiling_info<times::command_start>());
    CHECK(filled.get_profiling_info<times::command_end>() > 0);
  }
}

TEST_CASE_METHOD(fixture, "a queue of the program's runs SYCL commands in their order",
                 "[clause:opencl-make-queue]") {
  for (const cl_command_queue_properties options :
       {0, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const auto theirs = new_queue(options);
    auto made = sycl::make_queue<opencl>(theirs.get(), context);
    CHECK(made.get_context() == context);
    CHECK(native(made) == theirs);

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
  CHECK_NOTHROW(sycl::make_queue<opencl>(new_queue().get(), context));
  CHECK_ERRC(invalid, sycl::make_queue<opencl>(new_queue().get(), other));
  CHECK_ERRC(invalid, sycl::make_buffer<opencl, int>(new_memory({1}).get(), other));
  CHECK_ERRC(invalid, sycl::make_kernel_bundle<opencl, sycl::bundle_state::input>(
                          new_program("kernel void f() {}").get(), other));
  const auto program = new_program("kernel void f() {}");
  REQUIRE(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
  CHECK_ERRC(invalid, sycl::make_kernel<opencl>(
                          own(clCreateKernel(program.get(), "f", nullptr)).get(), other));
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

TEST_CASE_METHOD(fixture, "an event is complete when the last of its OpenCL events is",
                 "[clause:opencl-make-event][clause:opencl-encapsulation]") {
  const user_event first{context_id.get()}, second{context_id.get()};
  std::atomic<bool> both_done = false;
  first.complete();
  const std::jthread finisher{[&] {
    support::let_others_run();
    both_done = true;
    second.complete();
  }};
  auto both = sycl::make_event<opencl>({first.id.get(), second.id.get()}, context);
  both.wait();
  CHECK(both_done);
  const auto given_back = native(both);
  REQUIRE(given_back.size() == 2);
  CHECK(given_back[1] == second.id);
  CHECK(given_back[0] == first.id);
  CHECK(support::is_complete(sycl::make_event<opencl>({first.id.get()}, context)));
  sycl::make_event<opencl>({}, context).wait();

  const auto elsewhere = new_context();
  const user_event far{elsewhere.get()};
  auto of_two_contexts = sycl::make_event<opencl>({far.id.get(), first.id.get()}, context);
  CHECK_FALSE(support::is_complete(of_two_contexts));
  far.complete();
  of_two_contexts.wait();
  CHECK(native(of_two_contexts).size() == 2);
}

TEST_CASE_METHOD(fixture, "nothing blocks until a command needs the OpenCL events of an event",
                 "[clause:opencl-make-no-wait]") {
  support::device_array<int> flag{queue, 1};
  const user_event first{context_id.get()}, second{context_id.get()};
  const auto both = sycl::make_event<opencl>({first.id.get(), second.id.get()}, context);
  const auto later = queue.fill(flag.data(), 7, 1, both);
  first.complete();
  CHECK(support::stays_pending(later));
  second.complete();
  CHECK(support::is_complete(both));
  CHECK(flag.read() == std::vector{7});
}

TEST_CASE_METHOD(fixture, "an OpenCL event that has failed is an error of the context") {
  const support::error_log errors;
  const auto made = sycl::make_context<opencl>(context_id.get(), errors.handler());
  const user_event failed{context_id.get()};
  REQUIRE(clSetUserEventStatus(failed.id.get(), CL_OUT_OF_RESOURCES) == CL_SUCCESS);
  sycl::make_event<opencl>({failed.id.get()}, made).wait_and_throw();
  CHECK(errors.messages().size() == 1);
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
  CHECK(sycl::get_native<opencl>(sycl::event{}).empty());

  support::gate held;
  const auto behind = queue.fill(on_device.data(), 1, 1, held.hold(queue));
  CHECK(support::blocks_until_open(held, [&] { CHECK(native(behind).size() == 1); }));
  queue.wait();
}

TEST_CASE_METHOD(fixture, "a buffer starts from what a cl_mem holds once it is available",
                 "[clause:opencl-make-buffer]") {
  STATIC_CHECK((makes_buffer<1> && !makes_buffer<2>));
  const auto memory = new_memory({0, 0, 0});
  const auto writer = new_queue();
  const user_event available{context_id.get()};
  const std::jthread producer{[&] {
    support::let_others_run();
    const int late[] = {10, 20, 30};
    clEnqueueWriteBuffer(writer.get(), memory.get(), CL_TRUE, 0, sizeof late, late, 0, nullptr,
                         nullptr);
    clFinish(writer.get());
    available.complete();
  }};
  const auto ready = sycl::make_event<opencl>({available.id.get()}, context);
  CHECK(support::contents(sycl::make_buffer<opencl, int>(memory.get(), context, ready)) ==
        std::vector{10, 20, 30});
}

TEST_CASE_METHOD(fixture,
                 "a buffer made from a cl_mem goes anywhere, and stands for that one alone",
                 "[clause:opencl-buffer-copies][clause:opencl-encapsulation]") {
  const auto original = new_memory({1, 2});
  auto values = sycl::make_buffer<opencl, int>(original.get(), context);
  sycl::queue elsewhere{sycl::context{queue.get_device()}, queue.get_device()};
  increment(queue, values);
  increment(elsewhere, values);
  CHECK(support::contents(values) == std::vector{3, 4});
  const auto objects = native(values);
  REQUIRE(objects.size() == 1);
  CHECK(objects[0] == original);
}

TEST_CASE_METHOD(fixture, "a buffer is made without waiting, and writes back to its cl_mem",
                 "[clause:opencl-make-no-wait][clause:opencl-buffer-write-back]") {
  const auto memory = new_memory({0, 0, 0});
  {
    const user_event available{context_id.get()};
    auto values = sycl::make_buffer<opencl, int>(
        memory.get(), context, sycl::make_event<opencl>({available.id.get()}, context));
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
}

TEST_CASE_METHOD(fixture, "a buffer has the elements that fit into its cl_mem",
                 "[clause:opencl-buffer-size]") {
  const auto memory = new_memory({0, 0, 0});
  CHECK(sycl::make_buffer<opencl, int>(memory.get(), context).get_range() == sycl::range{3});
  CHECK(sycl::make_buffer<opencl, std::int64_t>(memory.get(), context).size() == 1);
  const auto small = new_memory({5});
  {
    const auto none = sycl::make_buffer<opencl, std::int64_t>(small.get(), context);
    CHECK(none.size() == 0);
  }
  CHECK(read(small.get()) == std::vector{5});
}

TEST_CASE_METHOD(fixture, "the memory objects of a buffer hold its contents, and outlive it",
                 "[clause:opencl-native-buffer]") {
  const auto objects_of = [&](sycl::buffer<int> values) {
    increment(queue, values);
    sycl::host_accessor{values}[0] = 9;
    values.set_write_back(false);
    return native(values);
  };
  const auto original = new_memory({1, 2});
  const auto made = objects_of(sycl::make_buffer<opencl, int>(original.get(), context));
  REQUIRE(made.size() == 1);
  CHECK(made[0] == original);
  CHECK(read(original.get()) == std::vector{9, 3});

  const std::vector start{1, 2};
  CHECK(native(sycl::buffer<int>{start.begin(), start.end()}).empty());
  const auto used = objects_of({start.begin(), start.end()});
  REQUIRE(used.size() == 1);
  CHECK(read(used[0].get()) == std::vector{9, 3});

  constexpr std::size_t half = 1024;
  auto numbers = support::sequence(2 * half);
  sycl::buffer whole{numbers};
  sycl::buffer<int> upper{whole, sycl::id{half}, sycl::range{half}};
  increment(queue, whole);
  CHECK(read(native(upper).at(0).get()) == support::sequence<int>(half, half + 1));
}

TEST_CASE_METHOD(fixture, "a buffer has a memory object on each device that has used it",
                 "[clause:opencl-native-buffer]") {
  if (two_devices().empty()) return;
  std::vector<int> start{1, 2};
  sycl::buffer values{start};
  sycl::queue second{context, context.get_devices().at(1)};
  increment(queue, values);
  increment(second, values);
  const auto objects = native(values);
  CHECK(objects.size() == 2);
  for (const auto& memory : objects) CHECK(read(memory.get()) == std::vector{3, 4});
}

TEST_CASE_METHOD(fixture, "no image is exchanged with OpenCL", "[clause:opencl-no-native-images]") {
  CHECK_ERRC(feature_not_supported, sycl::make_unsampled_image<opencl>(nullptr, context));
  CHECK_ERRC(feature_not_supported,
             sycl::make_sampled_image<opencl, 2>(nullptr, context, {}, sycl::event{}));
  CHECK(native(sycl::unsampled_image<1>{sycl::image_format::r32b32g32a32_sint, sycl::range{1}})
            .empty());
}
