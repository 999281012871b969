// What RefSYCL does where the platform model leaves a choice.

#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <string>

namespace {

bool has_loaded_a_driver() noexcept {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    if (line.find("libOpenCL") != std::string::npos ||
        line.find("libze_loader") != std::string::npos)
      return true;
  return false;
}

/// After the runtime's own initialisation, and before any test has asked for a device.
const bool had_driver_at_start = has_loaded_a_driver();

} // namespace

TEST_CASE("Back ends start at the first need, and what they find is kept",
          "[clause:model-state-kept]") {
  CHECK_FALSE(had_driver_at_start);
  if (sycl::device().get_backend() == sycl::backend::opencl) CHECK(has_loaded_a_driver());
  CHECK(sycl::device::get_devices() == sycl::device::get_devices());
  CHECK(sycl::queue().get_context() == sycl::queue().get_context());
}

TEST_CASE("Host code and kernels are the same C++, from C++20 on", "[clause:model-cpp-twenty]") {
  STATIC_CHECK(__cplusplus >= 202002L);
  sycl::queue queue;
  CHECK(support::on_device(queue, [] { return __cplusplus; }) == __cplusplus);
}
