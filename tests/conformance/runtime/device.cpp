#include "support/aspects.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <bit>

using namespace support;
using std::vector;
using sycl::aspect;
using sycl::memory_order;
using sycl::memory_scope;
namespace info = sycl::info;
namespace ask = sycl::info::device;

namespace {

template <typename Descriptor>
auto get() {
  return sycl::device().get_info<Descriptor>();
}

bool has(aspect wanted) { return sycl::device().has(wanted); }

template <typename Result, typename... Descriptors>
void check_answers() {
  STATIC_CHECK((std::is_same_v<decltype(get<Descriptors>()), Result> && ...));
  CHECK_NOTHROW((get<Descriptors>(), ...));
}

void check_orders(const vector<memory_order>& atomics, const vector<memory_order>& fences) {
  const vector middle{memory_order::acquire, memory_order::release, memory_order::acq_rel};
  CHECK(contains(atomics, memory_order::relaxed));
  if (atomics != vector{memory_order::relaxed}) CHECK(contains_all(atomics, middle));
  CHECK(contains(fences, memory_order::relaxed));
  CHECK(contains_all(fences, middle));
}

void check_scopes(const vector<memory_scope>& atomics, const vector<memory_scope>& fences) {
  for (const vector<memory_scope>& list : {atomics, fences}) {
    CHECK(contains_all(list, {memory_scope::sub_group, memory_scope::work_group}));
    if (contains(list, memory_scope::system)) CHECK(contains(list, memory_scope::device));
  }
  CHECK_FALSE(contains(atomics, memory_scope::work_item));
  CHECK(contains(fences, memory_scope::work_item));
}

template <std::size_t... Index>
void check_traits(std::index_sequence<Index...>) {
  const auto check = [](aspect tested, bool any, bool all) {
    CAPTURE(tested);
    CHECK((has(tested) ? any : !all));
  };
  (check(core_aspects[Index], sycl::any_device_has_v<core_aspects[Index]>,
         sycl::all_devices_have_v<core_aspects[Index]>),
   ...);
}

} // namespace

TEST_CASE("has agrees with the list of aspects", "[clause:aspect-list]") {
  for (const aspect tested : core_aspects)
    CHECK(has(tested) == contains(get<ask::aspects>(), tested));
}

TEST_CASE("a device has one type", "[clause:aspect-device-type]") {
  const info::device_type type = get<ask::device_type>();
  CHECK(has(aspect::cpu) + has(aspect::gpu) + has(aspect::accelerator) + has(aspect::custom) == 1);
  CHECK(has(aspect::cpu) == (type == info::device_type::cpu));
  CHECK(has(aspect::gpu) == (type == info::device_type::gpu));
  CHECK(has(aspect::accelerator) == (type == info::device_type::accelerator));
  CHECK(has(aspect::custom) == (type == info::device_type::custom));
  CHECK(sycl::device().is_cpu() == has(aspect::cpu));
  CHECK(sycl::device().is_gpu() == has(aspect::gpu));
  CHECK(sycl::device().is_accelerator() == has(aspect::accelerator));
}

TEST_CASE("a stronger aspect brings the weaker one", "[clause:aspect-implications]") {
  CHECK(has(aspect::online_linker) <= has(aspect::online_compiler));
  CHECK(has(aspect::usm_atomic_host_allocations) <= has(aspect::usm_host_allocations));
  CHECK(has(aspect::usm_atomic_shared_allocations) <= has(aspect::usm_shared_allocations));
}

TEST_CASE("the device does not contradict the aspect traits", "[clause:aspect-traits]") {
  check_traits(std::make_index_sequence<core_aspects.size()>());
}

TEST_CASE("the descriptive queries answer with their types", "[clause:device-info-types]") {
  check_answers<std::string, ask::name, ask::vendor, ask::version, ask::driver_version,
                ask::backend_version>();
  check_answers<std::uint32_t, ask::vendor_id, ask::max_clock_frequency,
                ask::global_mem_cache_line_size>();
  check_answers<std::uint32_t, ask::preferred_vector_width_char, ask::preferred_vector_width_short,
                ask::preferred_vector_width_int, ask::preferred_vector_width_long,
                ask::preferred_vector_width_long_long, ask::preferred_vector_width_float>();
  check_answers<std::uint32_t, ask::native_vector_width_char, ask::native_vector_width_short,
                ask::native_vector_width_int, ask::native_vector_width_long,
                ask::native_vector_width_long_long, ask::native_vector_width_float>();
  check_answers<std::uint64_t, ask::global_mem_size, ask::global_mem_cache_size,
                ask::max_mem_alloc_size>();
  check_answers<std::size_t, ask::profiling_timer_resolution, ask::printf_buffer_size>();
  check_answers<bool, ask::is_available, ask::error_correction_support, ask::host_unified_memory>();
  check_answers<info::global_mem_cache_type, ask::global_mem_cache_type>();
}

