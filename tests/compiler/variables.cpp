// A launch passes the addresses of device_global variables, after the kernel's own arguments.

#include "other_variables.hpp"
#include "support/captured_output.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/catch_test_macros.hpp>

#undef NDEBUG
#include <cassert>

static device_global<int> own_count{100};
static device_global<int[2]> reached;
static device_global<int> last_byte;
static device_global<float[2][2]> matrix{0.5, 1.5, 2, 3};
static device_global<sycl::half> small;

TEST_CASE("Files share an external device_global, and not one with internal linkage") {
  sycl::queue queue;
  const auto seen = support::on_device(queue, [] {
    const int other = count_in_other_file();
    return std::array{other, own_count += 1, common_count += 1};
  });
  CHECK(seen == std::array{210, 101, 7});
  CHECK(read_other_count(queue) == 210);
  int common = 0;
  queue.copy(common_count, &common).wait();
  CHECK(common == 7);
}

TEST_CASE("A kernel has both a device_global and an assert") {
  const support::error_log log;
  sycl::queue queue{log.handler()};
  // On the host device a failure aborts.
  const int limit = queue.get_backend() == sycl::backend::ext_refsycl_host ? 2 : 1;
  {
    const support::captured_output output;
    queue
        .parallel_for(2,
                      [=](int i) {
                        assert(i < limit);
                        reached[i] = 1;
                      })
        .wait_and_throw();
  }
  std::array<int, 2> seen{};
  queue.copy(reached, seen.data()).wait();
  CHECK(seen == std::array{1, limit - 1});
  CHECK(log.messages().size() == (limit == 1 ? 1 : 0));
}

TEST_CASE("A kernel has a device_global and large arguments of an odd size") {
  std::array<char, 20'001> bytes{};
  bytes.back() = 42;
  sycl::queue queue;
  int seen = 0;
  const sycl::event done = queue.single_task([bytes] { last_byte = bytes.back(); });
  queue.copy(last_byte, &seen, 1, 0, done).wait();
  CHECK(seen == 42);
}

TEST_CASE("Numbers convert to the elements of a device_global") {
  sycl::queue queue;
  std::array<float, 4> seen{};
  queue.copy(matrix, seen.data()).wait();
  CHECK(seen == std::array{0.5F, 1.5F, 2.0F, 3.0F});
  STATIC_CHECK(std::is_assignable_v<decltype((small)), float>);
}
