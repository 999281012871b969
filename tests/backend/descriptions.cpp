// What SYCL says of devices and platforms that the mock loader imagines. faults.cpp, in the same
// program, chooses that loader and has the kernels by which selectors go.

#include "backend/imaginary_devices.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

namespace {

namespace ask = sycl::info::device;
using std::vector;

/// What each device answers to one question.
template <class Descriptor>
auto answers(const vector<sycl::device>& devices) {
  vector<typename Descriptor::return_type> all;
  all.reserve(devices.size());
  for (const sycl::device& device : devices) all.push_back(device.get_info<Descriptor>());
  return all;
}

template <class Descriptor>
bool lists(const auto& subject, const typename Descriptor::return_type& expected) {
  return support::same_elements(subject.template get_info<Descriptor>(), expected);
}

} // namespace

TEST_CASE("a device and its platform are described as the driver describes them",
          "[clause:device-info-types][clause:platform-info-strings]") {
  const auto all = mock::imagine({mock::device()
                                      .echoing()
                                      .text(CL_DEVICE_VENDOR, "Ghosts")
                                      .text(CL_DRIVER_VERSION, "7.1")
                                      .text(CL_DEVICE_VERSION, "OpenCL 3.0 of ghosts")});
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::name>() == "Phantom");
  CHECK(all[0].get_info<ask::vendor>() == "Ghosts");
  CHECK(all[0].get_info<ask::driver_version>() == "7.1");
  CHECK(all[0].get_info<ask::version>() == "OpenCL 3.0 of ghosts");
  CHECK(all[0].get_info<ask::backend_version>() == "3.0");
  CHECK(all[0].get_info<ask::max_clock_frequency>() == CL_DEVICE_MAX_CLOCK_FREQUENCY);
  CHECK(all[0].get_info<ask::profiling_timer_resolution>() == CL_DEVICE_PROFILING_TIMER_RESOLUTION);
  CHECK(all[0].get_info<ask::is_available>());
  const sycl::platform platform = all[0].get_platform();
  CHECK(platform.get_info<sycl::info::platform::name>() == "Imagined");
  CHECK(platform.get_info<sycl::info::platform::vendor>() == "Nobody");
  CHECK(platform.get_info<sycl::info::platform::version>() == "OpenCL 3.0 mock");
}

TEST_CASE("a vendor's id is the driver's", "[clause:device-vendor-id]") {
  const auto all = mock::imagine({mock::device().echoing()});
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::vendor_id>() == CL_DEVICE_VENDOR_ID);
}

TEST_CASE("only available devices are listed", "[clause:device-available]") {
  const auto all = mock::imagine({mock::device().number(CL_DEVICE_AVAILABLE, 0), mock::device()});
  if (all.empty()) return;
  CHECK(answers<ask::is_available>(all) == vector{true});
}

TEST_CASE("only devices with the byte order of the host are listed",
          "[clause:device-byte-order][clause:model-byte-order]") {
  const auto all =
      mock::imagine({mock::device().number(CL_DEVICE_ENDIAN_LITTLE, 0),
                     mock::device().number(CL_DEVICE_ADDRESS_BITS, 32), mock::device()});
  if (all.empty()) return;
  CHECK(answers<ask::is_endian_little>(all) == vector{true});
}

