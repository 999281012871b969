// A driver that is missing or that fails. This process runs on the mock loader; what happens at
// start-up is tested in child processes.

#include "backend/imaginary_devices.hpp"
#include "backend/mock_loader.hpp"
#include "backend/opencl_objects.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/backend/opencl.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

using Catch::Matchers::ContainsSubstring;
using std::vector;
using sycl::bundle_state;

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

/// Runs the present test again in a process with two real devices, of which the second takes none
/// of the program's code. Gives them there, and nothing in this process.
std::vector<sycl::device> able_and_unable() {
  if (std::getenv("MOCK_OPENCL_HIDE") != nullptr) {
    auto both = sycl::platform{}.get_devices();
    if (both.size() != 2) SKIP();
    return both;
  }
  const support::child_result child =
      support::run_child(Catch::getResultCapture().getCurrentTestName(),
                         {"MOCK_OPENCL_HIDE=second-il", "POCL_DEVICES=pthread pthread"});
  INFO(child.output);
  if (child.output.find("SKIPPED") != std::string::npos) SKIP("the driver has one device");
  CHECK(child.succeeded());
  return {};
}

/// Runs the present test again in a process with that variable, and is true only there.
bool is_in_process_with(const std::string& name, const std::string& value) {
  if (std::getenv(name.c_str()) != nullptr) return true;
  mock::rerun_with({name + '=' + value});
  return false;
}

bool has_unified_memory() { return is_in_process_with("MOCK_OPENCL_HIDE", "nothing"); }

class incrementing;
class needing_system_memory;

/// A kernel that uses no memory, and has no code for a device without sub-groups.
void meet_in_sub_groups(sycl::queue& queue) {
  queue.parallel_for(sycl::nd_range<1>{1, 1},
                     [](sycl::nd_item<1> item) { sycl::group_barrier(item.get_sub_group()); });
}

void increment(sycl::queue& queue, sycl::buffer<int>& values) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data{values, cgh};
    cgh.parallel_for<incrementing>(values.get_range(), [=](sycl::id<1> i) { ++data[i]; });
  });
}

int follow_stored_pointer(sycl::queue& queue) {
  support::device_array<int> target{queue, 1, 42};
  support::device_array<int*> pointer{queue, 1, target.data()};
  return support::on_device(queue, [indirect = pointer.data()] { return **indirect; });
}

/// A context of its own, in which no kernel has been built yet.
struct faulty_driver {
  ~faulty_driver() {
    mock::injected().fail_builds = false;
    mock::injected().fail_kernels = false;
    mock::injected().flush_status = CL_SUCCESS;
    mock::injected().launch_status = CL_SUCCESS;
    mock::injected().memory_limit = SIZE_MAX;
    refuse_allocations(CL_SUCCESS);
  }

