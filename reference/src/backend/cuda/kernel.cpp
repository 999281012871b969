#include "cuda/kernel.hpp"

#include "cuda/disposal.hpp"

#include <sycl/detail/abi/cuda_form.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace refsycl::backend::cuda {
namespace {

using sycl::errc;
using sycl::detail::clause;

/// What a work-group may have, static and dynamic together, without asking for more.
constexpr std::size_t usual_local_memory = std::size_t{48} << 10;

std::size_t volume(const extent& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

kernel_limits limits_of(function_handle function) {
  const auto read = [&](function_attribute which) {
    return static_cast<std::size_t>(ask(cu().FuncGetAttribute, which, function));
  };
  return {.work_group_size = read(function_attribute::max_threads),
          .preferred_work_group_size_multiple = warp_size,
          .private_memory = read(function_attribute::private_memory),
          .local_memory = read(function_attribute::static_shared_memory),
          .sub_group_size = warp_size};
}

/// `image` is machine code, or PTX that ends in a null byte.
std::unique_ptr<entry> build(const site& where, const void* image, const char* name) {
  std::array<char, 8192> log{};
  std::array options{jit_option::error_log, jit_option::error_log_size};
  std::array<void*, 2> values{log.data(), std::bit_cast<void*>(log.size() - 1)};
  module_handle loaded = nullptr;
  const result status =
      cu().ModuleLoadDataEx.attempt(&loaded, image, options.size(), options.data(), values.data());
  // @clause{cuda-build-error}
  if (status != result::success)
    sycl::detail::raise_native(errc::build, static_cast<int>(status),
                               describe(status, cu().ModuleLoadDataEx.name) + " for kernel " +
                                   name + " on " + where.gpu->properties().name + ":\n" +
                                   log.data());
  const std::shared_ptr<CUmod_st> module{
      loaded, [context = where.context()](module_handle unused) {
        dispose_when_idle(context, [unused] { cu().ModuleUnload.attempt(unused); });
      }};
  return std::make_unique<entry>(module, ask(cu().ModuleGetFunction, loaded, name));
}

/// Machine code runs on the GPUs of its own major version, from its minor version on.
/// @clause{cuda-machine-code}
const std::byte* machine_code_for(const device& gpu, const sycl::detail::compiled_kernel& kernel) {
  const std::uint32_t own = gpu.abilities().architecture;
  const sycl::detail::code_row* best = nullptr;
  for (const auto& row : kernel.rows())
    if (const auto [format, architecture] = row.target;
        format == code_format::cubin && architecture / 10 == own / 10 && architecture <= own &&
        (best == nullptr || architecture > best->target.architecture))
      best = &row;
  return best != nullptr ? kernel.bytes_of(best->code).data() : nullptr;
}

const char* text_of(const kernel_code& code) {
  return reinterpret_cast<const char*>(code.code.data());
}

std::unique_ptr<entry> build_first(const site& where, const kernel_code& code) {
  try {
    // @clause{cuda-machine-code}
    if (const std::byte* image = machine_code_for(*where.gpu, *code.record->compiled))
      return build(where, image, code.entry_point);
  } catch (const sycl::exception&) { // NOLINT(bugprone-empty-catch): ptxas may be too new
  }
  return build(where, sycl::detail::cuda_form(text_of(code), code.traits).c_str(),
               code.entry_point);
}

/// The largest work-groups, up to a usual size, that divide the range.
extent dividing_group(const extent& global, const extent& longest, std::size_t most) {
  extent local{};
  most = std::min<std::size_t>(most, 256);
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    local[axis] = std::min(most, longest[axis]);
    while (global[axis] % local[axis] != 0) --local[axis];
    most /= local[axis];
  }
  return local;
}

/// A work-item has at most about 512 KiB, and the driver reserves its need for each one that the
/// GPU could hold. Its result does not tell either cause from others.
[[noreturn]] void refuse_launch(result status, std::size_t private_memory) {
  constexpr std::size_t reserved_anyway = 1024;
  // @clause{backend-private-memory}
  if (private_memory > reserved_anyway &&
      (status == result::invalid_value || status == result::out_of_memory))
    sycl::detail::raise_native(errc::memory_allocation, static_cast<int>(status),
                               describe(status, cu().LaunchKernel.name) + ": a work-item needs " +
                                   std::to_string(private_memory) + " bytes of private memory");
  fail(status, cu().LaunchKernel.name);
}

} // namespace

entry::entry(std::shared_ptr<CUmod_st> owner, function_handle function)
    : module(std::move(owner)), handle(function), limits(limits_of(function)),
      granted_local_memory_(usual_local_memory -
                            std::min(limits.local_memory, usual_local_memory)) {}

