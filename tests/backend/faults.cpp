// A driver that is missing or that fails. This process runs on the mock loader; what happens at
// start-up is tested in child processes.

#include "backend/mock_loader.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/backend/opencl.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

using Catch::Matchers::ContainsSubstring;

namespace {

[[maybe_unused]] const int chosen = setenv("REFSYCL_OPENCL_LOADER", MOCK_LOADER, 0);

/// What a command prints, given the host and OpenCL back ends and the variables in `settings`.
std::string output_of(const std::string& settings, const std::string& command) {
  const std::string line =
      "ONEAPI_DEVICE_SELECTOR='host:*;opencl:*' env " + settings + ' ' + command + " 2>&1";
  std::FILE* const pipe = popen(line.c_str(), "r"); // NOLINT(bugprone-command-processor)
  REQUIRE(pipe != nullptr);
  std::string output;
  for (int next = 0; (next = std::fgetc(pipe)) != EOF;) output += static_cast<char>(next);
  CAPTURE(output);
  CHECK(pclose(pipe) == 0);
  return output;
}

std::string listing(const std::string& settings) { return output_of(settings, "'" REFSYCL_LS "'"); }

std::string probe(const std::string& settings, const std::string& test = "probe") {
  return output_of(settings, "'" + std::filesystem::read_symlink("/proc/self/exe").string() +
                                 "' '" + test + "'");
}

void increment(sycl::queue& queue, sycl::buffer<int>& values) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data{values, cgh};
    cgh.parallel_for(values.get_range(), [=](sycl::id<1> i) { ++data[i]; });
  });
}

/// A context of its own, in which no kernel has been built yet.
struct faulty_driver {
  ~faulty_driver() {
    mock::injected().fail_builds = false;
    mock::injected().launch_status = CL_SUCCESS;
    mock::injected().memory_limit = SIZE_MAX;
  }

  std::vector<sycl::exception> errors;
  sycl::queue queue{sycl::context{}, sycl::device{}, [this](const sycl::exception_list& list) {
                      for (const auto& error : list) {
                        try {
                          std::rethrow_exception(error);
                        } catch (const sycl::exception& caught) {
                          errors.push_back(caught);
                        }
                      }
                    }};
  std::vector<int> data{1, 2, 3};
  sycl::buffer<int> values{data};
};

} // namespace

TEST_CASE("probe", "[.]") {
  std::printf("platforms: %zu\n", sycl::platform::get_platforms().size());
  for (const auto& device : sycl::device::get_devices())
    if (sycl::default_selector_v(device) < 0) std::printf("passed over\n");
  sycl::queue queue;
  CHECK(queue.get_backend() == sycl::backend::ext_refsycl_host);
  CHECK(support::on_device(queue, [] { return 42; }) == 42);
}

TEST_CASE("without a usable driver the host device remains, and refsycl-ls says why",
          "[clause:backend-absent]") {
  const std::pair<const char*, const char*> faults[] = {
      {"REFSYCL_OPENCL_LOADER=libno-such-loader.so", "libno-such-loader.so: cannot open"},
      {"REFSYCL_OPENCL_LOADER=libc.so.6", "has no function clGetPlatformIDs"},
      {"-u OCL_ICD_FILENAMES OCL_ICD_VENDORS=/dev/null", "found no platform"}};
  for (const auto& [settings, reason] : faults) {
    CHECK_THAT(listing(settings), ContainsSubstring(reason) && ContainsSubstring("[host:0]"));
    CHECK_THAT(probe(settings), ContainsSubstring("platforms: 1\n"));
  }
}

TEST_CASE("probe of a platform without devices", "[.]") {
  const sycl::platform empty = sycl::platform::get_platforms().at(1);
  CHECK(empty.get_backend() == sycl::backend::opencl);
  CHECK(sycl::make_platform<sycl::backend::opencl>(
            sycl::get_native<sycl::backend::opencl>(empty)) == empty);
  CHECK(empty.get_devices().empty());
  CHECK(empty.get_devices(sycl::info::device_type::automatic).empty());
  CHECK_FALSE(empty.has(sycl::aspect::cpu));
  CHECK_FALSE(empty.has_extension("cl_khr_icd"));
  CHECK(empty.get_info<sycl::info::platform::extensions>().empty());
  CHECK_ERRC(invalid, sycl::context{empty});
  CHECK_ERRC(invalid, empty.khr_get_default_context());
}

TEST_CASE("a platform is listed though none of its devices is usable",
          "[clause:opencl-platforms-visible]") {
  CHECK_THAT(probe("MOCK_OPENCL_HIDE=svm"), ContainsSubstring("platforms: 2\n"));
}

TEST_CASE("a device without shared memory is left out, and refsycl-ls says why",
          "[clause:opencl-platforms][clause:opencl-empty-platform]") {
  CHECK_THAT(listing("MOCK_OPENCL_HIDE=svm"),
             ContainsSubstring("has neither unified nor shared virtual memory") &&
                 ContainsSubstring("[opencl] absent: ") && !ContainsSubstring("[opencl:0]"));
  probe("MOCK_OPENCL_HIDE=svm", "probe of a platform without devices");
}

TEST_CASE("a platform is left out with the last of its devices", "[clause:opencl-platforms]") {
  CHECK_THAT(probe("ONEAPI_DEVICE_SELECTOR='host:*;opencl:99'"),
             ContainsSubstring("platforms: 1\n"));
}