  /// Of unified shared memory, but for those of the kind `spared`.
  static void refuse_allocations(cl_int status,
                                 sycl::usm::alloc spared = sycl::usm::alloc::unknown) {
    using sycl::usm::alloc;
    mock::injected().host_status = spared == alloc::host ? CL_SUCCESS : status;
    mock::injected().device_status = spared == alloc::device ? CL_SUCCESS : status;
    mock::injected().shared_status = spared == alloc::shared ? CL_SUCCESS : status;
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
      {"MOCK_OPENCL_HIDE=platforms", "CL_OUT_OF_HOST_MEMORY"},
      {"MOCK_OPENCL_HIDE=platform-info", "CL_OUT_OF_HOST_MEMORY"},
      {"-u OCL_ICD_FILENAMES OCL_ICD_VENDORS=/dev/null", "found no platform"}};
  for (const auto& [settings, reason] : faults) {
    CHECK_THAT(listing(settings), ContainsSubstring(reason) && ContainsSubstring("[host:0]"));
    CHECK_THAT(probe(settings), ContainsSubstring("platforms: 1\n"));
  }
  CHECK_THAT(listing(""), !ContainsSubstring("found no platform"));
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

TEST_CASE("each platform keeps its own handle and its own contexts",
          "[clause:opencl-platforms-visible][clause:interop-same-object][clause:opencl-make-device]"
          "[clause:opencl-make-context]") {
  if (!is_in_process_with("MOCK_OPENCL_EMPTY_PLATFORM", "1")) return;
  constexpr auto opencl = sycl::backend::opencl;
  const auto platforms = sycl::platform::get_platforms();
  REQUIRE(platforms.size() >= 2);
  for (const sycl::platform& platform : platforms)
    CHECK(sycl::make_platform<opencl>(sycl::get_native<opencl>(platform)) == platform);
  const sycl::device device;
  CHECK(sycl::make_device<opencl>(sycl::get_native<opencl>(device)) == device);
  auto* const theirs = sycl::get_native<opencl>(sycl::context{device});
  CHECK(sycl::make_context<opencl>(theirs).get_devices() == vector{device});
  CHECK(clReleaseContext(theirs) == CL_SUCCESS);
}

TEST_CASE("a platform has no automatic device if OpenCL names no default",
          "[clause:opencl-device-type]") {
  if (!is_in_process_with("MOCK_OPENCL_EMPTY_PLATFORM", "1")) return;
  const sycl::platform empty = sycl::platform::get_platforms().at(0);
  REQUIRE(empty.get_devices().empty());
  CHECK(empty.get_devices(sycl::info::device_type::automatic).empty());
}

TEST_CASE("only a queue that profiles needs the aspect", "[clause:queue-profiling-aspect]") {
  if (!is_in_process_with("MOCK_OPENCL_HIDE", "profiling")) return;
  CHECK_NOTHROW(sycl::queue{});
  CHECK_ERRC(feature_not_supported, sycl::queue{sycl::property::queue::enable_profiling{}});
}

TEST_CASE("a platform without devices has no aspect and no extension",
          "[clause:platform-has-aspect][clause:platform-extensions]") {
  probe("MOCK_OPENCL_HIDE=svm", "probe of a platform without devices");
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
  CHECK(sycl::default_selector_v(sycl::device::get_devices().at(0)) >= 0);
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
  mock::injected().fail_kernels = true;
  CHECK_ERRC(build, increment(queue, values));
  mock::injected().fail_kernels = false;
  increment(queue, values);
  CHECK(support::contents(values) == std::vector{2, 3, 4});
}

TEST_CASE_METHOD(faulty_driver,
                 "a SYCL kernel is built on a driver that takes no SPIR-V as a binary",
                 "[clause:opencl-sycl-kernel-bundle]") {
  CHECK(sycl::get_kernel_bundle<incrementing, bundle_state::executable>(queue.get_context())
            .has_kernel<incrementing>());
}

TEST_CASE_METHOD(faulty_driver,
                 "a kernel keeps the memory and the work-groups that its program declared",
                 "[clause:opencl-preset-arguments][clause:opencl-kernel-range]") {
  using cl_test::own;
  const auto context = cl_test::native(queue.get_context());
  const char* source = R"(
    __attribute__((reqd_work_group_size(2, 1, 1))) kernel void in_pairs(global int* out) {
      out[get_global_id(0)] = get_local_size(0);
    })";
  const auto program = own(clCreateProgramWithSource(context.get(), 1, &source, nullptr, nullptr));
  REQUIRE(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
  const auto theirs = own(clCreateKernel(program.get(), "in_pairs", nullptr));
  std::vector<int> sizes(4);
  const std::size_t bytes = sizes.size() * sizeof(int);
  void* const block = clSVMAlloc(context.get(), CL_MEM_READ_WRITE, bytes, 0);
  REQUIRE(clSetKernelArgSVMPointer(theirs.get(), 0, block) == CL_SUCCESS);
  REQUIRE(clSetKernelExecInfo(theirs.get(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*),
                              static_cast<const void*>(&block)) == CL_SUCCESS);

  const auto kernel = sycl::make_kernel<cl_test::opencl>(theirs.get(), queue.get_context());
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for(sycl::range{sizes.size()}, kernel); });
  queue.wait_and_throw();
  CHECK(errors.empty());
  CHECK(clEnqueueSVMMemcpy(cl_test::native(queue).get(), CL_TRUE, sizes.data(), block, bytes, 0,
                           nullptr, nullptr) == CL_SUCCESS);
  CHECK(sizes == std::vector(4, 2));
  clSVMFree(context.get(), block);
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

  // A driver may take a command, and refuse it only when it is to go to the device.
  mock::injected().flush_status = CL_OUT_OF_HOST_MEMORY;
  increment(queue, values);
  queue.wait_and_throw();
  mock::injected().flush_status = CL_SUCCESS;
  REQUIRE(errors.size() == 2);
  CHECK(sycl::opencl::get_error_code(errors[1]) == CL_OUT_OF_HOST_MEMORY);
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

