#include "other_files.hpp"
#include "support/captured_output.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/catch_test_macros.hpp>

#undef NDEBUG
#include <cassert>
#include <cmath>
#include <complex>

using support::device_array;

static void store_number(sycl::queue& queue, int* to) {
  queue.single_task([=] { *to = 1; });
}

int add_self(int x) { return x + x; }

TEST_CASE("Kernels and host code call the functions of a static library",
          "[clause:external-call]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [] { return triple(5); }) == 15);
  CHECK(triple(4) == 12);

  sycl::buffer<int> ids{4};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor<int> to{ids, group};
    group.parallel_for(sycl::nd_range<1>{4, 2}, [=](sycl::nd_item<1> item) { store_id(to, item); });
  });
  CHECK(support::contents(ids) == std::vector{0, 1, 0, 1});
}

TEST_CASE("A function of another file declares what it needs",
          "[clause:attribute-device-has-function]") {
  sycl::queue queue;
  CHECK_ERRC(kernel_not_supported, queue.single_task([] { impossible(); }));
}

TEST_CASE("Two files have kernels with the same mangled name", "[clause:kernel-name-per-file]") {
  sycl::queue queue;
  device_array<int> values(queue, 2);
  store_number(queue, values.data());
  store_other_number(queue, values.data() + 1);
  CHECK(values.read() == std::vector{1, 2});
}

TEST_CASE("A kernel with no device image runs on the host device only",
          "[clause:kernel-no-device-image]") {
  sycl::queue queue;
  device_array<int> value(queue, 1);
  if (queue.get_backend() == sycl::backend::ext_refsycl_host) {
    store_on_host_only(queue, value.data());
    CHECK(value.read().front() == 3);
  } else {
    CHECK_ERRC(kernel_not_supported, store_on_host_only(queue, value.data()));
  }
}

TEST_CASE("Kernels call <cmath> and <complex>") {
  const auto compute = [x = 2.75F] {
    int exponent = 0;
    float whole = 0;
    const float parts = std::frexp(x, &exponent) + std::modf(x, &whole);
    const std::complex<float> z{x, 1};
    return std::array{std::sin(x),
                      std::pow(x, x),
                      std::fmod(x, 2.0F),
                      parts + whole,
                      std::ldexp(x, exponent),
                      std::round(x),
                      std::abs(z * z),
                      (z / std::conj(z)).imag(),
                      float(std::lround(x))};
  };
  sycl::queue queue;
  const auto seen = support::on_device(queue, compute), expected = compute();
  for (std::size_t i = 0; i < seen.size(); ++i) {
    CAPTURE(i, seen[i]);
    CHECK(std::abs(seen[i] - expected[i]) <= 1e-5F * expected[i]);
  }
}

TEST_CASE("A failed assert on a device prints its condition and ends the work-item",
          "[clause:kernel-assert-fails]") {
  const support::error_log log;
  sycl::queue queue{log.handler()};
  device_array<int> reached(queue, 2);
  // On the host device it aborts, as it does anywhere on the host.
  const int limit = queue.get_backend() == sycl::backend::ext_refsycl_host ? 2 : 1;
  std::string text;
  {
    const support::captured_output output;
    queue
        .parallel_for(2,
                      [=, to = reached.data()](int i) {
                        assert(i < limit);
                        to[i] = 1;
                      })
        .wait_and_throw();
    text = output.text();
  }
  CHECK(log.messages().size() == (limit == 1 ? 1 : 0));
  CHECK(reached.read() == std::vector{1, limit - 1});
  CHECK((text.find("Assertion `i < limit' failed") != std::string::npos) == (limit == 1));
}
