// The handler's launches that take a kernel object, with a kernel in OpenCL C.

#include "backend/opencl_objects.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

using namespace cl_test;

namespace {

constexpr int forms = 3;

struct launches : fixture {
  /// Adds `tens * 10 + units` to the element of each work-item.
  sycl::kernel adder = make_adder();

  sycl::kernel make_adder() const {
    const auto program = new_program(R"(
      kernel void add(global int* out, int tens, int units) {
        out[get_global_id(0)] += tens * 10 + units;
      })");
    REQUIRE(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
    return sycl::make_kernel<opencl>(own(clCreateKernel(program.get(), "add", nullptr)).get(),
                                     context);
  }

  /// Launches 1, 3 or 4 work-items, each of which adds 12.
  void launch(sycl::handler& cgh, int form, int* out) const {
    cgh.set_args(out, 1, 2);
    if (form == 0) cgh.single_task(adder);
    if (form == 1) cgh.parallel_for(sycl::range{3}, adder);
    if (form == 2) cgh.parallel_for(sycl::nd_range<1>{4, 2}, adder);
  }
};

class written_in_sycl;

sycl::kernel_bundle<sycl::bundle_state::executable> sycl_bundle(sycl::queue& queue) {
  queue.single_task<written_in_sycl>([] {}).wait();
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), {sycl::get_kernel_id<written_in_sycl>()});
}

} // namespace

TEST_CASE_METHOD(launches, "each form of launch runs a native kernel with its arguments in order",
                 "[clause:kernel-object-launch][clause:set-args]") {
  support::device_array<int> sums{queue, 5};
  for (int form = 0; form < forms; ++form)
    queue.submit([&](sycl::handler& cgh) { launch(cgh, form, sums.data()); }).wait();
  CHECK(sums.read() == std::vector{36, 24, 24, 12, 0});
}

TEST_CASE_METHOD(fixture, "a native kernel runs though its last copy went before it could start",
                 "[clause:kernel-object-launch][clause:opencl-make-retains]") {
  support::device_array<int> sum{queue, 1};
  support::gate held;
  const sycl::event opened = held.hold(queue);
  {
    const launches brief{{.queue = queue}};
    queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(opened);
      brief.launch(cgh, 0, sum.data());
    });
  }
  held.open();
  queue.wait();
  CHECK(sum.read() == std::vector{12});
}

TEST_CASE_METHOD(launches, "a launch refuses a SYCL kernel, and work-groups that do not fit",
                 "[clause:kernel-object-launch]") {
  const sycl::kernel other = sycl_bundle(queue).get_kernel(sycl::get_kernel_id<written_in_sycl>());
  CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { cgh.single_task(other); }));

  support::device_array<int> sums{queue, 5};
  const auto over = [&](std::size_t size) {
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_args(sums.data(), 1, 2);
      cgh.parallel_for(sycl::nd_range<1>{size, 2}, adder);
    });
  };
  CHECK_ERRC(nd_range, over(5));
  CHECK_NOTHROW(over(0));
}

TEST_CASE_METHOD(launches, "a number stands for the range of a native kernel",
                 "[clause:dialect-kernel-object-count]") {
  support::device_array<int> sums{queue, 4};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(sums.data(), 1, 2);
    cgh.parallel_for(3, adder);
  });
  CHECK(sums.read() == std::vector{12, 12, 12, 0});
}

TEST_CASE_METHOD(launches, "a native kernel is not looked for in the command group's bundle",
                 "[clause:kernel-object-own-bundle]") {
  const auto unrelated = sycl_bundle(queue);
  support::device_array<int> room{queue, 4};
  for (int form = 0; form < forms; ++form)
    queue
        .submit([&](sycl::handler& cgh) {
          cgh.use_kernel_bundle(unrelated);
          launch(cgh, form, room.data());
        })
        .wait();
  CHECK(room.read() == std::vector{36, 24, 24, 12});
}

TEST_CASE_METHOD(launches, "a native kernel is refused by a queue of another context",
                 "[clause:kernel-object-other-context]") {
  sycl::queue other{sycl::context{queue.get_device()}, queue.get_device()};
  for (int form = 0; form < forms; ++form)
    CHECK_ERRC(invalid, other.submit([&](sycl::handler& cgh) { launch(cgh, form, nullptr); }));
}

TEST_CASE("child: a native kernel on a device of another back end", "[.]") {
  const auto queue_where = [](bool is_opencl) {
    return sycl::queue{[=](const sycl::device& device) {
      return (device.get_backend() == opencl) == is_opencl ? 1 : -1;
    }};
  };
  const launches home{{.queue = queue_where(true)}};
  sycl::queue other = queue_where(false);
  for (int form = 0; form < forms; ++form)
    CHECK_ERRC(kernel_not_supported,
               other.submit([&](sycl::handler& cgh) { home.launch(cgh, form, nullptr); }));
}

TEST_CASE("a native kernel is refused by a device that it was not built for",
          "[clause:kernel-object-incompatible]") {
  const auto child = support::run_child("child: a native kernel on a device of another back end",
                                        {"ONEAPI_DEVICE_SELECTOR=*:*"});
  INFO(child.output);
  CHECK(child.succeeded());
}