TEST_CASE("the queries for OpenCL alone give the driver's answers",
          "[clause:device-opencl-only-queries][clause:device-printf-buffer]") {
  const auto all = mock::imagine(
      {mock::device()
           .echoing()
           .text(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE")
           .bits(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL),
       mock::device().bits(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL)});
  if (all.empty()) return;
  using enum sycl::info::execution_capability;
  CHECK(all[0].get_info<ask::profile>() == "EMBEDDED_PROFILE");
  CHECK(lists<ask::execution_capabilities>(all[0], {exec_kernel, exec_native_kernel}));
  CHECK(lists<ask::execution_capabilities>(all[1], {exec_kernel}));
  CHECK(answers<ask::preferred_interop_user_sync>(all) == vector{true, false});
  CHECK(all[0].get_info<ask::printf_buffer_size>() == CL_DEVICE_PRINTF_BUFFER_SIZE);
}

TEST_CASE("the limits of a work-group follow the driver's", "[clause:device-work-group-limits]") {
  const auto base = [] {
    return mock::device()
        .sizes(CL_DEVICE_MAX_WORK_GROUP_SIZE, {256})
        .sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES, {256, 128, 64, 32})
        .sizes(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, {4})
        .number(CL_DEVICE_MAX_NUM_SUB_GROUPS, 20)
        .number(CL_DEVICE_MAX_COMPUTE_UNITS, 12);
  };
  constexpr cl_device_info widths = CL_DEVICE_SUB_GROUP_SIZES_INTEL;
  const auto all = mock::imagine(
      {base(), base().sizes(widths, {8, 16}), base().sizes(widths, {2, 3, 64, 128}),
       base().sizes(widths, {3}), base().taking_ptx(),
       mock::device(CL_DEVICE_TYPE_CUSTOM).sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES, {8})});
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::max_compute_units>() == 12);
  CHECK(all[0].get_info<ask::max_work_group_size>() == 256);
  CHECK(all[0].get_info<ask::max_work_item_sizes<1>>() == sycl::range(256));
  CHECK(all[0].get_info<ask::max_work_item_sizes<2>>() == sycl::range(128, 256));
  CHECK(all[0].get_info<ask::max_work_item_sizes<3>>() == sycl::range(64, 128, 256));
  CHECK(all[5].get_info<ask::max_work_item_sizes<3>>() == sycl::range(1, 1, 8));
  CHECK(answers<ask::max_work_item_dimensions>(all) == vector{3U, 3U, 3U, 3U, 3U, 1U});
  CHECK(answers<ask::sub_group_sizes>(all) ==
        vector<vector<std::size_t>>{{4}, {8, 16}, {2, 64}, {4}, {32}, {1}});
  CHECK(answers<ask::max_num_sub_groups>(all) == vector{20U, 20U, 256U, 20U, 8U, 1U});
}

TEST_CASE("a device that takes PTX sets aside the local memory that its driver keeps") {
  const auto all =
      mock::imagine({mock::device().taking_ptx().bits(CL_DEVICE_LOCAL_MEM_SIZE, 49152)});
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::local_mem_size>() == 49152 - 128);
}