// Not among the other kernels of OpenCL's tests, which are all built into one bundle.
TEST_CASE_METHOD(faulty_driver, "a single work-item that no stack of PoCL's holds is refused",
                 "[clause:backend-private-memory]") {
  if (queue.get_device().get_platform().get_info<sycl::info::platform::name>() !=
      "Portable Computing Language")
    SKIP("the driver is not PoCL");
  support::device_array<int> index{queue, 1, 0};
  try {
    queue.single_task([at = index.data()] {
      volatile int own[1 << 28];
      own[*at] = 1;
      *at = own[*at];
    });
    FAIL("the submission succeeded");
  } catch (const sycl::exception& error) {
    CHECK(error.code() == sycl::errc::memory_allocation);
    CHECK_THAT(error.what(), ContainsSubstring("private memory"));
  }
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

TEST_CASE_METHOD(faulty_driver, "a buffer that is destroyed makes room for another",
                 "[clause:backend-out-of-memory]") {
  constexpr std::size_t count = 1 << 18, bytes = count * sizeof(int);
  const auto fits = [&](sycl::buffer<int>& target) {
    try {
      queue.submit([&](sycl::handler& cgh) {
        cgh.fill(sycl::accessor{target, cgh, sycl::write_only, sycl::no_init}, 7);
      });
      return true;
    } catch (const sycl::exception& error) {
      CHECK(error.code() == sycl::errc::memory_allocation);
      return false;
    }
  };
  mock::injected().memory_limit = mock::allocated_bytes() + bytes + bytes / 2;
  sycl::buffer<int> second{count};
  {
    sycl::buffer<int> first{count};
    REQUIRE(fits(first));
    CHECK_FALSE(fits(second));
    queue.wait();
  }
  CHECK(support::eventually([&] { return fits(second); }));
}

TEST_CASE_METHOD(faulty_driver, "coarse-grained memory serves as device allocations alone",
                 "[clause:opencl-coarse-svm]") {
  using enum sycl::aspect;
  CHECK(queue.get_device().has(usm_device_allocations));
  for (const auto lacked : {usm_host_allocations, usm_shared_allocations, usm_system_allocations,
                            usm_atomic_host_allocations, usm_atomic_shared_allocations})
    CHECK_FALSE(queue.get_device().has(lacked));

  meet_in_sub_groups(queue); // The context has no allocation yet.
  queue.wait();
  CHECK(follow_stored_pointer(queue) == 42);
  queue.wait_and_throw();
  CHECK(errors.empty());
}

TEST_CASE_METHOD(faulty_driver, "a kind of memory that the device lacks cannot be allocated",
                 "[clause:usm-aspect-required]") {
  using sycl::usm::alloc;
  const auto check = [](const auto& host_owner, const auto&... owner) {
    CHECK_ERRC(feature_not_supported, sycl::malloc_host(8, host_owner));
    CHECK_ERRC(feature_not_supported, sycl::aligned_alloc_host<int>(8, 2, host_owner));
    CHECK_ERRC(feature_not_supported, sycl::malloc_shared<int>(2, owner...));
    CHECK_ERRC(feature_not_supported, sycl::aligned_alloc_shared(8, 8, owner...));
    for (const alloc kind : {alloc::host, alloc::shared}) {
      CHECK_ERRC(feature_not_supported, sycl::malloc(8, owner..., kind));
      CHECK_ERRC(feature_not_supported, sycl::aligned_alloc(8, 0, owner..., kind));
    }
    CHECK_NOTHROW(sycl::free(sycl::malloc_device(8, owner...), host_owner));
  };
  const sycl::context context = queue.get_context();
  const sycl::device device = queue.get_device();
  check(queue, queue);
  check(context, device, context);
  CHECK_ERRC(feature_not_supported, sycl::usm_allocator<int, alloc::host>(queue));
  CHECK_ERRC(feature_not_supported, sycl::usm_allocator<int, alloc::shared>(context, device));
}

TEST_CASE_METHOD(faulty_driver, "an allocation that the driver has no room for is null",
                 "[clause:usm-exhausted][clause:usm-free]") {
  constexpr std::size_t bytes = std::size_t{64} << 20;
  mock::injected().memory_limit = mock::allocated_bytes() + bytes + bytes / 2;
  void* const first = sycl::malloc_device(bytes, queue);
  CHECK(first != nullptr);
  CHECK(sycl::malloc_device(bytes, queue) == nullptr);
  CHECK(sycl::aligned_alloc_device(4096, bytes, queue) == nullptr);
  sycl::free(first, queue);
  void* const second = sycl::malloc_device(bytes + 1, queue);
  CHECK(second != nullptr);
  sycl::free(second, queue);
}

TEST_CASE_METHOD(faulty_driver, "freed memory can be allocated again without end",
                 "[clause:usm-free]") {
  const auto can_have = [&](std::size_t bytes) {
    void* const block = sycl::malloc_device(bytes, queue);
    sycl::free(block, queue);
    return block != nullptr;
  };
  constexpr std::size_t small = 64 << 10, large = 64 << 20;
  const auto total = queue.get_device().get_info<sycl::info::device::global_mem_size>();
  std::size_t failures = 0;
  for (std::size_t sum = 0; sum <= total; sum += large) failures += can_have(large) ? 0 : 1;
  // No two are of one size, so that none can stand in for another.
  mock::injected().memory_limit = mock::allocated_bytes() + 32 * small;
  for (std::size_t extra = 0; extra < 64; ++extra) failures += can_have(small + extra) ? 0 : 1;
  CHECK(failures == 0);
}

TEST_CASE_METHOD(faulty_driver, "a kernel runs again after unrelated memory is freed",
                 "[clause:usm-free]") {
  void* const unrelated = sycl::malloc_device(1 << 20, queue);
  increment(queue, values);
  queue.wait();
  const std::size_t before = mock::allocated_bytes();
  sycl::free(unrelated, queue);
  REQUIRE(support::eventually([&] { return mock::allocated_bytes() < before; }));
  increment(queue, values);
  queue.wait_and_throw();
  CHECK(errors.empty());
  CHECK(support::contents(values) == std::vector{3, 4, 5});
}

TEST_CASE_METHOD(faulty_driver, "each kind of unified memory is had where the driver has no other",
                 "[clause:usm-device-memory][clause:usm-host-memory][clause:usm-shared-memory]") {
  if (!has_unified_memory()) return;
  using sycl::usm::alloc;
  for (const alloc kind : {alloc::device, alloc::host, alloc::shared}) {
    refuse_allocations(CL_INVALID_OPERATION, kind);
    void* const block = sycl::malloc(64, queue, kind);
    CHECK(block != nullptr);
    sycl::free(block, queue);
  }
}

TEST_CASE_METHOD(faulty_driver, "unified memory is null while the driver has no room for it",
                 "[clause:usm-exhausted][clause:usm-free]") {
  if (!has_unified_memory()) return;
  using sycl::usm::alloc;
  constexpr std::size_t bytes = 1 << 20;
  mock::injected().memory_limit = mock::allocated_bytes() + bytes;
  for (const alloc kind : {alloc::device, alloc::host, alloc::shared}) {
    for (const cl_int status : {CL_INVALID_BUFFER_SIZE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY,
                                CL_MEM_OBJECT_ALLOCATION_FAILURE}) {
      refuse_allocations(status);
      CHECK(sycl::malloc(bytes, queue, kind) == nullptr);
    }
    refuse_allocations(CL_SUCCESS);
    void* const block = sycl::malloc(bytes, queue, kind);
    CHECK(block != nullptr);
    sycl::free(block, queue);
  }
}

TEST_CASE_METHOD(faulty_driver, "a kernel follows a stored pointer to unified memory",
                 "[clause:usm-indirect-pointer]") {
  if (!has_unified_memory()) return;
  CHECK(follow_stored_pointer(queue) == 42);
  queue.wait_and_throw();
  CHECK(errors.empty());
}

TEST_CASE_METHOD(faulty_driver, "a kernel that lists the last of the aspects needs that too",
                 "[clause:attribute-device-has][clause:kernel-compatible]") {
  CHECK_ERRC(kernel_not_supported,
             queue.single_task<needing_system_memory>(
                 []() [[sycl::device_has(sycl::aspect::usm_system_allocations)]] {}));
  CHECK_FALSE(sycl::is_compatible<needing_system_memory>(queue.get_device()));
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

TEST_CASE_METHOD(faulty_driver, "a kernel with half is refused where its extension is missing",
                 "[clause:opencl-half-types][clause:opencl-extension-use]") {
  support::device_array<sycl::half> value{queue, 1};
  CHECK_ERRC(kernel_not_supported, queue.single_task([at = value.data()] { *at *= *at; }));
}

TEST_CASE_METHOD(faulty_driver, "a 3D image cannot be had for writing without its extension",
                 "[clause:opencl-3d-image-writes]") {
  sycl::unsampled_image<3> image{sycl::image_format::r32b32g32a32_sint, sycl::range{2, 2, 2}};
  CHECK_ERRC(feature_not_supported, queue.submit([&](sycl::handler& cgh) {
    const sycl::unsampled_image_accessor<sycl::int4, 3, sycl::access_mode::write> out{image, cgh};
  }));
}

TEST_CASE_METHOD(faulty_driver, "the driver's work is done by the step that reaches executable",
                 "[clause:bundle-states][clause:bundle-image-unit][clause:bundle-compile-link]") {
  const sycl::context context = queue.get_context();
  mock::injected().fail_builds = true;
  const auto object =
      sycl::compile(sycl::get_kernel_bundle<incrementing, bundle_state::input>(context));
  CHECK_ERRC(build, sycl::link(object));
  CHECK_ERRC(build, sycl::get_kernel_bundle<incrementing, bundle_state::executable>(context));
  mock::injected().fail_builds = false;
  CHECK(sycl::link(object).has_kernel<incrementing>());
  mock::injected().fail_builds = true;
  increment(queue, values);
  CHECK(support::contents(values) == std::vector{2, 3, 4});
}

TEST_CASE("an early state is offered only if every device has its aspect",
          "[clause:bundle-state-aspects][clause:bundle-states-offered][clause:bundle-has]") {
  const auto all = mock::imagine({mock::device().number(CL_DEVICE_COMPILER_AVAILABLE, 1),
                                  mock::device().number(CL_DEVICE_LINKER_AVAILABLE, 1)});
  if (all.empty()) return;
  const sycl::context context{all};
  const vector ids{sycl::get_kernel_id<incrementing>()};
  const auto check = [&]<bundle_state State>(const sycl::device& able, const sycl::device& unable) {
    CHECK(sycl::has_kernel_bundle<State>(context, vector{able}));
    CHECK(sycl::get_kernel_bundle<State>(context, vector{able}, ids).has_kernel(ids[0]));
    for (const auto& targets : {vector{unable}, vector{able, unable}}) {
      CHECK_FALSE(sycl::has_kernel_bundle<State>(context, targets));
      CHECK_FALSE(sycl::has_kernel_bundle<State>(context, targets, ids));
      CHECK_ERRC(invalid, sycl::get_kernel_bundle<State>(context, targets));
      CHECK_ERRC(invalid, sycl::get_kernel_bundle<State>(context, targets, ids));
      CHECK_ERRC(invalid, sycl::get_kernel_bundle<State>(context, targets,
                                                         [](const auto&) { return true; }));
    }
  };
  check.operator()<bundle_state::input>(all[0], all[1]);
  check.operator()<bundle_state::object>(all[1], all[0]);
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, all, ids));
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, ids));
  CHECK(sycl::has_kernel_bundle<incrementing, bundle_state::executable>(context));
  CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::input>(context, ids));
  CHECK_FALSE(sycl::has_kernel_bundle<incrementing, bundle_state::input>(context));
}

