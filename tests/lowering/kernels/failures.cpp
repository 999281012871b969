// What a work-item does once it has failed, on a device that cannot stop a kernel.

#undef NDEBUG

#include "support/captured_output.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <array>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

using Catch::Matchers::ContainsSubstring;

namespace {

struct outcome {
  std::vector<int> values;
  std::size_t errors;
  std::string text;
};

/// Runs `function(item, id, values)` in two groups of four, over eight zeros.
template <class Function>
outcome run(Function function) {
  const support::error_log log;
  sycl::queue queue{log.handler()};
  if (queue.get_backend() == sycl::backend::ext_refsycl_host) SKIP("the host device aborts");
  support::device_array<int> values{queue, 8};
  const support::captured_output output;
  queue.parallel_for(sycl::nd_range<1>{8, 4}, [=, values = values.data()](sycl::nd_item<1> item) {
    function(item, static_cast<int>(item.get_global_id(0)), values);
  });
  queue.wait_and_throw();
  std::fflush(stdout);
  return {values.read(), log.messages().size(), output.text()};
}

[[gnu::noinline]] int share(int whole, int parts) {
  assert(parts != 0);
  return whole / parts;
}

[[gnu::noinline]] int twice_share(int whole, int parts) { return 2 * share(whole, parts); }

[[noreturn, gnu::noinline]] void panic() { std::abort(); }

} // namespace

TEST_CASE("abort, a trap and a failed check of the library each fail the kernel",
          "[clause:kernel-abort-fails]") {
  for (int way = 0; way < 5; ++way) {
    const outcome found = run([way](sycl::nd_item<1>, int id, int* values) {
      const std::array<int, 2> pair{1, 1};
      if (id == 2 && way == 1) std::abort();
      if (id == 2 && way == 2) __builtin_trap();
      if (id == 2 && way == 3) panic();
      values[id] = pair.at(id == 2 && way == 4 ? id : 0);
    });
    CAPTURE(way);
    CHECK(found.errors == (way == 0 ? 0 : 1));
    CHECK(found.values == std::vector{1, 1, way == 0 ? 1 : 0, 1, 1, 1, 1, 1});
    CHECK((found.text.find("A work-item aborted") != std::string::npos) == (way != 0));
  }
}

TEST_CASE("A failed work-item attends barriers, but skips what its assertion guarded",
          "[clause:kernel-failure-contained]") {
  const outcome found = run([rounds = 3](sycl::nd_item<1> item, int id, int* values) {
    int* const own = id == 0 || id == 6 ? nullptr : values + id;
    for (int round = 0; round < rounds; ++round) {
      assert(own != nullptr);
      while (*own % 10 != 9) ++*own;
      sycl::group_barrier(item.get_group());
      *own += 1 + 60 / id;
    }
  });
  CHECK(found.errors == 1);
  CHECK(found.values == std::vector{0, 210, 120, 90, 65, 62, 0, 38});
  CHECK_THAT(found.text, ContainsSubstring("Assertion `own != nullptr' failed"));
}

TEST_CASE("A failure in a function that is not inlined ends the caller's work too",
          "[clause:kernel-failure-contained]") {
  const outcome found = run([](sycl::nd_item<1> item, int id, int* values) {
    values[id] = 1 + twice_share(12, id % 4);
    sycl::group_barrier(item.get_group());
    values[id] += 100;
  });
  CHECK(found.errors == 1);
  CHECK(found.values == std::vector{0, 125, 113, 109, 0, 125, 113, 109});
}

TEST_CASE("A failed work-item adds nothing to a sum over its group",
          "[clause:kernel-failure-contained]") {
  constexpr std::uint32_t nvidia = 0x10de;
  if (sycl::device{}.get_info<sycl::info::device::vendor_id>() == nvidia)
    SKIP("PTX builds the sum from shuffles, so it is unspecified");
  const outcome found = run([](sycl::nd_item<1> item, int id, int* values) {
    assert(id != 1 && id != 2);
    values[id] = sycl::reduce_over_group(item.get_group(), 10 + id, sycl::plus<>{});
  });
  CHECK(found.errors == 1);
  CHECK(found.values == std::vector{23, 0, 0, 23, 62, 62, 62, 62});
}

TEST_CASE("An assertion that fails in every work-item ends the kernel",
          "[clause:kernel-failure-contained]") {
  const outcome found =
      run([count = static_cast<const int*>(nullptr)](sycl::nd_item<1> item, int id, int* values) {
        assert(id != 3);
        assert(count != nullptr);
        for (int round = 0; round < *count; ++round) sycl::group_barrier(item.get_group());
        values[id] = 1;
      });
  CHECK(found.errors == 1);
  CHECK(found.values == std::vector(8, 0));
}

TEST_CASE("A work-group does not wait for ever for the work of a failed work-item",
          "[clause:kernel-failure-contained]") {
  const outcome found = run([](sycl::nd_item<1> item, int id, int* values) {
    int& progress = values[id / 4 * 4];
    for (bool done = false; !done;) {
      if (id % 4 == 0) {
        assert(id != 0 || progress != 2);
        ++progress;
      }
      sycl::group_barrier(item.get_group());
      done = progress == 5;
      sycl::group_barrier(item.get_group());
    }
  });
  CHECK(found.errors == 1);
  CHECK(found.values == std::vector{2, 0, 0, 0, 5, 0, 0, 0});
}

TEST_CASE("The flag is found behind a body of any size", "[clause:kernel-abort-fails]") {
  const auto errors = []<std::size_t Size>(std::array<char, Size> ballast) {
    return run([ballast](sycl::nd_item<1>, int id, int*) {
             if (ballast[id] == 0) std::abort();
           })
        .errors;
  };
  const std::array found{errors(std::array<char, 9>{}), errors(std::array<char, 960>{}),
                         errors(std::array<char, 968>{}), errors(std::array<char, 2000>{})};
  CHECK(found == std::array<std::size_t, 4>{1, 1, 1, 1});
}
