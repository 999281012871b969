#include "level_zero/kernel.hpp"

#include "backend/group_size.hpp"

#include <algorithm>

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

std::string text_of(ze_module_build_log_handle_t log) {
  std::size_t size = 0;
  if (!log || ze().ModuleBuildLogGetString.attempt(log, &size, nullptr) != ZE_RESULT_SUCCESS)
    return {};
  std::string text(size, '\0');
  ze().ModuleBuildLogGetString.attempt(log, &size, text.data());
  text.resize(std::min(text.find('\0'), text.size()));
  return text;
}

owned_module build(ze_context_handle_t context, const device& target, const image& code) {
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
  sycl::detail::raise_native(sycl::errc::build, result,
                             describe(result, ze().ModuleCreate.name) + " for kernel " +
                                 code.entry_point + " on " + target.properties().name + ":\n" +
                                 text_of(log));
}

} // namespace

kernel::kernel(const shared_context& context, device& target, const image& code) : target_(target) {
  const auto loaded = std::make_shared<loaded_code>();
  loaded->context = context;
  loaded->module = build(context.get(), target, code);
  auto description = blank<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = code.entry_point;
  loaded->kernel = create<owned_kernel>(ze().KernelCreate, loaded->module.get(), &description);
  handle_ = {loaded, loaded->kernel.get()};

  // Every pointer of a SYCL kernel is inside its body, where the driver does not look.
  ze().KernelSetIndirectAccess(handle_.get(), ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                  ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                  ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);

  auto found = blank<ze_kernel_properties_t>(ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  ze().KernelGetProperties(handle_.get(), &found);
  limits_.work_group_size = target.properties().max_work_group_size;
  if (const auto own = std::size_t{found.maxNumSubgroups} * found.maxSubgroupSize; own != 0)
    limits_.work_group_size = std::min(limits_.work_group_size, own);
  limits_.preferred_work_group_size_multiple = std::max(found.maxSubgroupSize, 1U);
  limits_.private_memory = found.privateMemSize;
  limits_.local_memory = found.localMemSize;
}

kernel::prepared kernel::prepare(const launch& work, std::span<const std::byte> body) {
  // Level Zero has no partial groups, and zeKernelSuggestGroupSize gives only divisors: groups of
  // one for a prime range. The body ignores work-items past its range, so the range is rounded up.
  const auto [global, size] = work.local[0] == 0
                                  ? cover_range(work.global, target_.properties(), limits_)
                                  : grid{work.global, work.local};
  std::array<std::uint32_t, 3> groups{};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    const auto count = global[axis] / size[axis];
    if (count > target_.properties().max_work_groups[axis])
      fail(ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION,
           "Launching " + std::to_string(count) + " work-groups along one dimension");
    groups[axis] = count;
  }

  std::unique_lock lock{mutex_};
  ze().KernelSetGroupSize(handle_.get(), size[0], size[1], size[2]);
  ze().KernelSetArgumentValue(handle_.get(), 0, body.size(), body.data());
  ze().KernelSetArgumentValue(handle_.get(), 1, work.local_memory, nullptr);
  return {std::move(lock), {groups[0], groups[1], groups[2]}};
}

} // namespace refsycl::backend::level_zero