TEST_CASE("the work-group limits allow a kernel", "[clause:device-work-group-limits]") {
  CHECK(get<ask::max_work_item_dimensions>() >= 3);
  CHECK(get<ask::max_compute_units>() >= 1);
  CHECK(get<ask::max_work_group_size>() >= 1);
  CHECK(get<ask::max_num_sub_groups>() >= 1);
  CHECK(get<ask::max_work_item_sizes<1>>().size() >= 1);
  CHECK(get<ask::max_work_item_sizes<2>>().size() >= 1);
  CHECK(get<ask::max_work_item_sizes<3>>().size() >= 1);
  CHECK_FALSE(get<ask::sub_group_sizes>().empty());
  CHECK_FALSE(contains(get<ask::sub_group_sizes>(), std::size_t{0}));
}

TEST_CASE("the memory limits reach their minimums",
          "[clause:device-memory-limits][clause:device-base-alignment]") {
  CHECK(contains({32U, 64U}, get<ask::address_bits>()));
  CHECK(get<ask::max_parameter_size>() >= 1024);
  CHECK(get<ask::local_mem_size>() >= 32 * 1024);
  CHECK(get<ask::local_mem_type>() != info::local_mem_type::none);
  CHECK(get<ask::max_constant_buffer_size>() >= 64 * 1024);
  CHECK(get<ask::max_constant_args>() >= 8);
  CHECK(get<ask::mem_base_addr_align>() >= 16 * 64);
}

TEST_CASE("the image limits reach their minimums", "[clause:device-image-limits]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  CHECK(get<ask::max_read_image_args>() >= 128);
  CHECK(get<ask::max_write_image_args>() >= 8);
  CHECK(get<ask::max_samplers>() >= 16);
  CHECK(get<ask::image2d_max_width>() >= 8192);
  CHECK(get<ask::image2d_max_height>() >= 8192);
  CHECK(get<ask::image3d_max_width>() >= 2048);
  CHECK(get<ask::image3d_max_height>() >= 2048);
  CHECK(get<ask::image3d_max_depth>() >= 2048);
  CHECK(get<ask::image_max_buffer_size>() >= 65536);
}

TEST_CASE("floating-point capabilities follow the aspects",
          "[clause:device-fp-config][clause:device-absent-fp-types]") {
  using info::fp_config;
  CHECK(contains_all(get<ask::single_fp_config>(),
                     {fp_config::round_to_nearest, fp_config::inf_nan}));
  if (has(aspect::fp64)) {
    CHECK(contains_all(get<ask::double_fp_config>(),
                       {fp_config::round_to_nearest, fp_config::inf_nan, fp_config::round_to_zero,
                        fp_config::round_to_inf, fp_config::denorm, fp_config::fma}));
  } else {
    CHECK(get<ask::double_fp_config>().empty());
    CHECK(get<ask::preferred_vector_width_double>() == 0);
    CHECK(get<ask::native_vector_width_double>() == 0);
  }
  if (!has(aspect::fp16)) {
    CHECK(get<ask::half_fp_config>().empty());
    CHECK(get<ask::preferred_vector_width_half>() == 0);
    CHECK(get<ask::native_vector_width_half>() == 0);
  }
}

TEST_CASE("the device's atomic capabilities are closed under weakening",
          "[clause:device-atomic-orders][clause:device-atomic-scopes]") {
  check_orders(get<ask::atomic_memory_order_capabilities>(),
               get<ask::atomic_fence_order_capabilities>());
  check_scopes(get<ask::atomic_memory_scope_capabilities>(),
               get<ask::atomic_fence_scope_capabilities>());
}

