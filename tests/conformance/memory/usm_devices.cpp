// USM in a context of several devices, and on sub-devices.

#include "support/aspects.hpp"
#include "usm_support.hpp"

#include <algorithm>
#include <cstdlib>

using namespace usm_support;
using std::vector;

namespace {

#ifdef SYCL_IMPLEMENTATION_REFSYCL
// A target shows one device unless its driver is asked for more.
[[maybe_unused]] const bool asked_for_two_devices =
    setenv("POCL_DEVICES", "pthread pthread", 1) == 0 && setenv("REFSYCL_ZE_DEVICES", "2", 1) == 0;
#endif

/// Sub-devices of the default device, two or more. Skips the test if it cannot be partitioned.
vector<sycl::device> sub_devices() {
  constexpr auto equally = sycl::info::partition_property::partition_equally;
  const sycl::device whole;
  if (std::ranges::count(whole.get_info<sycl::info::device::partition_properties>(), equally) == 0)
    SKIP("the device cannot be partitioned equally");
  return whole.create_sub_devices<equally>(whole.get_info<sycl::info::device::max_compute_units>() /
                                           2);
}

/// Two or more devices that can share a context, and have the USM of the default device.
vector<sycl::device> several_devices() {
  vector<sycl::device> devices = sycl::device().get_platform().get_devices();
  std::erase_if(devices, [](const sycl::device& device) {
    return std::ranges::any_of(supported_kinds(),
                               [&](alloc kind) { return !is_supported(kind, device); });
  });
  return devices.size() >= 2 ? devices : sub_devices();
}

} // namespace

TEST_CASE("each device of the context reaches host memory", "[clause:usm-kinds]") {
  SKIP_UNLESS_ASPECT(sycl::device(), usm_host_allocations);
  const sycl::context context(sycl::device().get_platform().get_devices());
  int* const data = sycl::malloc_host<int>(2, context);
  for (const sycl::device& device : context.get_devices()) {
    sycl::queue queue(context, device);
    if (is_supported(alloc::host, device)) check_turns(queue, data);
  }
  sycl::free(data, context);
}

TEST_CASE("an allocation remembers which of several devices it is for",
          "[clause:usm-pointer-device]") {
  const sycl::context context(several_devices());
  const vector<sycl::device> devices = context.get_devices();
  for (const alloc kind : supported_kinds()) {
    void* const block = sycl::malloc(8, devices.back(), context, kind);
    CHECK(sycl::get_pointer_device(block, context) ==
          (kind == alloc::host ? devices.front() : devices.back()));
    sycl::free(block, context);
  }
}

TEST_CASE("allocators for two devices of one context differ", "[clause:usm-allocator-equality]") {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  SKIP_UNLESS_ASPECT(sycl::device(), usm_shared_allocations);
  const vector<sycl::device> devices = several_devices();
  const sycl::context context(devices);
  CHECK(allocator(context, devices.front()) != allocator(context, devices.back()));
}

TEST_CASE("memory can be allocated for a descendant of the context's device",
          "[clause:usm-device-in-context]") {
  const sycl::device part = sub_devices().back();
  const sycl::context context{sycl::device()};
  for (const alloc kind : supported_kinds()) {
    void* const block = sycl::malloc(8, part, context, kind);
    CHECK(block != nullptr);
    sycl::free(block, context);
  }
}

TEST_CASE("an allocator takes a descendant of its context's device",
          "[clause:usm-allocator-device-in-context]") {
  SKIP_UNLESS_ASPECT(sycl::device(), usm_shared_allocations);
  const sycl::device part = sub_devices().back();
  const sycl::context context{sycl::device()};
  CHECK_NOTHROW(sycl::usm_allocator<int, alloc::shared>(context, part));
}