TEST_CASE("a device that takes PTX has the grid of its hardware",
          "[clause:khr-max-work-group-range]") {
  const auto all = mock::imagine({mock::device().taking_ptx()});
  if (all.empty()) return;
  CHECK(all[0].get_info<sycl::khr::info::device::max_work_group_range<3>>() ==
        sycl::range<3>(0xffff, 0xffff, 0x7fff'ffff));
}

TEST_CASE("the vector widths are the driver's for the types that a device has",
          "[clause:device-vector-widths][clause:device-absent-fp-types]") {
  const auto all =
      mock::imagine({mock::device().echoing().text(CL_DEVICE_EXTENSIONS, "cl_khr_fp16 cl_khr_fp64"),
                     mock::device().echoing()});
  if (all.empty()) return;
#define CHECK_WIDTHS(TYPE, NAME, IS_OPTIONAL)                                                      \
  for (const auto& [found, width] : {std::pair{answers<ask::preferred_vector_width_##TYPE>(all),   \
                                               cl_uint{CL_DEVICE_PREFERRED_VECTOR_WIDTH_##NAME}},  \
                                     std::pair{answers<ask::native_vector_width_##TYPE>(all),      \
                                               cl_uint{CL_DEVICE_NATIVE_VECTOR_WIDTH_##NAME}}})    \
  CHECK(found == vector{width, (IS_OPTIONAL) ? 0U : width})
  CHECK_WIDTHS(char, CHAR, false);
  CHECK_WIDTHS(short, SHORT, false);
  CHECK_WIDTHS(int, INT, false);
  CHECK_WIDTHS(long, LONG, false);
  CHECK_WIDTHS(long_long, LONG, false);
  CHECK_WIDTHS(float, FLOAT, false);
  CHECK_WIDTHS(half, HALF, true);
  CHECK_WIDTHS(double, DOUBLE, true);
#undef CHECK_WIDTHS
  CHECK(all[1].get_info<ask::half_fp_config>().empty());
  CHECK(all[1].get_info<ask::double_fp_config>().empty());
}

TEST_CASE("each flag of the driver is one fact about floating point",
          "[clause:device-fp-config][clause:device-fp-config-values]") {
  using config = sycl::info::fp_config;
  // In the order of OpenCL's bits.
  const vector facts{config::denorm,           config::inf_nan,
                     config::round_to_nearest, config::round_to_zero,
                     config::round_to_inf,     config::fma,
                     config::soft_float,       config::correctly_rounded_divide_sqrt};
  vector<mock::device> devices(facts.size());
  for (std::size_t bit = 0; bit < facts.size(); ++bit) {
    devices[bit].text(CL_DEVICE_EXTENSIONS, "cl_khr_fp16 cl_khr_fp64");
    for (const cl_device_info name :
         {CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG})
      devices[bit].bits(name, cl_bitfield{1} << bit);
  }
  const auto all = mock::imagine(devices);
  for (std::size_t bit = 0; bit < all.size(); ++bit) {
    vector expected{facts[bit]};
    CHECK(all[bit].get_info<ask::half_fp_config>() == expected);
    CHECK(all[bit].get_info<ask::single_fp_config>() == expected);
    std::erase(expected, config::correctly_rounded_divide_sqrt);
    CHECK(all[bit].get_info<ask::double_fp_config>() == expected);
  }
}

TEST_CASE("memory is described as the driver describes it",
          "[clause:device-global-memory][clause:device-memory-limits]"
          "[clause:device-base-alignment]") {
  const auto with = [](cl_uint cache, cl_uint local) {
    return mock::device()
        .number(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cache)
        .number(CL_DEVICE_LOCAL_MEM_TYPE, local);
  };
  const auto all = mock::imagine({with(CL_READ_WRITE_CACHE, CL_GLOBAL).echoing(),
                                  with(CL_READ_ONLY_CACHE, CL_LOCAL), with(CL_NONE, CL_NONE)});
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::global_mem_size>() == CL_DEVICE_GLOBAL_MEM_SIZE);
  CHECK(all[0].get_info<ask::max_mem_alloc_size>() == CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  CHECK(all[0].get_info<ask::global_mem_cache_size>() == CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  CHECK(all[0].get_info<ask::global_mem_cache_line_size>() == CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  CHECK(all[0].get_info<ask::address_bits>() == 64);
  CHECK(all[0].get_info<ask::max_parameter_size>() == CL_DEVICE_MAX_PARAMETER_SIZE);
  CHECK(all[0].get_info<ask::local_mem_size>() == CL_DEVICE_LOCAL_MEM_SIZE);
  CHECK(all[0].get_info<ask::max_constant_buffer_size>() == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  CHECK(all[0].get_info<ask::max_constant_args>() == CL_DEVICE_MAX_CONSTANT_ARGS);
  CHECK(all[0].get_info<ask::mem_base_addr_align>() == CL_DEVICE_MEM_BASE_ADDR_ALIGN);
  CHECK(answers<ask::error_correction_support>(all) == vector{true, false, false});
  CHECK(answers<ask::host_unified_memory>(all) == vector{true, false, false});
  using cache = sycl::info::global_mem_cache_type;
  CHECK(answers<ask::global_mem_cache_type>(all) ==
        vector{cache::read_write, cache::read_only, cache::none});
  using local = sycl::info::local_mem_type;
  CHECK(answers<ask::local_mem_type>(all) == vector{local::global, local::local, local::none});
}

TEST_CASE(
    "a device has the orders and scopes that its driver has",
    "[clause:device-atomic-orders][clause:device-atomic-scopes][clause:device-fence-scopes]") {
  const auto all = mock::imagine(
      {mock::device().bits(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                           CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_DEVICE),
       mock::device().text(CL_DEVICE_VERSION, "OpenCL 2.1 of old"), mock::device().taking_ptx()});
  if (all.empty()) return;
  using enum sycl::memory_order;
  using enum sycl::memory_scope;
  CHECK(lists<ask::atomic_memory_order_capabilities>(all[0], {relaxed}));
  CHECK(lists<ask::atomic_memory_scope_capabilities>(all[0], {sub_group, work_group}));
  CHECK(lists<ask::atomic_fence_order_capabilities>(all[0], {relaxed, acquire, release, acq_rel}));
  CHECK(lists<ask::atomic_fence_scope_capabilities>(all[0],
                                                    {work_item, sub_group, work_group, device}));
  for (const sycl::device& complete : {all[1], all[2]}) {
    CHECK(lists<ask::atomic_memory_order_capabilities>(
        complete, {relaxed, acquire, release, acq_rel, seq_cst}));
    CHECK(lists<ask::atomic_memory_scope_capabilities>(complete,
                                                       {sub_group, work_group, device, system}));
  }
}

TEST_CASE("a context has the orders and scopes that all its devices have",
          "[clause:context-atomic-capabilities][clause:context-atomic-orders]"
          "[clause:context-atomic-scopes]") {
  const auto complete = mock::device().text(CL_DEVICE_VERSION, "OpenCL 2.1 of old");
  const auto all = mock::imagine(
      {complete, complete,
       mock::device().bits(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_ACQ_REL)});
  if (all.empty()) return;
  namespace common = sycl::info::context;
  using enum sycl::memory_order;
  using enum sycl::memory_scope;
  const sycl::context mixed(all), alike(vector{all[0], all[1]});
  CHECK(lists<common::atomic_memory_order_capabilities>(mixed, {relaxed}));
  CHECK(
      lists<common::atomic_fence_order_capabilities>(mixed, {relaxed, acquire, release, acq_rel}));
  CHECK(lists<common::atomic_memory_scope_capabilities>(mixed, {sub_group, work_group}));
  CHECK(lists<common::atomic_fence_scope_capabilities>(mixed, {work_item, sub_group, work_group}));
  CHECK(alike.get_info<common::atomic_memory_order_capabilities>().size() == 5);
}

TEST_CASE("devices of each type are told apart",
          "[clause:aspect-device-type][clause:selector-by-type][clause:platform-devices-by-type]") {
  const auto all = mock::imagine(
      {mock::device(CL_DEVICE_TYPE_CUSTOM), mock::device(CL_DEVICE_TYPE_CPU),
       mock::device(CL_DEVICE_TYPE_ACCELERATOR).text(CL_DEVICE_IL_VERSION, ""), mock::device()});
  if (all.empty()) return;
  using type = sycl::info::device_type;
  using enum sycl::aspect;
  const vector types{type::custom, type::cpu, type::accelerator, type::gpu};
  const vector aspects{custom, cpu, accelerator, gpu};
  CHECK(answers<ask::device_type>(all) == types);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const sycl::aspect aspect : aspects) CHECK(all[i].has(aspect) == (aspect == aspects[i]));
    CHECK(vector{all[i].is_cpu(), all[i].is_accelerator(), all[i].is_gpu()} ==
          vector{i == 1, i == 2, i == 3});
    CHECK(all[0].get_platform().get_devices(types[i]) == vector{all[i]});
  }
  CHECK(all[0].get_platform().get_devices(type::automatic).size() == 1);
  CHECK(sycl::device(sycl::cpu_selector_v) == all[1]);
  CHECK(sycl::device(sycl::accelerator_selector_v) == all[2]);
  CHECK(sycl::device(sycl::gpu_selector_v) == all[3]);
}

TEST_CASE("each feature of the driver is one aspect",
          "[clause:aspect-kernel-features][clause:aspect-runtime-features][clause:aspect-usm]") {
  const auto extended = [](const char* names) {
    return mock::device().text(CL_DEVICE_EXTENSIONS, names);
  };
  const auto sharing = [](cl_bitfield kinds) {
    return mock::device().bits(CL_DEVICE_SVM_CAPABILITIES, kinds);
  };
  using enum sycl::aspect;
  const vector<std::pair<mock::device, vector<sycl::aspect>>> cases{
      {extended("cl_khr_fp16 cl_khr_int64_base_atomics"), {fp16}},
      {extended("cl_khr_fp64 cl_khr_int64_extended_atomics"), {fp64}},
      {extended("cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"), {atomic64}},
      {mock::device().number(CL_DEVICE_COMPILER_AVAILABLE, 1), {online_compiler}},
      {mock::device().number(CL_DEVICE_COMPILER_AVAILABLE, 1).number(CL_DEVICE_LINKER_AVAILABLE, 1),
       {online_compiler, online_linker}},
      {mock::device().bits(CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE),
       {queue_profiling}},
      {sharing(CL_DEVICE_SVM_FINE_GRAIN_BUFFER), {usm_host_allocations, usm_shared_allocations}},
      {sharing(CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS),
       {usm_host_allocations, usm_shared_allocations, usm_atomic_host_allocations,
        usm_atomic_shared_allocations}},
      {sharing(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), {usm_system_allocations}}};
  vector<mock::device> devices;
  devices.reserve(cases.size());
  for (const auto& next : cases) devices.push_back(next.first);
  const auto all = mock::imagine(devices);
  for (std::size_t i = 0; i < all.size(); ++i) {
    CAPTURE(i);
    vector<sycl::aspect> expected = cases[i].second;
    expected.insert(expected.end(), {gpu, usm_device_allocations});
    CHECK(lists<ask::aspects>(all[i], expected));
  }
}

TEST_CASE("a driver with unified memory describes each kind by itself", "[clause:aspect-usm]") {
  constexpr cl_bitfield plain = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL,
                        atomic = plain | CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
  const auto with = [](cl_bitfield on_host, cl_bitfield shared) {
    return mock::device()
        .text(CL_DEVICE_EXTENSIONS, "cl_intel_unified_shared_memory")
        .bits(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, plain)
        .bits(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, on_host)
        .bits(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, shared);
  };
  const auto all = mock::imagine({with(plain, 0), with(0, atomic)});
  if (all.empty()) return;
  using enum sycl::aspect;
  CHECK(lists<ask::aspects>(all[0], {gpu, usm_device_allocations, usm_host_allocations}));
  CHECK(lists<ask::aspects>(all[1], {gpu, usm_device_allocations, usm_shared_allocations,
                                     usm_atomic_shared_allocations}));
}

TEST_CASE("the default selector prefers a GPU and then an accelerator and then the host",
          "[clause:selector-default-preference][clause:platform-automatic-device]"
          "[clause:cuda-preferred]") {
  const auto all =
      mock::imagine({mock::device(CL_DEVICE_TYPE_CPU), mock::device(CL_DEVICE_TYPE_ACCELERATOR),
                     mock::device(), mock::device().text(CL_DEVICE_IL_VERSION, ""),
                     mock::device().number(CL_DEVICE_MAX_NUM_SUB_GROUPS, 0)},
                    "host:*;opencl:*");
  if (all.empty()) return;
  const auto score = [&](std::size_t index) { return sycl::default_selector_v(all.at(index)); };
  const std::size_t host = 0, cpu = 1, accelerator = 2, gpu = 3, without_code = 4,
                    with_some_code = 5;
  CHECK(score(gpu) <= 500); // Below that of CUDA: see tests/cuda/devices.cpp.
  CHECK(score(gpu) > score(accelerator));
  CHECK(score(accelerator) > score(host));
  CHECK(score(host) > score(cpu));
  CHECK(score(cpu) > score(with_some_code));
  CHECK(score(with_some_code) > score(without_code));
  CHECK(all[gpu].get_platform().get_devices(sycl::info::device_type::automatic) ==
        vector{all[gpu]});
}

TEST_CASE("the device that a driver names is the default of its platform",
          "[clause:platform-automatic-device]") {
  const auto all = mock::imagine({mock::device(), mock::device(CL_DEVICE_TYPE_CPU).as_default()});
  if (all.empty()) return;
  CHECK(all[0].get_platform().get_devices(sycl::info::device_type::automatic) == vector{all[1]});
  CHECK(all[0].get_platform().get_devices() == all);
}

TEST_CASE("an accelerator is chosen where only it runs the program",
          "[clause:selector-default][clause:selector-no-aspects][clause:selector-aspects]") {
  const auto all = mock::imagine(
      {mock::device().text(CL_DEVICE_IL_VERSION, ""), mock::device(CL_DEVICE_TYPE_ACCELERATOR)});
  if (all.empty()) return;
  CHECK(sycl::device(sycl::default_selector_v) == all[1]);
  CHECK(sycl::device(sycl::aspect_selector()) == all[1]);
  CHECK(sycl::aspect_selector()(all[0]) < 0);
  CHECK(sycl::device(sycl::aspect_selector(sycl::aspect::gpu)) == all[0]);
  CHECK(sycl::device(sycl::aspect_selector({}, {sycl::aspect::accelerator})) == all[0]);
}

TEST_CASE("a device that runs some of the program is chosen before one that runs none of it",
          "[clause:backend-unusable-device]") {
  const auto all = mock::imagine({mock::device().text(CL_DEVICE_IL_VERSION, ""),
                                  mock::device().number(CL_DEVICE_MAX_NUM_SUB_GROUPS, 0)});
  if (all.empty()) return;
  CHECK(sycl::device(sycl::default_selector_v) == all[1]);
}

TEST_CASE("a platform has only what all its devices have",
          "[clause:platform-has-aspect][clause:platform-extensions]") {
  const auto all =
      mock::imagine({mock::device().text(CL_DEVICE_EXTENSIONS, "cl_khr_fp16 cl_khr_fp64"),
                     mock::device().text(CL_DEVICE_EXTENSIONS, "cl_khr_fp64")});
  if (all.empty()) return;
  const sycl::platform platform = all[0].get_platform();
  CHECK(platform.has(sycl::aspect::fp64));
  CHECK_FALSE(platform.has(sycl::aspect::fp16));
  CHECK(platform.has_extension("cl_khr_fp64"));
  CHECK_FALSE(platform.has_extension("cl_khr_fp16"));
  CHECK(lists<sycl::info::platform::extensions>(platform, {"cl_khr_fp64"}));
}

TEST_CASE("a default-constructed context holds no other device of its platform",
          "[clause:context-default-only-device]") {
  if (mock::imagine({mock::device(CL_DEVICE_TYPE_CPU), mock::device()}).empty()) return;
  CHECK(sycl::context().get_devices() == vector{sycl::device()});
}

TEST_CASE("a context holds no other device of its platform than those asked for",
          "[clause:context-given-devices][clause:platform-default-context]") {
  const auto all =
      mock::imagine({mock::device(CL_DEVICE_TYPE_CPU), mock::device(), mock::device()});
  if (all.empty()) return;
  const sycl::platform platform = all[0].get_platform();
  CHECK(sycl::context(all[2]).get_devices() == vector{all[2]});
  CHECK(support::same_elements(sycl::context(vector{all[2], all[0]}).get_devices(),
                               {all[0], all[2]}));
  CHECK(support::same_elements(sycl::context(platform).get_devices(), all));
  CHECK(support::same_elements(platform.khr_get_default_context().get_devices(), all));
}

TEST_CASE("a queue is refused what its context or its device lacks",
          "[clause:queue-device-in-context][clause:queue-profiling-aspect]") {
  const auto all = mock::imagine({mock::device(), mock::device()});
  if (all.empty()) return;
  CHECK_ERRC(invalid, sycl::queue(sycl::context(all[0]), all[1]));
  CHECK_ERRC(feature_not_supported, sycl::queue(all[0], sycl::property::queue::enable_profiling()));
}

TEST_CASE("each condition on a usable device counts", "[clause:opencl-platforms]") {
  const auto unified = [](const char* name, const char* extension, cl_bitfield access) {
    return mock::device()
        .text(CL_DEVICE_NAME, name)
        .bits(CL_DEVICE_SVM_CAPABILITIES, 0)
        .text(CL_DEVICE_EXTENSIONS, extension)
        .bits(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, access);
  };
  const auto all = mock::imagine(
      {mock::device().number(CL_DEVICE_AVAILABLE, 0), mock::device().text(CL_DEVICE_NAME, "shared"),
       mock::device().number(CL_DEVICE_ADDRESS_BITS, 32),
       mock::device().number(CL_DEVICE_ENDIAN_LITTLE, 0), unified("unlisted", "", 1),
       unified("no access", "cl_intel_unified_shared_memory", 0),
       unified("unified", "cl_intel_unified_shared_memory", 1)});
  if (all.empty()) return;
  CHECK(answers<ask::name>(all) == vector<std::string>{"shared", "unified"});
}

TEST_CASE("each type of OpenCL's is its own type of SYCL's", "[clause:opencl-device-type]") {
  const auto all = mock::imagine(
      {mock::device(CL_DEVICE_TYPE_GPU),
       mock::device(CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_DEFAULT).as_default(),
       mock::device(CL_DEVICE_TYPE_ACCELERATOR), mock::device(CL_DEVICE_TYPE_CUSTOM)});
  if (all.empty()) return;
  using type = sycl::info::device_type;
  CHECK(answers<ask::device_type>(all) ==
        vector{type::gpu, type::cpu, type::accelerator, type::custom});
  CHECK(all[0].get_platform().get_devices(type::automatic) == vector{all[1]});
}

TEST_CASE("an aspect needs each of its extensions", "[clause:opencl-extension-aspects]") {
  const auto with = [](const char* names) {
    return mock::device().text(CL_DEVICE_EXTENSIONS, names);
  };
  const auto all = mock::imagine({with("cl_khr_int64_base_atomics"),
                                  with("cl_khr_int64_extended_atomics cl_khr_fp16"),
                                  with("cl_khr_int64_base_atomics cl_khr_int64_extended_atomics")});
  for (std::size_t i = 0; i < all.size(); ++i) {
    CHECK(all[i].has(sycl::aspect::fp16) == (i == 1));
    CHECK(all[i].has(sycl::aspect::atomic64) == (i == 2));
  }
}

TEST_CASE("doubles come with their extension and images never",
          "[clause:opencl-fp64-aspect][clause:opencl-no-images]") {
  const auto all = mock::imagine({mock::device().number(CL_DEVICE_IMAGE_SUPPORT, 1),
                                  mock::device().text(CL_DEVICE_EXTENSIONS, "cl_khr_fp64")});
  if (all.empty()) return;
  CHECK_FALSE(all[0].has(sycl::aspect::image));
  CHECK_FALSE(all[0].has(sycl::aspect::fp64));
  CHECK(all[1].has(sycl::aspect::fp64));
}
