// The preprocessor, the macros that describe an implementation, and the feature sets.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <vector>

class reduced_kernel;

namespace {

#define JOINED(a, b) a##b
#define SPELLED(word) #word

struct pass {
  int device_only = 0, single_source = 0; ///< The macros' values, or zero if they are not defined.
};

constexpr auto this_pass = [] {
  pass found;
#ifdef __SYCL_DEVICE_ONLY__
  found.device_only = __SYCL_DEVICE_ONLY__ == 1 ? 1 : -1;
#endif
#ifdef __SYCL_SINGLE_SOURCE__
  found.single_source = __SYCL_SINGLE_SOURCE__ == 1 ? 1 : -1;
#endif
  return found;
};

constexpr std::array squares{0, 1, 4, 9};

} // namespace

TEST_CASE("A kernel is preprocessed as host code is", "[clause:macro-standard-preprocessor]") {
  const auto expand = [] {
#if __cplusplus >= 201703L && defined(JOINED)
    return std::array<long, 4>{JOINED(1, 2), sizeof SPELLED(four), __LINE__, __cplusplus};
#endif
  };
  sycl::queue queue;
  CHECK(support::on_device(queue, expand) == expand());
}

TEST_CASE("A macro names the version", "[clause:macro-language-version]") {
  STATIC_CHECK(std::is_same_v<decltype(SYCL_LANGUAGE_VERSION), long>);
  STATIC_CHECK(SYCL_LANGUAGE_VERSION == 202012);
}

TEST_CASE("One macro names the feature set", "[clause:macro-one-feature-set]") {
  std::vector<int> values;
#ifdef SYCL_FEATURE_SET_FULL
  values.push_back(SYCL_FEATURE_SET_FULL);
#endif
#ifdef SYCL_FEATURE_SET_REDUCED
  values.push_back(SYCL_FEATURE_SET_REDUCED);
#endif
  CHECK(values == std::vector{1});
}

TEST_CASE("A pass is for the host, for a device, or for both",
          "[clause:macro-device-only][clause:macro-single-source]") {
  CHECK(this_pass().device_only == 0);
  sycl::queue queue;
  for (const pass seen : {this_pass(), support::on_device(queue, this_pass)}) {
    CHECK(seen.device_only >= 0);
    CHECK(seen.single_source >= 0);
    CHECK(seen.device_only + seen.single_source <= 1);
  }
  if (!queue.get_device().has(sycl::aspect::host_debuggable)) { // Else it may run the host's code.
    const pass seen = support::on_device(queue, this_pass);
    CHECK(seen.device_only + seen.single_source == 1);
  }
}

TEST_CASE("The full feature set has unnamed kernels and static constants",
          "[clause:feature-set-full]") {
#ifdef SYCL_FEATURE_SET_REDUCED
  SKIP("this implementation has the reduced feature set");
#else
  sycl::queue queue;
  support::device_array<int> values(queue, 4);
  queue.parallel_for(4, [to = values.data()](sycl::id<1> i) { to[i] = squares[i]; });
  CHECK(values.read() == std::vector{0, 1, 4, 9});
#endif
}

TEST_CASE("A program for the reduced feature set runs on either",
          "[clause:feature-set-compatible]") {
  sycl::queue queue;
  sycl::buffer<int> values{2};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor to{values, group, sycl::write_only};
    group.parallel_for<reduced_kernel>(2, [=](sycl::id<1> i) { to[i] = static_cast<int>(i[0]); });
  });
  CHECK(support::contents(values) == std::vector{0, 1});
}
