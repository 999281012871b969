// A whole program that does without <sycl/sycl.hpp>. tests/split_headers tries each header alone.

#define SYCL_SIMPLE_SWIZZLES

#include <sycl/khr/split_headers/builtins_integer.hpp>
#include <sycl/khr/split_headers/index_space.hpp>
#include <sycl/khr/split_headers/queue.hpp>
#include <sycl/khr/split_headers/usm.hpp>
#include <sycl/khr/split_headers/vec.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>

TEST_CASE("a kernel is written and run with split headers alone",
          "[clause:khr-split-headers-macro][clause:khr-split-headers-use]"
          "[clause:khr-split-simple-swizzles]") {
  STATIC_CHECK(SYCL_KHR_SPLIT_HEADERS == 1);
  sycl::queue queue;
  std::array<int, 3> seen{};
  int* const out = sycl::malloc_device<int>(seen.size(), queue);
  const sycl::event written = queue.parallel_for(sycl::range{seen.size()}, [=](sycl::id<1> i) {
    const sycl::int4 bits{1, 3, 7, 15};
    const sycl::int3 reversed = bits.zyx();
    const sycl::int4 colour = bits.bgra();
    out[i] = sycl::popcount(reversed[static_cast<int>(i)]) + colour[3];
  });
  queue.copy(out, seen.data(), seen.size(), written).wait();
  sycl::free(out, queue);
  CHECK(seen == std::array{18, 17, 16});
}