void entry::launch(stream_handle stream, const grid& shape, std::size_t local_memory,
                   void** arguments) {
  // @clause{cuda-local-memory}
  if (local_memory > granted_local_memory_) {
    const std::scoped_lock lock{mutex_};
    const std::size_t bytes = std::max(local_memory, granted_local_memory_.load());
    cu().FuncSetAttribute(handle, function_attribute::largest_dynamic_shared_memory,
                          static_cast<int>(bytes));
    granted_local_memory_ = bytes;
  }
  const auto& [global, local] = shape;
  const result status = cu().LaunchKernel.attempt(
      handle, global[0] / local[0], global[1] / local[1], global[2] / local[2], local[0], local[1],
      local[2], local_memory, stream, arguments, nullptr);
  if (status != result::success) refuse_launch(status, limits.private_memory);
}

sycl_kernel::sycl_kernel(const site& where, const kernel_code& code)
    : kernel(where, build_first(where, code)),
      prints_(code.traits.prints != 0 || code.traits.can_fail != 0),
      uses_local_memory_(sycl::detail::uses_local_argument(text_of(code))) {
  // @clause{cuda-largest-group}
  if (code.record->form == sycl::detail::kernel_form::nd_range &&
      code.traits.required_work_group_size[0] == 0 &&
      entry_->limits.work_group_size < where.gpu->properties().max_work_group_size) {
    narrow_text_ = sycl::detail::bounded_cuda_form(text_of(code));
    name_ = code.entry_point;
  }
}

// @clause{cuda-largest-group}
kernel_limits sycl_kernel::limits() const {
  kernel_limits result = entry_->limits;
  if (!narrow_text_.empty()) result.work_group_size = site_.gpu->properties().max_work_group_size;
  return result;
}

// @clause{cuda-largest-group}
entry& sycl_kernel::entry_for(std::size_t work_items) {
  if (work_items <= entry_->limits.work_group_size || narrow_text_.empty()) return *entry_;
  std::call_once(narrowed_, [&] { narrow_ = build(site_, narrow_text_.c_str(), name_.c_str()); });
  return *narrow_;
}

// @clause{cuda-native-kernel}
void sycl_kernel::launch(stream_handle stream, const backend::launch& work, const void* body) {
  const grid shape = cover(work, site_.gpu->properties(), entry_->limits);
  void* argument = const_cast<void*>(body);
  entry_for(volume(shape.local))
      .launch(stream, shape, uses_local_memory_ ? work.local_memory : 0, &argument);
}

foreign_kernel::foreign_kernel(const site& where, function_handle function)
    : kernel(where,
             std::make_unique<entry>(std::shared_ptr<CUmod_st>{std::shared_ptr<void>{},
                                                               ask(cu().FuncGetModule, function)},
                                     function)) {
  for (std::size_t offset = 0, size = 0;
       cu().FuncGetParamInfo.attempt(function, parameter_sizes_.size(), &offset, &size) ==
       result::success;)
    parameter_sizes_.push_back(size);
}

// @clause{cuda-make-kernel}
void foreign_kernel::launch(stream_handle stream, const backend::launch& work,
                            const void* /*body*/) {
  using enum explicit_argument::kind;
  std::vector<void*> arguments(parameter_count());
  std::vector<std::uint32_t> offsets(parameter_count());
  std::size_t local_memory = 0;
  for (const explicit_argument& each : work.explicit_arguments) {
    const void* start = each.data;
    std::size_t size = each.bytes;
    if (each.what == pointer) {
      start = static_cast<const void*>(&each.data);
      size = sizeof(void*);
    } else if (each.what == local) {
      offsets[each.index] = (local_memory + 15) / 16 * 16;
      local_memory = offsets[each.index] + each.bytes;
      start = &offsets[each.index];
      size = sizeof(std::uint32_t);
    }
    // @clause{cuda-kernel-arguments}
    if (size == parameter_sizes_[each.index]) arguments[each.index] = const_cast<void*>(start);
  }
  if (const auto bad = std::ranges::find(arguments, nullptr); bad != arguments.end())
    raise(errc::kernel_argument, clause{"cuda-kernel-arguments"},
          "the kernel's parameter " + std::to_string(bad - arguments.begin()) +
              " has no argument of its size");

  const auto& properties = site_.gpu->properties();
  backend::launch exact = work;
  if (exact.local[0] == 0)
    exact.local =
        dividing_group(work.global, properties.max_work_item_sizes, entry_->limits.work_group_size);
  entry_->launch(stream, cover(exact, properties, entry_->limits), local_memory, arguments.data());
}

} // namespace refsycl::backend::cuda