TEST_CASE("a bundle holds a kernel if one of its devices can run it",
          "[clause:bundle-contents][clause:bundle-compile-link][clause:bundle-has]") {
  const auto both = able_and_unable();
  if (both.empty()) return;
  const sycl::context context{both};
  const vector unable{both[1]};
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, both));
  CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::executable>(context, unable));
  CHECK(sycl::get_kernel_bundle<bundle_state::executable>(context, unable).empty());
  const auto input = sycl::get_kernel_bundle<incrementing, bundle_state::input>(context);
  CHECK(sycl::compile(input, unable).empty());
  CHECK(sycl::build(input, unable).empty());
  CHECK(sycl::build(input, both).has_kernel<incrementing>(both[0]));
}

TEST_CASE("a kernel is incompatible with a device of its context for which it has no code",
          "[clause:kernel-compatible][clause:kernel-info-incompatible]"
          "[clause:bundle-get-incompatible]") {
  const auto both = able_and_unable();
  if (both.empty()) return;
  using sycl::info::kernel_device_specific::work_group_size;
  const sycl::context context{both};
  CHECK(sycl::is_compatible<incrementing>(both[0]));
  CHECK_FALSE(sycl::is_compatible<incrementing>(both[1]));
  CHECK_ERRC(invalid,
             sycl::get_kernel_bundle<incrementing, bundle_state::executable>(context, {both[1]}));
  // It is asked for no kernel here.
  CHECK_NOTHROW(sycl::get_kernel_bundle<bundle_state::executable>(context, vector{both[1]}));
  const auto kernel = sycl::get_kernel_bundle<incrementing, bundle_state::executable>(context)
                          .get_kernel<incrementing>();
  CHECK(kernel.get_info<work_group_size>(both[0]) >= 1);
  CHECK_ERRC(invalid, kernel.get_info<work_group_size>(both[1]));
}

TEST_CASE("a SYCL kernel has native objects only for the devices that can run it",
          "[clause:opencl-native-sycl-kernel]") {
  const auto both = able_and_unable();
  if (both.empty()) return;
  constexpr auto opencl = sycl::backend::opencl;
  const auto bundle = sycl::get_kernel_bundle<incrementing, bundle_state::executable>(
      sycl::context{both}, {both[1], both[0]});
  const auto programs = sycl::get_native<opencl>(bundle);
  REQUIRE(programs.size() == 1);
  CHECK(clReleaseProgram(programs[0]) == CL_SUCCESS);
  CHECK(clReleaseKernel(sycl::get_native<opencl>(bundle.get_kernel<incrementing>())) == CL_SUCCESS);
}
