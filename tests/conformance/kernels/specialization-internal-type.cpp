// A file of its own, since a compiler that refuses the constant refuses the whole file.

#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

namespace {

struct span_of_years {
  int first, last;
};

constexpr sycl::specialization_id<span_of_years> years(span_of_years{1, 2});

} // namespace

TEST_CASE("A constant may have a type of an unnamed namespace",
          "[clause:specialization-id-internal-type]") {
  sycl::queue queue;
  support::device_array<int> last(queue, 1);
  queue.submit([&](sycl::handler& group) {
    group.set_specialization_constant<years>({3, 4});
    group.single_task([out = last.data()](sycl::kernel_handler constants) {
      *out = constants.get_specialization_constant<years>().last;
    });
  });
  CHECK(last.read()[0] == 4);
}
