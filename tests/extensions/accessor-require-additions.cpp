// What sycl_ext_refsycl_accessor_require adds to the rules of core SYCL.

#include "support/checking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <catch2/catch_test_macros.hpp>

#include <optional>

using namespace support;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using mode = sycl::access_mode;

namespace {

/// Sets an element to twice another.
struct doubling_kernel {
  accessor<int, 1, mode::read> from;
  accessor<int> to;
  void operator()() const { to[0] = 2 * from[0]; }
};

} // namespace

TEST_CASE("the require extension has its macro", "[clause:accessor-require-macro]") {
  STATIC_CHECK(SYCL_EXT_REFSYCL_ACCESSOR_REQUIRE == 1);
}

TEST_CASE("require may follow the command", "[clause:require-after-command]") {
  sycl::queue queue;
  buffer<int> in = buffer_of({3}), out = buffer_of({0});
  const doubling_kernel kernel{{in}, {out}};
  add(queue, in, 1);
  queue.submit([&](sycl::handler& cgh) {
    cgh.single_task(kernel);
    cgh.require(kernel.from);
    cgh.require(kernel.to);
  });
  CHECK(contents(out) == vector{8});
}

TEST_CASE("a placeholder that was not required is refused", "[clause:require-missing-throws]") {
  SKIP_WHEN_CHECKED("reports this as a breach of accessor-placeholder-unbound");
  sycl::queue queue;
  buffer<int> in = buffer_of({3}), out = buffer_of({0});
  const doubling_kernel kernel{{in}, {out}};
  const accessor<int, 1, mode::read, sycl::target::constant_buffer> unused(in);
  CHECK_ERRC(kernel_argument, queue.submit([&](sycl::handler& cgh) {
    cgh.require(kernel.to);
    cgh.single_task(kernel);
  }));
  CHECK_ERRC(kernel_argument, queue.submit([&](sycl::handler& cgh) {
    cgh.single_task([unused] { (void)unused; });
  }));
  CHECK_ERRC(kernel_argument, queue.submit([&](sycl::handler& cgh) { cgh.fill(kernel.to, 9); }));
  int value = 9;
  const auto copy = [&](const auto& from, const auto& to, const auto&... required) {
    queue.submit([&](sycl::handler& cgh) {
      (cgh.require(required), ...);
      cgh.copy(from, to);
    });
  };
  CHECK_ERRC(kernel_argument, copy(kernel.from, &value));
  CHECK_ERRC(kernel_argument, copy(&value, kernel.to));
  CHECK_ERRC(kernel_argument, copy(kernel.from, kernel.to, kernel.from));
  CHECK_ERRC(kernel_argument, copy(kernel.from, kernel.to, kernel.to));
  CHECK_ERRC(kernel_argument,
             queue.submit([&](sycl::handler& cgh) { cgh.update_host(kernel.from); }));
  CHECK(value == 9);
  // Another placeholder does not stand in for one that is gone by the end of the function.
  CHECK_ERRC(kernel_argument, queue.submit([&](sycl::handler& cgh) {
    cgh.fill(accessor<int>(out), 9);
    cgh.require(accessor<int>(out));
  }));
  add(queue, out, 1);
  CHECK(contents(out) == vector{1});
}

TEST_CASE("a converted placeholder is the same placeholder", "[clause:require-converted]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({3});
  const accessor<int> original(data);
  const doubling_kernel kernel{original, original};
  CHECK(kernel.from.is_placeholder());
  queue.submit([&](sycl::handler& cgh) {
    cgh.require(original);
    cgh.single_task(kernel);
  });

  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  CHECK(stays_pending(queue.submit([&](sycl::handler& cgh) {
    cgh.require(kernel.from);
    cgh.single_task(kernel);
  })));
  held.open();
  CHECK(contents(data) == vector{12});
}

TEST_CASE("a placeholder keeps the contents of a destroyed buffer",
          "[clause:require-outlives-buffer]") {
#ifndef SYCL_EXT_REFSYCL_ACCESSOR_REQUIRE
  FAIL("without the extension, the placeholder may dangle");
#endif
  sycl::queue queue;
  int written_back = 0, seen = 0;
  std::optional data = buffer_of({3});
  data->set_final_data(&written_back);
  const doubling_kernel kernel{{*data}, {*data}};
  data.reset();
  CHECK(written_back == 3);
  for (int round = 0; round < 2; ++round)
    queue.submit([&](sycl::handler& cgh) {
      cgh.require(kernel.from);
      cgh.require(kernel.to);
      cgh.single_task(kernel);
    });
  queue.copy(kernel.from, &seen).wait();
  CHECK(seen == 12);
}
