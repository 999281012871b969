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

void check_scopes(const vector<memory_scope>& list, bool has_work_item) {
  CHECK(contains_all(list, {memory_scope::sub_group, memory_scope::work_group}));
  if (contains(list, memory_scope::system)) CHECK(contains(list, memory_scope::device));
  CHECK(contains(list, memory_scope::work_item) == has_work_item);
}

bool is_opencl() {
#ifdef SYCL_BACKEND_OPENCL
  return sycl::device().get_backend() == sycl::backend::opencl;
#else
  return false;
#endif
}

template <int Dimensions>
concept has_work_item_sizes = requires(const sycl::device& device) {
  device.get_info<ask::max_work_item_sizes<Dimensions>>();
};

} // namespace

TEST_CASE("the descriptive queries answer with their types", "[clause:device-info-types]") {
  check_answers<std::string, ask::name, ask::vendor, ask::version, ask::driver_version,
                ask::backend_version>();
  check_answers<std::uint32_t, ask::vendor_id, ask::max_clock_frequency>();
  check_answers<std::size_t, ask::profiling_timer_resolution>();
  check_answers<bool, ask::is_available>();
}

TEST_CASE("global memory is described", "[clause:device-global-memory]") {
  check_answers<std::uint64_t, ask::global_mem_size, ask::global_mem_cache_size,
                ask::max_mem_alloc_size>();
  check_answers<std::uint32_t, ask::global_mem_cache_line_size>();
  check_answers<bool, ask::error_correction_support, ask::host_unified_memory>();
  using cache = info::global_mem_cache_type;
  CHECK(contains({cache::none, cache::read_only, cache::read_write},
                 get<ask::global_mem_cache_type>()));
}

TEST_CASE("each scalar type has two vector widths", "[clause:device-vector-widths]") {
  check_answers<std::uint32_t, ask::preferred_vector_width_char, ask::preferred_vector_width_short,
                ask::preferred_vector_width_int, ask::preferred_vector_width_long,
                ask::preferred_vector_width_long_long, ask::preferred_vector_width_half,
                ask::preferred_vector_width_float, ask::preferred_vector_width_double>();
  check_answers<std::uint32_t, ask::native_vector_width_char, ask::native_vector_width_short,
                ask::native_vector_width_int, ask::native_vector_width_long,
                ask::native_vector_width_long_long, ask::native_vector_width_half,
                ask::native_vector_width_float, ask::native_vector_width_double>();
}

TEST_CASE("work-item sizes have one to three dimensions",
          "[clause:device-work-item-sizes-dimensions]") {
  STATIC_CHECK(std::is_same_v<ask::max_work_item_sizes<>, ask::max_work_item_sizes<3>>);
  STATIC_CHECK(has_work_item_sizes<1> && has_work_item_sizes<2> && has_work_item_sizes<3>);
  STATIC_CHECK_FALSE(has_work_item_sizes<0>);
  STATIC_CHECK_FALSE(has_work_item_sizes<4>);
}

TEST_CASE("the work-group limits allow a kernel", "[clause:device-work-group-limits]") {
  check_answers<std::uint32_t, ask::max_compute_units, ask::max_work_item_dimensions,
                ask::max_num_sub_groups>();
  check_answers<std::size_t, ask::max_work_group_size>();
  check_answers<sycl::range<2>, ask::max_work_item_sizes<2>>();
  check_answers<vector<std::size_t>, ask::sub_group_sizes>();
  CHECK(get<ask::max_compute_units>() >= 1);
  CHECK(get<ask::max_work_group_size>() >= 1);
  CHECK(get<ask::max_num_sub_groups>() >= 1);
  CHECK_FALSE(get<ask::sub_group_sizes>().empty());
  CHECK_FALSE(contains(get<ask::sub_group_sizes>(), std::size_t{0}));
  if (has(aspect::custom)) return;
  CHECK(get<ask::max_work_item_dimensions>() >= 3);
  CHECK(get<ask::max_work_item_sizes<1>>().size() >= 1);
  CHECK(get<ask::max_work_item_sizes<2>>().size() >= 1);
  CHECK(get<ask::max_work_item_sizes<3>>().size() >= 1);
}

TEST_CASE("the memory limits reach their minimums",
          "[clause:device-memory-limits][clause:device-base-alignment]") {
  check_answers<std::uint32_t, ask::address_bits, ask::max_constant_args,
                ask::mem_base_addr_align>();
  check_answers<std::uint64_t, ask::local_mem_size, ask::max_constant_buffer_size>();
  check_answers<std::size_t, ask::max_parameter_size>();
  check_answers<info::local_mem_type, ask::local_mem_type>();
  CHECK(contains({32U, 64U}, get<ask::address_bits>()));
  if (has(aspect::custom)) SKIP("a custom device has no minimums");
  CHECK(get<ask::max_parameter_size>() >= 1024);
  CHECK(get<ask::local_mem_size>() >= 32 * 1024);
  CHECK(get<ask::local_mem_type>() != info::local_mem_type::none);
  CHECK(get<ask::max_constant_buffer_size>() >= 64 * 1024);
  CHECK(get<ask::max_constant_args>() >= 8);
  CHECK(get<ask::mem_base_addr_align>() >= 64);
}

TEST_CASE("the base alignment suits the largest vector", "[clause:device-base-alignment-vectors]") {
  if (has(aspect::custom)) SKIP("a custom device has no minimums");
  CHECK(get<ask::mem_base_addr_align>() >= 16 * 64);
}