TEST_CASE("a context claims no more than its device", "[clause:context-atomic-capabilities]") {
  const sycl::context context{sycl::device()};
  const auto orders = context.get_info<info::context::atomic_memory_order_capabilities>();
  const auto fence_orders = context.get_info<info::context::atomic_fence_order_capabilities>();
  const auto scopes = context.get_info<info::context::atomic_memory_scope_capabilities>();
  const auto fence_scopes = context.get_info<info::context::atomic_fence_scope_capabilities>();
  check_orders(orders, fence_orders);
  check_scopes(scopes, fence_scopes);
  CHECK(contains_all(get<ask::atomic_memory_order_capabilities>(), orders));
  CHECK(contains_all(get<ask::atomic_fence_order_capabilities>(), fence_orders));
  CHECK(contains_all(get<ask::atomic_memory_scope_capabilities>(), scopes));
  CHECK(contains_all(get<ask::atomic_fence_scope_capabilities>(), fence_scopes));
}

TEST_CASE("both lists of built-in kernels agree", "[clause:device-built-in-kernels]") {
  vector<std::string> names;
  for (const sycl::kernel_id& id : get<ask::built_in_kernel_ids>())
    names.emplace_back(id.get_name());
  if (names.empty() && get<ask::built_in_kernels>().empty()) SKIP("the device has none");
  CHECK(same_elements(names, get<ask::built_in_kernels>()));
}

TEST_CASE("the deprecated queries repeat the aspects",
          "[clause:device-deprecated-aspect-queries]") {
  CHECK(get<ask::image_support>() == has(aspect::image));
  CHECK(get<ask::is_compiler_available>() == has(aspect::online_compiler));
  CHECK(get<ask::is_linker_available>() == has(aspect::online_linker));
  CHECK(get<ask::queue_profiling>() == has(aspect::queue_profiling));
}

TEST_CASE("the device has the host's byte order", "[clause:device-byte-order]") {
  CHECK(get<ask::is_endian_little>() == (std::endian::native == std::endian::little));
}

TEST_CASE("a device has the extensions that it lists", "[clause:device-extensions]") {
  for (const std::string& name : get<ask::extensions>()) {
    CHECK(name.find(' ') == std::string::npos);
    CHECK(sycl::device().has_extension(name));
  }
  CHECK_FALSE(sycl::device().has_extension("cl_khr"));
  CHECK_FALSE(sycl::device().has_extension(""));
}

TEST_CASE("three queries are for OpenCL only", "[clause:device-opencl-only-queries]") {
#ifdef SYCL_BACKEND_OPENCL
  if (sycl::device().get_backend() == sycl::backend::opencl) {
    CHECK(contains<std::string>({"FULL_PROFILE", "EMBEDDED_PROFILE"}, get<ask::profile>()));
    CHECK(contains(get<ask::execution_capabilities>(), info::execution_capability::exec_kernel));
    CHECK_NOTHROW(get<ask::preferred_interop_user_sync>());
    return;
  }
#endif
  CHECK_ERRC(invalid, get<ask::profile>());
  CHECK_ERRC(invalid, get<ask::execution_capabilities>());
  CHECK_ERRC(invalid, get<ask::preferred_interop_user_sync>());
}

TEST_CASE("a root device was not partitioned", "[clause:device-root-has-no-parent]") {
  CHECK_ERRC(invalid, get<ask::parent_device>());
  CHECK(get<ask::partition_type_property>() == info::partition_property::no_partition);
  CHECK(get<ask::partition_type_affinity_domain>() ==
        info::partition_affinity_domain::not_applicable);
}

TEST_CASE("a device is partitioned only in the ways that it offers",
          "[clause:device-partition-limits][clause:device-partition-unsupported]") {
  using enum info::partition_property;
  const sycl::device device;
  const vector<info::partition_property> offered = get<ask::partition_properties>();
  CHECK(get<ask::partition_max_sub_devices>() <= get<ask::max_compute_units>());
  if (get<ask::partition_max_sub_devices>() < 2) {
    CHECK(offered.empty());
    CHECK(get<ask::partition_affinity_domains>().empty());
  }
  if (!contains(offered, partition_equally))
    CHECK_ERRC(feature_not_supported, device.create_sub_devices<partition_equally>(1));
  if (!contains(offered, partition_by_counts))
    CHECK_ERRC(feature_not_supported,
               device.create_sub_devices<partition_by_counts>(vector<std::size_t>{1}));
  if (!contains(offered, partition_by_affinity_domain))
    CHECK_ERRC(feature_not_supported, device.create_sub_devices<partition_by_affinity_domain>(
                                          info::partition_affinity_domain::numa));
}
