// Launches whose work-groups are not the program's choice, assertions, and long reductions.

#include "support/checking.hpp"
#include "support/child.hpp"
#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <csignal>
#include <cstdlib>
#include <string>

using Catch::Matchers::ContainsSubstring;

namespace {

using counter = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;

/// What an error's handler sees, which includes its code.
struct error_codes {
  sycl::async_handler handler() {
    return [this](const sycl::exception_list& errors) {
      for (const auto& error : errors) {
        try {
          std::rethrow_exception(error);
        } catch (const sycl::exception& caught) {
          codes.push_back(caught.code());
        }
      }
    };
  }
  std::vector<std::error_code> codes;
};

struct largest {
  template <class T>
  T operator()(T left, T right) const {
    return left < right ? right : left;
  }
};

/// Checks that the checking mode reports each of the mistakes `[first, last]` of the child below.
void check_mistakes(int first, int last, const std::string& clause) {
  if (!support::is_checked) SKIP("only the checking mode reports undefined behaviour");
  for (int mistake = first; mistake <= last; ++mistake) {
    CAPTURE(mistake);
    const auto child =
        support::run_child("child: a mistake in a kernel", {"MISTAKE=" + std::to_string(mistake)});
    CHECK_THAT(child.output, ContainsSubstring("[clause:" + clause + "]"));
  }
}

} // namespace

TEST_CASE("a required work-group size adds no point to a range",
          "[clause:launch-required-size-padding]") {
  sycl::queue queue;
  support::device_array<int> line{queue, 32, 0}, plane{queue, 64, 0};
  int *const on_line = line.data(), *const on_plane = plane.data();
  queue.parallel_for(sycl::range{10},
                     [=](sycl::id<1> at) [[sycl::reqd_work_group_size(8)]] { ++on_line[at]; });
  queue.parallel_for(sycl::range{3, 5}, [=](sycl::id<2> at) [[sycl::reqd_work_group_size(2, 4)]] {
    ++on_plane[at[0] * 8 + at[1]];
  });
  queue.wait();

  std::vector expected_line(32, 0), expected_plane(64, 0);
  std::fill_n(expected_line.begin(), 10, 1);
  for (const int row : {0, 8, 16}) std::fill_n(expected_plane.begin() + row, 5, 1);
  CHECK(line.read() == expected_line);
  CHECK(plane.read() == expected_plane);
}

TEST_CASE("a single task with a required work-group size runs once",
          "[clause:launch-required-size-padding]") {
  sycl::queue queue;
  support::device_array<int> runs{queue, 2, 0};
  int* const count = runs.data();
  queue.single_task([=]() [[sycl::reqd_work_group_size(8)]] { counter{count[0]} += 1; });
  queue.single_task([=]() [[sycl::reqd_work_group_size(2, 2, 2)]] { counter{count[1]} += 1; });
  queue.wait();
  CHECK(runs.read() == std::vector{1, 1});
}

TEST_CASE("work-groups with more dimensions than the range are refused",
          "[clause:attribute-work-group-size-dimensions]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  CHECK_ERRC(nd_range, queue.parallel_for(sycl::range{8},
                                          [](sycl::id<1>) [[sycl::reqd_work_group_size(2, 4)]] {}));
  CHECK_NOTHROW(
      queue.parallel_for(sycl::range{8}, [](sycl::id<1>) [[sycl::reqd_work_group_size(4)]] {})
          .wait());
}

TEST_CASE("child: a failed assertion", "[.]") {
  std::signal(SIGABRT, SIG_DFL); // Catch2's handler would run as part of the kernel.
  error_codes errors;
  sycl::queue queue{errors.handler()};
  const auto launch = [&](std::size_t culprit) {
    queue.parallel_for(sycl::nd_range<1>{16, 8}, [=](sycl::nd_item<1> item) {
      assert(item.get_global_id(0) != culprit);
      sycl::group_barrier(item.get_group());
    });
    queue.wait_and_throw();
  };
  launch(16);
  CHECK(errors.codes.empty());
  launch(3);
  launch(16);
  CHECK(errors.codes == std::vector<std::error_code>{sycl::errc::kernel});
}

