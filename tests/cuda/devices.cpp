#include "fixture.hpp"

#include "base/process.hpp"

using namespace cuda_test;
namespace about = sycl::info::device;
using free_memory = sycl::ext::intel::info::device::free_memory;

TEST_CASE("The CUDA back end has a macro and a short name",
          "[clause:cuda-macro][clause:cuda-short-name]") {
  STATIC_CHECK(SYCL_EXT_REFSYCL_CUDA == 1);
  STATIC_CHECK(SYCL_BACKEND_CUDA == 1);
  STATIC_CHECK(sycl::backend::cuda == cuda_backend);
}

TEST_CASE_METHOD(on_stand_in, "One platform has each GPU that is new enough",
                 "[clause:cuda-platform]") {
  const sycl::platform platform = gpu.get_platform();
  CHECK(platform.get_backend() == cuda_backend);
  CHECK_THAT(platform.get_info<sycl::info::platform::name>(), ContainsSubstring("CUDA"));
  CHECK(platform.get_info<sycl::info::platform::version>() == "CUDA 12.4");
  REQUIRE(platform.get_devices().size() == 2);
  CHECK(platform.get_devices()[1].get_info<about::name>() == "Stand-in GPU 1");
  CHECK_THAT(refsycl::capture({REFSYCL_LS}, {STDOUT_FILENO}).output,
             ContainsSubstring("Stand-in GPU 2 has compute capability 6.0"));
}

TEST_CASE_METHOD(on_stand_in, "A driver that is missing or is none leaves the other devices",
                 "[clause:cuda-absent]") {
  for (const auto& [driver, reason] : {std::pair{"libcuda_missing.so", "libcuda_missing.so"},
                                       {"libm.so.6", "libm.so.6 has no function cuInit"}}) {
    const auto [status, output] = refsycl::capture(
        {"env", std::string{"REFSYCL_CUDA_DRIVER="} + driver, REFSYCL_LS}, {STDOUT_FILENO});
    CHECK(status == 0);
    CHECK_THAT(output, ContainsSubstring("[host:0]") &&
                           ContainsSubstring(std::string{"absent: no CUDA driver: "} + reason));
  }
}

TEST_CASE_METHOD(on_gpu, "A GPU is described as by its driver", "[clause:cuda-device]") {
  const auto attribute = [&](int which) {
    int value = 0;
    REQUIRE(cu::DeviceGetAttribute(&value, cuda::device_attribute{which},
                                   sycl::get_native<cuda_backend>(gpu)));
    return static_cast<std::size_t>(value);
  };
  CHECK(gpu.is_gpu());
  CHECK(gpu.get_info<about::vendor_id>() == 0x10de);
  CHECK(gpu.get_info<about::backend_version>() ==
        std::to_string(attribute(75)) + '.' + std::to_string(attribute(76)));
  CHECK(gpu.get_info<about::max_compute_units>() == attribute(16));
  CHECK(gpu.get_info<about::max_work_group_size>() == attribute(1));
  CHECK(gpu.get_info<about::max_work_item_sizes<3>>() ==
        sycl::range<3>{attribute(4), attribute(3), attribute(2)});
  CHECK(gpu.get_info<about::sub_group_sizes>() == std::vector<std::size_t>{32});
  for (const auto each : {sycl::aspect::fp16, sycl::aspect::fp64, sycl::aspect::atomic64,
                          sycl::aspect::queue_profiling})
    CHECK(gpu.has(each));
}

TEST_CASE_METHOD(on_stand_in, "A GPU tells its memory, and how much of it is free",
                 "[clause:cuda-device-memory]") {
  CHECK(gpu.get_info<about::global_mem_size>() == stand_in::gpu_memory);
  CHECK(gpu.get_info<sycl::ext::intel::info::device::memory_clock_rate>() == 2619);
  const std::uint64_t before = gpu.get_info<free_memory>();
  make<char>(5 << 20);
  CHECK(gpu.get_info<free_memory>() == before - (5 << 20));
}

TEST_CASE_METHOD(on_stand_in, "A CUDA device scores above every other GPU",
                 "[clause:cuda-preferred]") {
  CHECK(sycl::device{} == gpu);
  // A GPU of another back end gets 500: see tests/backend/descriptions.cpp.
  CHECK(sycl::default_selector_v(gpu) > 500);
  CHECK(sycl::gpu_selector_v(gpu) > 500);
}

TEST_CASE_METHOD(on_stand_in, "A context may have several GPUs, whose queues wait for each other",
                 "[clause:cuda-several-gpus]") {
  const auto gpus = gpu.get_platform().get_devices();
  const sycl::context both{gpus};
  sycl::queue first{both, gpus[0]}, second{both, gpus[1]};
  int* const here = sycl::malloc_device<int>(1, first);
  int* const there = sycl::malloc_device<int>(1, second);
  int seen = 0;
  const sycl::event copied = second.copy(here, there, 1, first.fill(here, 7, 1));
  second.copy(there, &seen, 1, copied).wait();
  CHECK(seen == 7);
  second.single_task([] {}).wait();
  REQUIRE(controls()->launches.size() == 1);
  CHECK(controls()->launches[0].gpu == 1);
  CHECK(sycl::get_native<cuda_backend>(both).size() == 2);
}
