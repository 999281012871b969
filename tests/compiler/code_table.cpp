// Which code goes to which device. The kernels are compiled to SPIR-V, and to PTX for sm_80 and
// sm_90. Each driver that lacks something is met in a child process.

#include "support/child.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdio>

using Catch::Matchers::ContainsSubstring;

namespace {

class plain;
class collective;
class sub_group_id;
class shuffle;

/// Prints what becomes of a kernel.
template <class Name, class Body>
void try_kernel(sycl::queue& queue, const char* label, Body body) {
  int* const to = sycl::malloc_device<int>(32, queue);
  try {
    queue
        .parallel_for<Name>(sycl::nd_range<1>{32, 32},
                            [=](sycl::nd_item<1> item) { to[item.get_global_id()] = body(item); })
        .wait();
    std::printf("%s runs\n", label);
    CHECK(sycl::is_compatible<Name>(queue.get_device()));
  } catch (const sycl::exception& error) {
    const bool refused = error.code() == sycl::errc::kernel_not_supported;
    std::printf("%s %s: %s\n", label, refused ? "is refused" : "fails", error.what());
    CHECK(sycl::is_compatible<Name>(queue.get_device()) == !refused);
  }
  sycl::free(to, queue);
}

bool is_opencl() { return sycl::device{}.get_backend() == sycl::backend::opencl; }

void skip_unless_opencl() {
  if (!is_opencl()) SKIP("this is a matter of OpenCL");
}

std::string outcomes(const std::vector<std::string>& settings) {
  const auto child = support::run_child("child: try each kernel", settings);
  CAPTURE(child.output);
  CHECK(child.succeeded());
  return child.output;
}

std::string on_narrow_opencl(const std::string& lacks) {
  return outcomes({"REFSYCL_OPENCL_LOADER=" NARROW_LOADER, "NARROW_OPENCL=" + lacks,
                   "ONEAPI_DEVICE_SELECTOR=host:*;opencl:*"});
}

} // namespace

TEST_CASE("child: try each kernel", "[.]") {
  std::printf("default: %s\n", sycl::device{}.is_gpu() ? "gpu" : "other");
  const bool has_gpu = !sycl::device::get_devices(sycl::info::device_type::gpu).empty();
  sycl::queue queue = has_gpu ? sycl::queue{sycl::gpu_selector_v} : sycl::queue{};
  using item = sycl::nd_item<1>;
  const auto own = [](item at) { return static_cast<int>(at.get_global_id(0)); };
  try_kernel<plain>(queue, "plain", own);
  try_kernel<collective>(queue, "collective", [=](item at) {
    return sycl::reduce_over_group(at.get_group(), own(at), sycl::plus<>{});
  });
  try_kernel<sub_group_id>(queue, "sub-group", [](item at) {
    return static_cast<int>(at.get_sub_group().get_group_linear_id());
  });
  try_kernel<shuffle>(queue, "shuffle", [=](item at) {
    return sycl::select_from_group(at.get_sub_group(), own(at), 0);
  });
}

TEST_CASE("A driver without shuffles is refused only the kernels that have them",
          "[clause:kernel-code-features]") {
  CHECK_THAT(is_opencl() ? on_narrow_opencl("shuffles") : outcomes({"REFSYCL_ZE_SHUFFLES=0"}),
             ContainsSubstring("plain runs\ncollective runs\nsub-group runs\n"
                               "shuffle is refused: the kernel needs sub-group shuffles,"));
}

TEST_CASE("Work-group collectives and sub-groups are separate features",
          "[clause:kernel-code-features]") {
  skip_unless_opencl();
  CHECK_THAT(on_narrow_opencl("collectives"),
             ContainsSubstring("plain runs\ncollective is refused: the kernel needs work-group") &&
                 ContainsSubstring("sub-group runs\nshuffle runs"));
  CHECK_THAT(on_narrow_opencl("sub-groups"),
             ContainsSubstring("plain runs\ncollective runs\n"
                               "sub-group is refused: the kernel needs sub-groups,"));
}

TEST_CASE("A driver that has the extension for shuffles gets them, whatever version it lists") {
  skip_unless_opencl();
  CHECK_THAT(on_narrow_opencl("spirv-1.3"),
             ContainsSubstring("default: gpu") && ContainsSubstring("shuffle runs"));
}

TEST_CASE("A GPU gets the newest PTX that is not newer than itself",
          "[clause:kernel-code-architecture]") {
  skip_unless_opencl();
  CHECK_THAT(on_narrow_opencl("sm_89"), ContainsSubstring("default: gpu\ngiven .target sm_80"));
  CHECK_THAT(on_narrow_opencl("sm_90"), ContainsSubstring("default: gpu\ngiven .target sm_90"));
  CHECK_THAT(on_narrow_opencl("sm_75"),
             ContainsSubstring("default: other\nplain is refused: the kernel is PTX for sm_80") &&
                 ContainsSubstring("-fsycl-targets=nvidia_gpu_sm_75"));
}

TEST_CASE("A GPU that takes no code says so, and does not blame the compiler's options",
          "[clause:kernel-no-device-image]") {
  skip_unless_opencl();
  CHECK_THAT(on_narrow_opencl("spirv"), ContainsSubstring("default: other\nplain is refused") &&
                                            ContainsSubstring("takes neither SPIR-V nor PTX") &&
                                            !ContainsSubstring("-fsycl-targets"));
}