TEST_CASE("a failed assertion is noticed", "[clause:kernel-assert-fails]") {
  const support::child_result child = support::run_child("child: a failed assertion");
  CHECK_THAT(child.output, ContainsSubstring("item.get_global_id(0) != culprit"));
  if (sycl::device{}.get_backend() == sycl::backend::ext_refsycl_host)
    CHECK(child.aborted());
  else
    CHECK(child.succeeded());
}

#ifdef __REFSYCL_CHECK__
TEST_CASE("child: a mistake in a kernel", "[.]") {
  const int mistake = std::stoi(std::getenv("MISTAKE"));
  sycl::queue queue;
  const support::device_array<int> memory{queue, 16, 1};
  if (mistake == 0) queue.single_task([] { sycl::khr::this_sub_group(); });
  queue.parallel_for(sycl::nd_range<1>{2, 2}, [=, in = memory.data()](sycl::nd_item<1> item) {
    const sycl::group<1> g = item.get_group();
    const sycl::plus<> sum;
    const auto own = static_cast<unsigned>(item.get_local_id(0));
    int *const out = in + 8, *const own_end = in + own;
    sycl::id<2> point;
    if (mistake == 1) sycl::khr::this_nd_item<2>();
    if (mistake == 2) point[-1];
    if (mistake == 3) point[2];
    if (mistake == 4) point.get(-1);
    if (mistake == 5) point.get(2);
    if (mistake == 6) sycl::joint_reduce(g, in + 1, in, sum);
    if (mistake == 7) sycl::group_broadcast(g, 1, std::size_t{2});
    if (mistake == 8) sycl::joint_reduce(g, in, own_end, sum);
    if (mistake == 9) sycl::joint_any_of(g, in, own_end, [](int x) { return x == 0; });
    if (mistake == 10) sycl::joint_inclusive_scan(g, in, own_end, out, sum);
    if (mistake == 11) sycl::joint_inclusive_scan(g, in, in + 1, out, sum, static_cast<int>(own));
    if (mistake == 12) sycl::joint_exclusive_scan(g, in, in + 1, out + own, sum);
    if (mistake == 13) sycl::joint_exclusive_scan(g, in, in + 1, out, static_cast<int>(own), sum);
    if (mistake == 14) sycl::shift_group_right(item.get_sub_group(), 1, own);
  });
  queue.wait();
}
#endif

TEST_CASE("a query for a work-item of another kind of kernel is reported",
          "[clause:khr-this-needs-nd-range]") {
  check_mistakes(0, 1, "khr-this-needs-nd-range");
}

TEST_CASE("a dimension on either side of an index's own is reported",
          "[clause:index-dimension-in-bounds]") {
  check_mistakes(2, 5, "index-dimension-in-bounds");
}

TEST_CASE("a joint reduction over a reversed range is reported", "[clause:joint-range-valid]") {
  check_mistakes(6, 6, "joint-range-valid");
}

TEST_CASE("each group function reports arguments on which its callers disagree",
          "[clause:group-function-uniform-arguments]") {
  check_mistakes(7, 14, "group-function-uniform-arguments");
}

TEST_CASE("a long span is reduced in large work-groups", "[clause:reduction-span]") {
  constexpr std::size_t bins = 65'536;
  sycl::queue queue;
  support::device_array<int> counts{queue, bins, 1};
  queue
      .parallel_for(sycl::nd_range<1>{768, 256},
                    sycl::reduction(sycl::span<int, bins>{counts.data(), bins}, sycl::plus<>{}),
                    [](sycl::nd_item<1> item, auto& histogram) {
                      histogram[bins - 1 - item.get_local_id(0)] += 2;
                      sycl::group_barrier(item.get_group());
                      histogram[0] += 1;
                    })
      .wait();
  std::vector expected(bins, 1);
  std::fill_n(expected.rbegin(), 256, 7);
  expected[0] = 769;
  CHECK(counts.read() == expected);
}

