#include "level_zero/kernel.hpp"

#include "backend/group_size.hpp"

#include <algorithm>
#include <limits>

namespace refsycl::backend::level_zero {
namespace {

using owned_module = owned<ze_module_handle_t, &api::ModuleDestroy>;
using owned_kernel = owned<ze_kernel_handle_t, &api::KernelDestroy>;

/// In the order in which they must be made; they are destroyed in reverse.
struct loaded_code {
  shared_context context;
  owned_module module;
  owned_kernel kernel;
};

owned_module build(ze_context_handle_t context, const device& target, const kernel_code& code) {
  auto description = blank<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  description.format = ZE_MODULE_FORMAT_IL_SPIRV;
  description.inputSize = code.code.size();
  description.pInputModule = reinterpret_cast<const std::uint8_t*>(code.code.data());
  description.pBuildFlags = "";

  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t log = nullptr;
  const auto result =
      ze().ModuleCreate.attempt(context, target.handle(), &description, &module, &log);
  const owned<ze_module_build_log_handle_t, &api::ModuleBuildLogDestroy> log_owner{log};
  if (result == ZE_RESULT_SUCCESS) return owned_module{module};
  // @clause{backend-build-error} @clause{level-zero-build-error}
  sycl::detail::raise_native(sycl::errc::build, result,
                             describe(result, ze().ModuleCreate.name) + " for kernel " +
                                 code.entry_point + " on " + target.properties().name + ":\n" +
                                 text_of(ze().ModuleBuildLogGetString, log));
}

} // namespace

kernel::kernel(const shared_context& context, const device& target, const kernel_code& code)
    : target_(target) {
  const auto loaded = std::make_shared<loaded_code>();
  loaded->context = context;
  loaded->module = build(context.get(), target, code);
  auto description = blank<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = code.entry_point;
  loaded->kernel = create<owned_kernel>(ze().KernelCreate, loaded->module.get(), &description);
  module_ = {loaded, loaded->module.get()};
  handle_ = {loaded, loaded->kernel.get()};

  // Every pointer of a SYCL kernel is inside its body, where the driver does not look.
  // @clause{usm-indirect-pointer}
  ze().KernelSetIndirectAccess(handle_.get(), ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                  ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                  ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
  read_properties();
}

kernel::kernel(ze_kernel_handle_t handle, const device& target)
    : target_(target), handle_(adopt<ze_kernel_handle_t, &api::KernelDestroy>(handle, false)) {
  read_properties();
}

void kernel::read_properties() {
  auto found = blank<ze_kernel_properties_t>(ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  ze().KernelGetProperties(handle_.get(), &found);
  argument_count_ = found.numKernelArgs;
  required_group_size_ = {found.requiredGroupSizeX, found.requiredGroupSizeY,
                          found.requiredGroupSizeZ};
  limits_.work_group_size = target_.properties().max_work_group_size;
  if (const auto own = std::size_t{found.maxNumSubgroups} * found.maxSubgroupSize; own != 0)
    limits_.work_group_size = std::min(limits_.work_group_size, own);
  limits_.preferred_work_group_size_multiple = std::max(found.maxSubgroupSize, 1U);
  limits_.private_memory = found.privateMemSize;
  limits_.local_memory = found.localMemSize;
}

extent kernel::exact_group_size(const extent& global) const {
  if (required_group_size_[0] != 0) return required_group_size_;
  if (std::ranges::max(global) > std::numeric_limits<std::uint32_t>::max())
    fail(ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION, ze().KernelSuggestGroupSize.name);
  std::uint32_t x = 0, y = 0, z = 0;
  ze().KernelSuggestGroupSize(handle_.get(), global[0], global[1], global[2], &x, &y, &z);
  return {x, y, z};
}

// @clause{level-zero-make-kernel}
void kernel::set_argument(const explicit_argument& argument) {
  using enum explicit_argument::kind;
  if (argument.what == pointer)
    ze().KernelSetArgumentValue(handle_.get(), argument.index, sizeof(void*), &argument.data);
  else
    ze().KernelSetArgumentValue(handle_.get(), argument.index, argument.bytes,
                                argument.what == local ? nullptr : argument.data);
}

kernel::prepared kernel::prepare(const launch& work, std::span<const std::byte> body) {
  std::unique_lock lock{mutex_};
  // Level Zero has no partial groups, and suggests only divisors: groups of one for a prime range.
  // A SYCL kernel ignores work-items past its range, so that is rounded up instead.
  const bool is_sycl = !body.empty();
  grid shape = is_sycl ? cover(work, target_.properties(), limits_) : grid{work.global, work.local};
  if (shape.local[0] == 0) shape.local = exact_group_size(work.global);

  std::array<std::uint32_t, 3> groups{};
  for (std::size_t axis = 0; axis < groups.size(); ++axis) {
    const auto count = shape.global[axis] / shape.local[axis];
    if (count > target_.properties().max_work_groups[axis] ||
        count * shape.local[axis] != shape.global[axis])
      fail(ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION,
           "Launching " + std::to_string(shape.global[axis]) + " work-items in groups of " +
               std::to_string(shape.local[axis]));
    groups[axis] = count;
  }
  ze().KernelSetGroupSize(handle_.get(), shape.local[0], shape.local[1], shape.local[2]);

  // @clause{level-zero-native-kernel} @clause{level-zero-make-kernel}
  if (is_sycl) {
    set_argument({explicit_argument::kind::value, 0, body.data(), body.size()});
    set_argument({explicit_argument::kind::local, 1, nullptr, work.local_memory});
  }
  // @clause{level-zero-make-kernel}
  for (const auto& argument : work.explicit_arguments) set_argument(argument);
  return {std::move(lock), {groups[0], groups[1], groups[2]}};
}

} // namespace refsycl::backend::level_zero
