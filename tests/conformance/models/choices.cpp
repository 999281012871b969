// What RefSYCL does where the platform model leaves a choice.

#include "support/child.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <string>

TEST_CASE("child: no driver is loaded before the first queue", "[.]") {
  const sycl::buffer<int> buffer(1);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    for (const char* loader : {"libOpenCL", "libze_loader"})
      CHECK(line.find(loader) == std::string::npos);
}

TEST_CASE("Back ends start at the first need, and what they find is kept",
          "[clause:model-no-global-state]") {
  const support::child_result child =
      support::run_child("child: no driver is loaded before the first queue");
  INFO(child.output);
  CHECK(child.succeeded());
  CHECK(sycl::device::get_devices() == sycl::device::get_devices());
  CHECK(sycl::queue().get_context() == sycl::queue().get_context());
}

TEST_CASE("Host code and kernels are the same C++, from C++20 on", "[clause:model-cpp-twenty]") {
  STATIC_CHECK(__cplusplus >= 202002L);
  sycl::queue queue;
  CHECK(support::on_device(queue, [] { return __cplusplus; }) == __cplusplus);
}
