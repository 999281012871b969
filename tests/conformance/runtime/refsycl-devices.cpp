// What RefSYCL says of its own devices and back ends.

#include "support/commands.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <memory>

using sycl::aspect;
namespace ask = sycl::info::device;

namespace {

bool is_host(const sycl::device& device) {
  return device.get_platform().get_info<sycl::info::platform::name>() == "RefSYCL host";
}

/// A descriptor of the OpenCL back end, for any class.
struct opencl_answer {
  using return_type = int;
  static constexpr sycl::backend backend = sycl::backend::opencl;
  static int query(const auto& /*subject*/) { return 42; }
};

} // namespace

TEST_CASE("only the host device can be debugged as the host is",
          "[clause:aspect-emulated-debuggable]") {
  const sycl::device device;
  CHECK_FALSE(device.has(aspect::emulated));
  CHECK(device.has(aspect::host_debuggable) == is_host(device));
}

TEST_CASE("a listed device is available", "[clause:device-available]") {
  for (const sycl::device& device : sycl::device::get_devices())
    CHECK(device.get_info<ask::is_available>());
}

TEST_CASE("a processor's maker has its PCI id", "[clause:device-vendor-id]") {
  const sycl::device device;
  const std::string vendor = device.get_info<ask::vendor>();
  const std::uint32_t id = device.get_info<ask::vendor_id>();
  if (is_host(device))
    CHECK(id == (vendor == "GenuineIntel" ? 0x8086 : vendor == "AuthenticAMD" ? 0x1022 : 0));
  else
    CHECK(id != 0);
}

TEST_CASE("each class compares its back end with a descriptor's", "[clause:backend-mismatch]") {
  sycl::queue queue;
  const auto check = [&](const auto& subject) {
    if (queue.get_backend() == sycl::backend::opencl)
      CHECK(subject.template get_backend_info<opencl_answer>() == 42);
    else
      CHECK_ERRC(backend_mismatch, subject.template get_backend_info<opencl_answer>());
  };
  check(queue.get_device().get_platform());
  check(queue.get_context());
  check(queue.get_device());
  check(queue);
  check(support::run_on_host(queue, [] {}));
  queue.wait();
}

TEST_CASE("a destroyed queue lets go of its context and its handler", "[clause:queue-release]") {
  const auto handler_watched_by = [](std::weak_ptr<int>& watcher) {
    auto token = std::make_shared<int>();
    watcher = token;
    return sycl::async_handler([token = std::move(token)](const sycl::exception_list&) {});
  };
  std::weak_ptr<int> in_context, in_queue;
  sycl::event last;
  support::gate held;
  {
    const sycl::context context(sycl::device(), handler_watched_by(in_context));
    sycl::queue queue(context, sycl::device(), handler_watched_by(in_queue));
    last = queue.single_task(held.hold(queue), [] {});
  }
  held.open();
  CHECK(support::eventually([&] { return in_context.expired(); }));
  last.wait();
  last = sycl::event();
  CHECK(support::eventually([&] { return in_queue.expired(); }));
}

TEST_CASE("a handler that outlasts its queue may own another", "[clause:queue-release]") {
  sycl::buffer<int> buffer = support::buffer_of({1});
  auto owned = std::make_shared<sycl::queue>();
  const std::weak_ptr watcher = owned;
  support::gate unlocked;
  unlocked.open();
  {
    sycl::queue queue([kept = std::move(owned)](const sycl::exception_list&) {});
    unlocked.hold(queue, buffer, sycl::read_only_host_task).wait();
  }
  support::let_others_run();
  // The buffer remembers a reader until later commands are submitted.
  sycl::queue next;
  unlocked.hold(next, buffer, sycl::read_only_host_task).wait();
  unlocked.hold(next, buffer, sycl::read_write_host_task).wait();
  CHECK(support::eventually([&] { return watcher.expired(); }));
}

TEST_CASE("a command that is seen to be complete has let go of its objects",
          "[clause:command-objects-destroyed]") {
  sycl::queue queue;
  sycl::buffer<int> buffer(1);
  auto source = std::make_shared<int>(1);
  const std::weak_ptr watcher = source;
  const sycl::event copied = queue.submit([&](sycl::handler& cgh) {
    cgh.copy(std::move(source), sycl::accessor(buffer, cgh, sycl::write_only));
  });
  support::let_others_run();
  REQUIRE(support::completes(copied));
  CHECK(watcher.expired());
}