TEST_CASE("long spans of other types are reduced over a range, beside a scalar",
          "[clause:reduction-span]") {
  constexpr std::size_t bins = 2000, points = 4500;
  sycl::queue queue;
  support::device_array<short> peaks{queue, bins + 1, -7};
  support::device_array<std::uint64_t> sums{queue, bins, 99};
  support::device_array<int> total{queue, 1, 0};
  queue
      .parallel_for(sycl::range{points},
                    sycl::reduction(sycl::span<short, bins + 1>{peaks.data(), bins + 1}, largest{}),
                    sycl::reduction(sycl::span<std::uint64_t, bins>{sums.data(), bins},
                                    sycl::plus<>{},
                                    sycl::property::reduction::initialize_to_identity{}),
                    sycl::reduction(total.data(), sycl::plus<>{}),
                    [](sycl::id<1> at, auto& peak, auto& sum, auto& count) {
                      peak[at[0] % bins].combine(static_cast<short>(at));
                      sum[at[0] % bins] += std::uint64_t{at} << 32;
                      ++count;
                    })
      .wait();
  std::vector<short> expected_peaks(bins + 1, -7);
  std::vector<std::uint64_t> expected_sums(bins, 0);
  for (std::uint64_t at = 0; at < points; ++at) {
    expected_peaks[at % bins] = static_cast<short>(at);
    expected_sums[at % bins] += at << 32;
  }
  CHECK(peaks.read() == expected_peaks);
  CHECK(sums.read() == expected_sums);
  CHECK(total.read() == std::vector<int>{points});
}

TEST_CASE("child: much private memory", "[.]") {
  sycl::queue queue{
      [](const sycl::exception_list& errors) { std::rethrow_exception(*errors.begin()); }};
  support::device_array<int> state{queue, std::vector{0, 100}};
  int* const wrong = state.data();
  const auto is_right_or_refused = [&]<int Words>(std::integral_constant<int, Words>,
                                                  std::size_t group) {
    try {
      queue
          .parallel_for(sycl::nd_range<1>{group, group},
                        [=](sycl::nd_item<1> item) {
                          volatile int own[Words];
                          const int self = static_cast<int>(item.get_local_id(0)), used = wrong[1];
                          for (int at = 0; at < used; ++at) own[at * (Words / 100)] = self;
                          sycl::group_barrier(item.get_group());
                          for (int at = 0; at < used; ++at)
                            if (own[at * (Words / 100)] != self) wrong[0] = 1;
                        })
          .wait_and_throw();
      CHECK(state.read()[0] == 0);
    } catch (const sycl::exception& error) {
      CHECK_THAT(error.what(), ContainsSubstring("private memory"));
    }
  };
  is_right_or_refused(std::integral_constant<int, 16'384>{}, 64);
  is_right_or_refused(std::integral_constant<int, 16'384>{}, 256);
  is_right_or_refused(std::integral_constant<int, 4'000'000>{}, 1);
}

TEST_CASE("child: much private memory over a range", "[.]") {
  constexpr int words = 16'384, points = 40'000;
  sycl::queue queue;
  support::device_array<int> values{queue, points, 3};
  queue
      .parallel_for(points,
                    [data = values.data()](sycl::id<1> at) {
                      volatile int own[words];
                      own[data[at]] = 4;
                      data[at] = own[data[at]];
                    })
      .wait();
  CHECK(values.read() == std::vector(points, 4));
}

TEST_CASE("a range gets work-groups whose private memory fits") {
  CHECK(support::run_child("child: much private memory over a range").succeeded());
}

TEST_CASE("private memory past a device's limit is an error", "[clause:backend-private-memory]") {
  SKIP_WHEN_CHECKED("ends the program when a work-item's stack overflows");
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  SKIP("a sanitizer reports the overflow itself");
#endif
  const support::child_result child = support::run_child("child: much private memory");
  INFO(child.output);
  CHECK(child.succeeded());
}

TEST_CASE("the aspect traits promise nothing", "[clause:aspect-traits-open]") {
  constexpr int count = static_cast<int>(sycl::aspect::ext_intel_free_memory) + 1;
  []<int... Aspect>(std::integer_sequence<int, Aspect...>) {
    CHECK((sycl::any_device_has_v<sycl::aspect{Aspect}> && ...));
    CHECK_FALSE((sycl::all_devices_have_v<sycl::aspect{Aspect}> || ...));
  }(std::make_integer_sequence<int, count>{});
}

TEST_CASE("no device has built-in kernels", "[clause:device-no-built-in-kernels]") {
  CHECK(sycl::device{}.get_info<sycl::info::device::built_in_kernel_ids>().empty());
  CHECK(sycl::device{}.get_info<sycl::info::device::built_in_kernels>().empty());
}
