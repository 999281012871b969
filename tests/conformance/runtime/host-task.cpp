// How host tasks are ordered, and what their accessors give them.

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <stdexcept>

using namespace support;
using std::vector;

TEST_CASE("a host task waits for its requirements, and holds back its dependents",
          "[clause:host-task-ordered]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({1});
  std::atomic<bool> started = false;
  gate before, during;
  before.hold(queue, buffer, sycl::read_write_host_task);
  queue.submit([&](sycl::handler& cgh) {
    [[maybe_unused]] const sycl::accessor requirement(buffer, cgh, sycl::read_only_host_task);
    cgh.host_task([&started, wait = during.waiter()] {
      started = true;
      wait();
    });
  });
  sycl::event kernel = add(queue, buffer, 1);
  let_others_run();
  CHECK_FALSE(started);
  before.open();
  CHECK(stays_pending(kernel));
  during.open();
  kernel.wait();
  CHECK(started);
}

TEST_CASE("an accessor for the device orders a host task",
          "[clause:host-task-device-requirement]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({1});
  gate held;
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor on_device(buffer, cgh, sycl::read_write);
    cgh.host_task([on_device, wait = held.waiter()](const sycl::interop_handle&) {
      static_cast<void>(on_device);
      wait();
    });
  });
  CHECK(stays_pending(add(queue, buffer, 1)));
  held.open();
  CHECK(contents(buffer) == vector{2});
}

TEST_CASE("a constant accessor orders a host task", "[clause:host-task-device-requirement]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({1});
  gate held;
  queue.submit([&](sycl::handler& cgh) {
    const auto constant =
        buffer.get_access<sycl::access_mode::read, sycl::target::constant_buffer>(cgh);
    cgh.host_task([constant, wait = held.waiter()] {
      static_cast<void>(constant);
      wait();
    });
  });
  CHECK(stays_pending(add(queue, buffer, 1)));
  held.open();
  CHECK(contents(buffer) == vector{2});
}

TEST_CASE("an image accessor for the device orders a host task",
          "[clause:host-task-device-requirement]") {
  sycl::queue queue;
  if (!queue.get_device().has(sycl::aspect::image)) SKIP("the device lacks aspect::image");
  sycl::unsampled_image<1> image(sycl::image_format::r32b32g32a32_sint, sycl::range(2));
  gate held;
  const auto submit = [&](auto task) {
    return queue.submit([&](sycl::handler& cgh) {
      const sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::write> out(image, cgh);
      cgh.host_task([out, task] {
        static_cast<void>(out);
        task();
      });
    });
  };
  submit(held.waiter());
  CHECK(stays_pending(submit([] {})));
  held.open();
  queue.wait();
}

TEST_CASE("what a host task throws reaches the handler once", "[clause:host-task-exception]") {
  const error_log log;
  sycl::queue queue(log.handler());
  run_on_host(queue, [] { throw std::runtime_error("on purpose"); });
  queue.wait_and_throw();
  queue.wait_and_throw();
  CHECK(log.messages() == vector<std::string>{"on purpose"});
}

TEST_CASE("the dependents of a failed host task run", "[clause:host-task-failed-dependents]") {
  const error_log log;
  sycl::queue queue(log.handler());
  bool ran = false;
  const sycl::event failed = run_on_host(queue, [] { throw std::runtime_error("on purpose"); });
  run_on_host(queue, [&] { ran = true; }, {failed});
  queue.wait_and_throw();
  CHECK(is_complete(failed));
  CHECK(ran);
}

TEST_CASE("host tasks pass an image from one to the next", "[clause:host-task-image-accessor]") {
  using sycl::access_mode, sycl::image_target;
  sycl::queue queue;
  sycl::unsampled_image<1> image(sycl::image_format::r32b32g32a32_sint, sycl::range(2));
  int seen = 0;
  queue.submit([&](sycl::handler& cgh) {
    const sycl::unsampled_image_accessor<sycl::int4, 1, access_mode::write, image_target::host_task>
        out(image, cgh);
    cgh.host_task([=] { out.write(1, sycl::int4{5, 6, 7, 8}); });
  });
  queue.submit([&](sycl::handler& cgh) {
    const sycl::unsampled_image_accessor<sycl::int4, 1, access_mode::read, image_target::host_task>
        in(image, cgh);
    cgh.host_task([&seen, in] { seen = in.read(1)[2]; });
  });
  queue.wait();
  CHECK(seen == 7);
}
