#include "opencl/device.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

namespace refsycl::backend::opencl {
namespace {

namespace info = sycl::info;
using sycl::aspect, sycl::memory_order, sycl::memory_scope;
using sycl::detail::device_properties;

/// Answers the queries of one device. What it does not know is zero or empty.
class inspector {
public:
  explicit inspector(cl_device_id id)
      : id_(id), extensions_(split(get<std::string>(CL_DEVICE_EXTENSIONS), ' ')) {}

  template <class T = cl_uint>
  T get(cl_device_info name) const {
    return query_optional<T>(cl().GetDeviceInfo, id_, name);
  }

  /// Reads into a member that has the same type as OpenCL's answer.
  template <class T>
  void read(T& member, cl_device_info name) const {
    if constexpr (std::is_same_v<T, bool>)
      member = get<cl_bool>(name) != CL_FALSE;
    else
      member = get<T>(name);
  }

  cl_bitfield bits(cl_device_info name) const { return get<cl_bitfield>(name); }
  const std::vector<std::string>& extensions() const { return extensions_; }
  bool has(std::string_view extension) const {
    return std::ranges::find(extensions_, extension) != extensions_.end();
  }

  /// "MAJOR.MINOR", from "OpenCL MAJOR.MINOR vendor's text".
  std::string version() const {
    const auto words = split(get<std::string>(CL_DEVICE_VERSION), ' ');
    return words.size() > 1 ? words[1] : "";
  }
  bool is_version_2() const { return version().starts_with("2."); }

private:
  cl_device_id id_;
  std::vector<std::string> extensions_;
};

/// The values whose flags are set in `bits`.
template <class T>
std::vector<T> decode(cl_bitfield bits, std::initializer_list<std::pair<cl_bitfield, T>> flags) {
  std::vector<T> values;
  for (const auto& [flag, value] : flags)
    if ((bits & flag) != 0) values.push_back(value);
  return values;
}

/// 12 for 1.2. Zero if the device takes no SPIR-V.
std::uint32_t newest_spirv(const inspector& device) {
  constexpr std::string_view prefix = "SPIR-V_1.";
  std::uint32_t newest = 0;
  for (const std::string& language : split(device.get<std::string>(CL_DEVICE_IL_VERSION), ' ')) {
    std::uint32_t minor = 0;
    if (language.starts_with(prefix) &&
        std::from_chars(&language[prefix.size()], &language[language.size()], minor).ec ==
            std::errc{})
      newest = std::max(newest, 10 + minor);
  }
  return newest;
}

std::optional<code_format> format_of(const inspector& device) {
  if (newest_spirv(device) >= 12) return code_format::spirv; // No kernel is compiled to less.

  // Other platforms drive NVIDIA's devices too, but only this one takes PTX as a binary.
  auto* const platform = device.get<cl_platform_id>(CL_DEVICE_PLATFORM);
  if (query<std::string>(cl().GetPlatformInfo, platform, CL_PLATFORM_NAME) == "NVIDIA CUDA" &&
      device.get(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) >= 7)
    return code_format::ptx;
  return {};
}

/// The sizes that the driver claims a kernel can require.
std::vector<std::size_t> claimed_sub_group_sizes(const inspector& device) {
  return device.get<std::vector<std::size_t>>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
}

code_abilities spirv_abilities(const inspector& device) {
  using enum code_feature;
  code_abilities result{newest_spirv(device)};
  const auto add = [&](code_feature which, bool holds) {
    if (holds) result.features |= bit_of(which);
  };
  // OpenCL 3.0 made optional what OpenCL 2 required.
  add(generic_pointers,
      device.is_version_2() || device.get(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT));
  add(work_group_collectives,
      device.is_version_2() || device.get(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT));
  add(sub_groups, device.get(CL_DEVICE_MAX_NUM_SUB_GROUPS) != 0 || device.has("cl_khr_subgroups") ||
                      device.has("cl_intel_subgroups"));
  if (device.has("cl_khr_subgroup_shuffle")) {
    add(sub_group_shuffles, true);
    // The extension's instructions came with 1.3, which Intel's driver for GPUs long did not list.
    result.architecture = std::max(result.architecture, 13U);
  }
  const auto sizes = claimed_sub_group_sizes(device);
  add(required_sub_group_size, !sizes.empty());
  // PoCL lists every number, and makes each row of a work-group one sub-group unless told
  // otherwise.
  result.needs_sub_group_size =
      !std::ranges::all_of(sizes, [](std::size_t size) { return std::has_single_bit(size); });
  return result;
}

code_abilities ptx_abilities(const inspector& device) {
  return {device.get(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) * 10 +
          device.get(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)};
}

// @clause{device-info-types}
void read_identity(const inspector& device, device_properties& to) {
  // @clause{opencl-device-type}
  const auto types = decode<info::device_type>(
      device.bits(CL_DEVICE_TYPE), {{CL_DEVICE_TYPE_CPU, info::device_type::cpu},
                                    {CL_DEVICE_TYPE_GPU, info::device_type::gpu},
                                    {CL_DEVICE_TYPE_ACCELERATOR, info::device_type::accelerator}});
  // @clause{aspect-device-type}
  to.device_type = types.empty() ? info::device_type::custom : types.front();
  to.backend_version = device.version();
  // @clause{device-extensions} @clause{device-extension-names}
  to.extensions = device.extensions();
  // @clause{device-opencl-only-queries}
  to.execution_capabilities = decode<info::execution_capability>(
      device.bits(CL_DEVICE_EXECUTION_CAPABILITIES),
      {{CL_EXEC_KERNEL, info::execution_capability::exec_kernel},
       {CL_EXEC_NATIVE_KERNEL, info::execution_capability::exec_native_kernel}});
  device.read(to.name, CL_DEVICE_NAME);
  device.read(to.vendor, CL_DEVICE_VENDOR);
  device.read(to.driver_version, CL_DRIVER_VERSION);
  // @clause{device-opencl-only-queries}
  device.read(to.profile, CL_DEVICE_PROFILE);
  // @clause{opencl-versions}
  device.read(to.version, CL_DEVICE_VERSION);
  // @clause{device-vendor-id}
  device.read(to.vendor_id, CL_DEVICE_VENDOR_ID);
  // @clause{opencl-limits}
  // @clause{device-work-group-limits}
  device.read(to.max_compute_units, CL_DEVICE_MAX_COMPUTE_UNITS);
  device.read(to.max_clock_frequency, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  // @clause{device-memory-limits}
  device.read(to.address_bits, CL_DEVICE_ADDRESS_BITS);
  // @clause{device-byte-order}
  device.read(to.is_endian_little, CL_DEVICE_ENDIAN_LITTLE);
  // @clause{device-available}
  device.read(to.is_available, CL_DEVICE_AVAILABLE);
  // @clause{device-opencl-only-queries}
  device.read(to.preferred_interop_user_sync, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC);
  device.read(to.profiling_timer_resolution, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
  // @clause{device-printf-buffer}
  device.read(to.printf_buffer_size, CL_DEVICE_PRINTF_BUFFER_SIZE);
  // @clause{device-memory-limits}
  device.read(to.max_parameter_size, CL_DEVICE_MAX_PARAMETER_SIZE);
}

// @clause{device-work-group-limits}
void read_work_limits(const inspector& device, bool runs_ptx, const code_abilities& abilities,
                      device_properties& to) {
  const auto sides = device.get<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  to.max_work_item_dimensions = static_cast<std::uint32_t>(std::min<std::size_t>(sides.size(), 3));
  to.max_work_item_sizes.fill(1);
  std::copy_n(sides.begin(), to.max_work_item_dimensions, to.max_work_item_sizes.begin());
  // @clause{opencl-limits}
  device.read(to.max_work_group_size, CL_DEVICE_MAX_WORK_GROUP_SIZE);

  if (runs_ptx) {
    // PTX sees the hardware's warps and grid, of which NVIDIA's OpenCL says nothing.
    constexpr std::size_t warp = 32;
    to.sub_group_sizes = {warp};
    to.max_num_sub_groups = static_cast<std::uint32_t>(to.max_work_group_size / warp);
    // @clause{khr-max-work-group-range}
    to.max_work_groups = {0x7fff'ffff, 0xffff, 0xffff};
    return;
  }
  // @clause{khr-max-work-group-range}
  to.max_work_groups.fill(std::numeric_limits<std::size_t>::max());
  to.sub_group_sizes = claimed_sub_group_sizes(device);
  if (abilities.needs_sub_group_size) {
    // Libraries take the last for the width of the hardware, and divide work-groups by it.
    constexpr std::size_t widest = 64;
    std::erase_if(to.sub_group_sizes,
                  [](std::size_t size) { return !std::has_single_bit(size) || size > widest; });
    to.max_num_sub_groups = static_cast<std::uint32_t>(to.max_work_group_size);
    if (!to.sub_group_sizes.empty()) return;
  }
  if (to.sub_group_sizes.empty())
    to.sub_group_sizes = {std::max<std::size_t>(
        device.get<std::size_t>(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), 1)};
  to.max_num_sub_groups = std::max(device.get(CL_DEVICE_MAX_NUM_SUB_GROUPS), 1U);
}

// @clause{device-fp-config-values}
std::vector<info::fp_config> decode_fp_config(cl_bitfield bits) {
  using enum info::fp_config;
  return decode<info::fp_config>(
      bits, {{CL_FP_DENORM, denorm},
             {CL_FP_INF_NAN, inf_nan},
             {CL_FP_ROUND_TO_NEAREST, round_to_nearest},
             {CL_FP_ROUND_TO_ZERO, round_to_zero},
             {CL_FP_ROUND_TO_INF, round_to_inf},
             {CL_FP_FMA, fma},
             {CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, correctly_rounded_divide_sqrt},
             {CL_FP_SOFT_FLOAT, soft_float}});
}

// @clause{device-vector-widths} @clause{device-fp-config} @clause{device-absent-fp-types}
void read_arithmetic(const inspector& device, device_properties& to) {
  const auto widths = [&](auto& preferred, cl_device_info preferred_name, auto& native,
                          cl_device_info native_name) {
    device.read(preferred, preferred_name);
    device.read(native, native_name);
  };
#define REFSYCL_WIDTHS(TYPE, NAME)                                                                 \
  widths(to.preferred_vector_width_##TYPE, CL_DEVICE_PREFERRED_VECTOR_WIDTH_##NAME,                \
         to.native_vector_width_##TYPE, CL_DEVICE_NATIVE_VECTOR_WIDTH_##NAME)
  REFSYCL_WIDTHS(char, CHAR);
  REFSYCL_WIDTHS(short, SHORT);
  REFSYCL_WIDTHS(int, INT);
  REFSYCL_WIDTHS(long, LONG);
  REFSYCL_WIDTHS(float, FLOAT);
  to.single_fp_config = decode_fp_config(device.bits(CL_DEVICE_SINGLE_FP_CONFIG));
  if (device.has("cl_khr_fp64")) {
    REFSYCL_WIDTHS(double, DOUBLE);
    // SYCL has this flag for the narrower types only.
    to.double_fp_config = decode_fp_config(device.bits(CL_DEVICE_DOUBLE_FP_CONFIG) &
                                           ~cl_bitfield{CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT});
  }
  if (device.has("cl_khr_fp16")) {
    REFSYCL_WIDTHS(half, HALF);
    to.half_fp_config = decode_fp_config(device.bits(CL_DEVICE_HALF_FP_CONFIG));
  }
#undef REFSYCL_WIDTHS
}

// @clause{device-global-memory} @clause{device-memory-limits} @clause{opencl-limits}
void read_memory(const inspector& device, device_properties& to) {
  device.read(to.global_mem_size, CL_DEVICE_GLOBAL_MEM_SIZE);
  device.read(to.max_mem_alloc_size, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  device.read(to.global_mem_cache_size, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  device.read(to.global_mem_cache_line_size, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  device.read(to.local_mem_size, CL_DEVICE_LOCAL_MEM_SIZE);
  device.read(to.max_constant_buffer_size, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  device.read(to.max_constant_args, CL_DEVICE_MAX_CONSTANT_ARGS);
  // @clause{device-base-alignment}
  device.read(to.mem_base_addr_align, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
  device.read(to.error_correction_support, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  device.read(to.host_unified_memory, CL_DEVICE_HOST_UNIFIED_MEMORY);

  const cl_uint cache = device.get(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE);
  to.global_mem_cache_type = cache == CL_READ_WRITE_CACHE  ? info::global_mem_cache_type::read_write
                             : cache == CL_READ_ONLY_CACHE ? info::global_mem_cache_type::read_only
                                                           : info::global_mem_cache_type::none;
  const cl_uint local = device.get(CL_DEVICE_LOCAL_MEM_TYPE);
  to.local_mem_type = local == CL_LOCAL    ? info::local_mem_type::local
                      : local == CL_GLOBAL ? info::local_mem_type::global
                                           : info::local_mem_type::none;
}

// @clause{device-atomic-orders} @clause{device-atomic-scopes} @clause{device-fence-scopes}
// @clause{memory-order-support} @clause{memory-scope-support}
void read_atomics(const inspector& device, bool runs_ptx, device_properties& to) {
  // PTX has the whole memory model, whatever NVIDIA offers to OpenCL C; so has OpenCL 2.
  const bool complete = runs_ptx || device.is_version_2();
  const auto read = [&](cl_device_info name, auto& orders, auto& scopes) {
    constexpr cl_bitfield always =
        CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    const cl_bitfield bits = complete ? ~cl_bitfield{} : device.bits(name) | always;
    orders = decode<memory_order>(bits, {{CL_DEVICE_ATOMIC_ORDER_RELAXED, memory_order::relaxed},
                                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, memory_order::acquire},
                                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, memory_order::release},
                                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, memory_order::acq_rel},
                                         {CL_DEVICE_ATOMIC_ORDER_SEQ_CST, memory_order::seq_cst}});
    // A scope brings the narrower ones with it.
    scopes =
        decode<memory_scope>(bits, {{always, memory_scope::work_item},
                                    {always, memory_scope::sub_group},
                                    {always, memory_scope::work_group},
                                    {CL_DEVICE_ATOMIC_SCOPE_DEVICE, memory_scope::device},
                                    {CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, memory_scope::system}});
  };
  read(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, to.atomic_memory_order_capabilities,
       to.atomic_memory_scope_capabilities);
  std::erase(to.atomic_memory_scope_capabilities, memory_scope::work_item); // For fences only.
  read(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, to.atomic_fence_order_capabilities,
       to.atomic_fence_scope_capabilities);
}

// @clause{aspect-kernel-features} @clause{aspect-runtime-features} @clause{aspect-usm}
// @clause{aspect-implications} @clause{opencl-no-images} @clause{opencl-3d-image-writes}
std::vector<aspect> aspects_of(const inspector& device, info::device_type type, memory_api memory) {
  std::vector<aspect> aspects{aspect::usm_device_allocations};
  const auto add = [&](aspect which, bool holds) {
    if (holds) aspects.push_back(which);
  };
  // @clause{aspect-device-type}
  add(aspect::cpu, type == info::device_type::cpu);
  // @clause{aspect-device-type}
  add(aspect::gpu, type == info::device_type::gpu);
  // @clause{aspect-device-type}
  add(aspect::accelerator, type == info::device_type::accelerator);
  // @clause{aspect-device-type}
  add(aspect::custom, type == info::device_type::custom);
  // @clause{opencl-extension-aspects} @clause{opencl-half-types}
  add(aspect::fp16, device.has("cl_khr_fp16"));
  // @clause{opencl-fp64-aspect}
  add(aspect::fp64, device.has("cl_khr_fp64"));
  // @clause{opencl-extension-aspects} @clause{atomic-ref-eight-bytes}
  add(aspect::atomic64,
      device.has("cl_khr_int64_base_atomics") && device.has("cl_khr_int64_extended_atomics"));
  add(aspect::online_compiler, device.get(CL_DEVICE_COMPILER_AVAILABLE));
  add(aspect::online_linker, device.get(CL_DEVICE_LINKER_AVAILABLE));
  add(aspect::queue_profiling, device.bits(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_PROFILING_ENABLE);

  // @clause{usm-concurrent-access} @clause{opencl-coarse-svm} @clause{atomic-with-host}
  const auto add_kind = [&](aspect plain, aspect atomic, cl_device_info usm_capabilities) {
    // Coarse-grained SVM serves neither kind: the host may touch it only while it is mapped.
    const bool usm = memory == memory_api::usm;
    const cl_bitfield bits = device.bits(usm ? usm_capabilities : CL_DEVICE_SVM_CAPABILITIES);
    add(plain,
        bits & (usm ? CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL : CL_DEVICE_SVM_FINE_GRAIN_BUFFER));
    // NOLINTNEXTLINE(bugprone-branch-clone): bits of two queries, which happen to be equal.
    add(atomic, bits & (usm ? CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL
                            : CL_DEVICE_SVM_ATOMICS));
  };
  add_kind(aspect::usm_host_allocations, aspect::usm_atomic_host_allocations,
           CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL);
  add_kind(aspect::usm_shared_allocations, aspect::usm_atomic_shared_allocations,
           CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL);
  // @clause{usm-system-memory}
  add(aspect::usm_system_allocations,
      device.bits(CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
  std::ranges::sort(aspects);
  return aspects;
}

} // namespace

device::device(cl_device_id id, memory_api memory) : id_(device_handle::share(id)) {
  const inspector source{id};
  format_ = format_of(source);
  svm_capabilities_ = source.bits(CL_DEVICE_SVM_CAPABILITIES);
  const bool runs_ptx = format_ == code_format::ptx;
  abilities_ = runs_ptx ? ptx_abilities(source) : spirv_abilities(source);
  read_identity(source, properties_);
  read_work_limits(source, runs_ptx, abilities_, properties_);
  read_arithmetic(source, properties_);
  // PTX takes its mathematics from libclc, whose functions on float flush subnormal numbers.
  if (runs_ptx) std::erase(properties_.single_fp_config, info::fp_config::denorm);
  read_memory(source, properties_);
  // NVIDIA's driver keeps a byte for itself, and aligns a kernel's own block after that.
  // @clause{local-accessor-too-large}
  if (runs_ptx) properties_.local_mem_size -= sycl::detail::local_memory_alignment;
  read_atomics(source, runs_ptx, properties_);
  properties_.aspects = aspects_of(source, properties_.device_type, memory);
}

// @clause{opencl-platforms}
std::optional<std::string> device::obstacle(cl_device_id id) {
  const inspector source{id};
  // @clause{device-available}
  if (!source.get(CL_DEVICE_AVAILABLE)) return "is not available";
  // @clause{device-byte-order} @clause{model-byte-order}
  if (source.get(CL_DEVICE_ADDRESS_BITS) != 64 || !source.get(CL_DEVICE_ENDIAN_LITTLE))
    return "is not a 64-bit little-endian device";
  if (!offers_usm(id) && source.bits(CL_DEVICE_SVM_CAPABILITIES) == 0)
    return "has neither unified nor shared virtual memory";
  return {};
}

bool device::offers_usm(cl_device_id id) {
  const inspector source{id};
  return source.has("cl_intel_unified_shared_memory") &&
         source.bits(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL) != 0;
}

} // namespace refsycl::backend::opencl