TEST_CASE("the image limits reach their minimums", "[clause:device-image-limits]") {
  check_answers<std::uint32_t, ask::max_read_image_args, ask::max_write_image_args,
                ask::max_samplers>();
  check_answers<std::size_t, ask::image2d_max_width, ask::image2d_max_height,
                ask::image3d_max_width, ask::image3d_max_height, ask::image3d_max_depth,
                ask::image_max_buffer_size>();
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
  check_answers<vector<fp_config>, ask::half_fp_config, ask::single_fp_config,
                ask::double_fp_config>();
  CHECK_FALSE(get<ask::single_fp_config>().empty());
  CHECK_FALSE(contains(get<ask::double_fp_config>(), fp_config::correctly_rounded_divide_sqrt));
  if (has(aspect::custom)) SKIP("a custom device has no minimums");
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

TEST_CASE("the device's orders are closed under weakening", "[clause:device-atomic-orders]") {
  check_orders(get<ask::atomic_memory_order_capabilities>(),
               get<ask::atomic_fence_order_capabilities>());
}

TEST_CASE("the device's atomic scopes start at the sub-group", "[clause:device-atomic-scopes]") {
  check_scopes(get<ask::atomic_memory_scope_capabilities>(), false);
}

TEST_CASE("the device's fence scopes start at the work-item", "[clause:device-fence-scopes]") {
  check_scopes(get<ask::atomic_fence_scope_capabilities>(), true);
}

TEST_CASE("a context's orders are closed under weakening", "[clause:context-atomic-orders]") {
  const sycl::context context;
  check_orders(context.get_info<info::context::atomic_memory_order_capabilities>(),
               context.get_info<info::context::atomic_fence_order_capabilities>());
}

TEST_CASE("a context's atomic scopes start at the sub-group", "[clause:context-atomic-scopes]") {
  check_scopes(sycl::context().get_info<info::context::atomic_memory_scope_capabilities>(), false);
}

TEST_CASE("a context's fence scopes start at the work-item", "[clause:context-fence-scopes]") {
  check_scopes(sycl::context().get_info<info::context::atomic_fence_scope_capabilities>(), true);
}

TEST_CASE("a context claims no more than its devices", "[clause:context-atomic-capabilities]") {
  const sycl::context context{sycl::platform()};
  const auto orders = context.get_info<info::context::atomic_memory_order_capabilities>();
  const auto fence_orders = context.get_info<info::context::atomic_fence_order_capabilities>();
  const auto scopes = context.get_info<info::context::atomic_memory_scope_capabilities>();
  const auto fence_scopes = context.get_info<info::context::atomic_fence_scope_capabilities>();
  for (const sycl::device& member : context.get_devices()) {
    CHECK(contains_all(member.get_info<ask::atomic_memory_order_capabilities>(), orders));
    CHECK(contains_all(member.get_info<ask::atomic_fence_order_capabilities>(), fence_orders));
    CHECK(contains_all(member.get_info<ask::atomic_memory_scope_capabilities>(), scopes));
    CHECK(contains_all(member.get_info<ask::atomic_fence_scope_capabilities>(), fence_scopes));
  }
}

TEST_CASE("both lists of built-in kernels agree", "[clause:device-built-in-kernels]") {
  const vector<sycl::kernel_id> ids = get<ask::built_in_kernel_ids>();
  const vector<std::string> names = get<ask::built_in_kernels>();
  if (ids.empty() && names.empty()) SKIP("the device has none");
  CHECK(names.size() <= ids.size());
  CHECK(sycl::is_compatible(ids, sycl::device()));
}

TEST_CASE("the deprecated queries repeat the aspects",
          "[clause:device-deprecated-aspect-queries]") {
  check_answers<bool, ask::image_support, ask::is_compiler_available, ask::is_linker_available,
                ask::queue_profiling>();
  CHECK(get<ask::image_support>() == has(aspect::image));
  CHECK(get<ask::is_compiler_available>() == has(aspect::online_compiler));
  CHECK(get<ask::is_linker_available>() == has(aspect::online_linker));
  CHECK(get<ask::queue_profiling>() == has(aspect::queue_profiling));
}

TEST_CASE("the device has the host's byte order", "[clause:device-byte-order]") {
  check_answers<bool, ask::is_endian_little>();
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

TEST_CASE("an OpenCL device has the extensions of OpenCL C 1.2",
          "[clause:device-extension-names]") {
  if (!is_opencl() || has(aspect::custom)) SKIP("the device does not support OpenCL C");
  const vector<std::string> names = get<ask::extensions>();
  CHECK(contains_all(names,
                     {"cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics",
                      "cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics",
                      "cl_khr_byte_addressable_store"}));
  if (has(aspect::fp64)) CHECK(contains<std::string>(names, "cl_khr_fp64"));
}

TEST_CASE("the full profile has room for printf", "[clause:device-printf-buffer]") {
  check_answers<std::size_t, ask::printf_buffer_size>();
  if (is_opencl() && get<ask::profile>() == "FULL_PROFILE")
    CHECK(get<ask::printf_buffer_size>() >= 1024 * 1024);
}

TEST_CASE("three queries are for OpenCL only", "[clause:device-opencl-only-queries]") {
  if (is_opencl()) {
    CHECK(contains<std::string>({"FULL_PROFILE", "EMBEDDED_PROFILE"}, get<ask::profile>()));
    CHECK((has(aspect::custom) ||
           contains(get<ask::execution_capabilities>(), info::execution_capability::exec_kernel)));
    check_answers<bool, ask::preferred_interop_user_sync>();
    return;
  }
  CHECK_ERRC(invalid, get<ask::profile>());
  CHECK_ERRC(invalid, get<ask::execution_capabilities>());
  CHECK_ERRC(invalid, get<ask::preferred_interop_user_sync>());
}
