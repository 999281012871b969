#include "support/captured_output.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstddef>
#include <string>

namespace experimental = sycl::ext::oneapi::experimental;

namespace {

template <class Kernel>
std::string output_of(std::size_t work_items, const Kernel& kernel) {
  sycl::queue queue;
  const support::captured_output output;
  queue.parallel_for(work_items, kernel).wait_and_throw();
  return output.text();
}

} // namespace

TEST_CASE("The macro of printf is 1", "[clause:printf-macro]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_PRINTF == 1);
}

TEST_CASE("printf formats numbers and literals", "[clause:printf-output]") {
  CHECK(output_of(1, [](std::size_t i) {
          experimental::printf("%d%% %5.2f %s %c %lx %d %s\n", static_cast<short>(i - 3),
                               static_cast<float>(i) + 1.5F, "text", 'c', i + 0x1234567890, true,
                               i == 0 ? "yes" : "no");
          experimental::printf("plain\n");
          experimental::printf("%s %d %s\n", "first", std::byte{200}, "last");
        }) == "-3%  1.50 text c 1234567890 1 yes\nplain\nfirst 200 last\n");
  if (sycl::device{}.has(sycl::aspect::fp16))
    CHECK(output_of(1, [x = sycl::half{2.5F}](std::size_t) {
            experimental::printf("%.1f\n", x);
          }) == "2.5\n");
}

TEST_CASE("Each work-item's call prints once", "[clause:printf-each-call]") {
  std::string text = output_of(5, [](int i) { experimental::printf("%d\n", i); });
  std::ranges::sort(text);
  CHECK(text == "\n\n\n\n\n01234");
}