TEST_CASE("a device that takes none of the program's code is not selected",
          "[clause:backend-unusable-device]") {
  CHECK_THAT(listing("MOCK_OPENCL_HIDE=il"), ContainsSubstring("neither SPIR-V"));
  CHECK_THAT(probe("MOCK_OPENCL_HIDE=il"), ContainsSubstring("platforms: 2\npassed over\n"));
}

TEST_CASE_METHOD(faulty_driver, "a failed build is reported with its log, and is tried again",
                 "[clause:backend-build-error]") {
  mock::injected().fail_builds = true;
  try {
    increment(queue, values);
    FAIL("the submission succeeded");
  } catch (const sycl::exception& error) {
    CHECK(error.code() == sycl::errc::build);
    CHECK(sycl::opencl::get_error_code(error) == CL_BUILD_PROGRAM_FAILURE);
    CHECK_THAT(error.what(),
               ContainsSubstring(mock::build_log) && ContainsSubstring("CL_BUILD_PROGRAM_FAILURE"));
  }
  mock::injected().fail_builds = false;
  increment(queue, values);
  CHECK(support::contents(values) == std::vector{2, 3, 4});
}

TEST_CASE_METHOD(faulty_driver, "a context builds a kernel once, for all of its queues") {
  const std::size_t before = mock::builds();
  sycl::queue second{queue.get_context(), queue.get_device()};
  for (sycl::queue* next : {&queue, &second, &queue}) increment(*next, values);
  CHECK(mock::builds() == before + 1);
  CHECK(support::contents(values) == std::vector{4, 5, 6});
}

TEST_CASE_METHOD(faulty_driver, "a refused launch is one asynchronous error",
                 "[clause:backend-command-error]") {
  mock::injected().launch_status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  increment(queue, values);
  queue.wait_and_throw();
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].code() == sycl::errc::memory_allocation);
  CHECK(sycl::opencl::get_error_code(errors[0]) == CL_MEM_OBJECT_ALLOCATION_FAILURE);

  mock::injected().launch_status = CL_SUCCESS;
  increment(queue, values);
  queue.wait_and_throw();
  CHECK(errors.size() == 1);
  CHECK(support::contents(values) == std::vector{2, 3, 4});
}

TEST_CASE_METHOD(faulty_driver,
                 "a launch that is out of resources names the limits it may have met",
                 "[clause:backend-private-memory]") {
  mock::injected().launch_status = CL_OUT_OF_RESOURCES;
  increment(queue, values);
  queue.wait_and_throw();
  REQUIRE(errors.size() == 1);
  CHECK(std::string{errors[0].what()}.find("bytes of private memory") != std::string::npos);
}

TEST_CASE_METHOD(faulty_driver, "a device that is out of memory loses no buffer's contents",
                 "[clause:backend-out-of-memory]") {
  increment(queue, values);
  std::vector<int> large_data = support::sequence(1 << 16);
  sycl::buffer large{large_data};
  const auto overwrite_both = [&] {
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor first{values, cgh, sycl::write_only, sycl::no_init};
      cgh.fill(sycl::accessor{large, cgh, sycl::write_only, sycl::no_init}, 7);
    });
  };

  mock::injected().memory_limit = mock::allocated_bytes() + 1024;
  CHECK_ERRC(memory_allocation, overwrite_both());
  CHECK(sycl::malloc_device<int>(1 << 16, queue) == nullptr);
  CHECK(support::contents(values) == std::vector{2, 3, 4});
  CHECK(support::contents(large) == support::sequence(1 << 16));

  mock::injected().memory_limit = SIZE_MAX;
  overwrite_both();
  CHECK(support::contents(large) == std::vector(1 << 16, 7));
}

TEST_CASE_METHOD(faulty_driver, "coarse-grained memory serves as device allocations alone",
                 "[clause:opencl-coarse-svm]") {
  using enum sycl::aspect;
  CHECK(queue.get_device().has(usm_device_allocations));
  for (const auto lacked : {usm_host_allocations, usm_shared_allocations, usm_system_allocations,
                            usm_atomic_host_allocations, usm_atomic_shared_allocations})
    CHECK_FALSE(queue.get_device().has(lacked));

  support::device_array<int> target{queue, 1, 42};
  support::device_array<int*> pointer{queue, 1, target.data()};
  CHECK(support::on_device(queue, [indirect = pointer.data()] { return **indirect; }) == 42);
  queue.wait_and_throw();
  CHECK(errors.empty());
}

TEST_CASE("no device memory is left once its users are gone") {
  const std::size_t before = mock::allocated_bytes();
  {
    faulty_driver scope;
    increment(scope.queue, scope.values);
    CHECK(sycl::malloc_device<int>(100, scope.queue) != nullptr);
    CHECK(mock::allocated_bytes() > before);
    scope.queue.wait();
  }
  // The last user of the context may be a thread of the runtime, which lets go a moment later.
  CHECK(support::eventually([&] { return mock::allocated_bytes() == before; }));
}

TEST_CASE("a buffer follows its users between contexts") {
  faulty_driver first, second;
  for (int round = 0; round < 3; ++round)
    for (sycl::queue* next : {&first.queue, &second.queue}) increment(*next, first.values);
  CHECK(support::contents(first.values) == std::vector{7, 8, 9});
}
