// Modules and kernels.

#include "kernel.hpp"

#include "entry.hpp"
#include "memory.hpp"
#include "spirv.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

namespace software_driver {
namespace {

struct build_log : object {
  std::string text;
};

struct code_module : object {
  std::shared_ptr<device> target;
  opencl::program program;
  kernel_signatures signatures;
};

struct kernel : object {
  std::string name;
  opencl::kernel code;
  opencl::kernel_facts facts;
  std::vector<parameter> parameters;
  std::vector<opencl::argument> arguments;
  opencl::extent group_size{};
  ze_kernel_indirect_access_flags_t indirect_access = 0;
};

struct forced_failure {
  std::optional<std::string> log;
};

ze_result_t create_module(ze_context_handle_t handle, ze_device_handle_t target,
                          const ze_module_desc_t* description, ze_module_handle_t* out,
                          ze_module_build_log_handle_t* log_out) {
  if (expect(description, ZE_STRUCTURE_TYPE_MODULE_DESC).format != ZE_MODULE_FORMAT_IL_SPIRV)
    return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
  const auto home = find<context>(handle);
  const auto made = std::make_shared<code_module>();
  const auto log = std::make_shared<build_log>();
  made->target = home->member(target);
  try {
    if (const auto forced = std::exchange(immortal<forced_failure>().log, std::nullopt))
      throw std::runtime_error{*forced};
    const unlocked while_it_builds;
    const std::span spirv{description->pInputModule, description->inputSize};
    made->signatures = read_signatures(spirv);
    made->program = opencl::build(spirv, log->text);
  } catch (const std::runtime_error& error) {
    log->text = error.what();
  }
  if (log_out) publish(log_out, log);
  if (!made->program) return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  publish(out, made, home);
  return ZE_RESULT_SUCCESS;
}

void give_text(const std::string& text, std::size_t* size, char* out) {
  if (out) std::copy_n(text.c_str(), std::min(*size, text.size() + 1), out);
  *size = text.size() + 1;
}

void get_log(ze_module_build_log_handle_t handle, std::size_t* size, char* out) {
  give_text(find<build_log>(handle)->text, size, out);
}

void get_name(ze_kernel_handle_t handle, std::size_t* size, char* out) {
  give_text(find<kernel>(handle)->name, size, out);
}

void create_kernel(ze_module_handle_t handle, const ze_kernel_desc_t* description,
                   ze_kernel_handle_t* out) {
  const char* name = expect(description, ZE_STRUCTURE_TYPE_KERNEL_DESC).pKernelName;
  const auto source = find<code_module>(handle);
  const auto made = std::make_shared<kernel>();
  if (source->signatures.contains(name)) made->code = opencl::create_kernel(source->program, name);
  if (!made->code) throw refusal{ZE_RESULT_ERROR_INVALID_KERNEL_NAME};
  made->name = name;
  made->facts = opencl::facts_of(made->code);
  made->facts.largest_group = std::min<std::size_t>(made->facts.largest_group, largest_group);
  made->parameters = source->signatures[name];
  for (const auto& each : made->parameters) made->arguments.push_back({each.kind, 0, {}});
  publish(out, made, source);
}

void get_kernel_properties(ze_kernel_handle_t handle, ze_kernel_properties_t* given) {
  const auto found = find<kernel>(handle);
  auto& out = expect(given, ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  out.numKernelArgs = found->arguments.size();
  out.requiredGroupSizeX = found->facts.required_group[0];
  out.requiredGroupSizeY = found->facts.required_group[1];
  out.requiredGroupSizeZ = found->facts.required_group[2];
  out.requiredNumSubGroups = out.requiredSubgroupSize = out.spillMemSize = 0;
  out.maxSubgroupSize = 1;
  out.maxNumSubgroups = found->facts.largest_group;
  out.localMemSize = found->facts.local_memory;
  out.privateMemSize = found->facts.private_memory;
}

void set_group_size(ze_kernel_handle_t handle, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  const auto found = find<kernel>(handle);
  const opencl::extent size{x, y, z};
  constexpr auto result = ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  require(std::ranges::min(size) != 0 && std::ranges::max(size) <= largest_group &&
              size[0] * size[1] * size[2] <= found->facts.largest_group,
          "a group must be neither empty nor larger than the kernel allows", result);
  require(found->facts.required_group[0] == 0 || found->facts.required_group == size,
          "a group must have the size that the kernel requires", result);
  found->group_size = size;
}

void suggest_group_size(ze_kernel_handle_t handle, std::uint32_t x, std::uint32_t y,
                        std::uint32_t z, std::uint32_t* size_x, std::uint32_t* size_y,
                        std::uint32_t* size_z) {
  require(x != 0 && y != 0 && z != 0, "a launch must have at least one group");
  *size_x = std::gcd(x, find<kernel>(handle)->facts.largest_group);
  *size_y = *size_z = 1;
}

void set_argument(ze_kernel_handle_t handle, std::uint32_t index, std::size_t size,
                  const void* value) {
  const auto found = find<kernel>(handle);
  require(index < found->arguments.size(), "the kernel must have such an argument",
          ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX);
  auto& argument = found->arguments[index];
  constexpr auto result = ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE;
  const bool local = argument.kind == opencl::parameter::local;
  require(size != 0 && (argument.kind != opencl::parameter::pointer || size == sizeof(void*)),
          "an argument must have the size of its parameter", result);
  require(!local || !value, "local memory is given as a size with a null value");
  argument.size = size;
  argument.bytes.assign(local ? 0 : size, std::byte{});
  if (value) std::memcpy(argument.bytes.data(), value, size);
}

void set_indirect_access(ze_kernel_handle_t handle, ze_kernel_indirect_access_flags_t flags) {
  find<kernel>(handle)->indirect_access = flags;
}

/// The allocations that a kernel reaches through one argument.
std::vector<std::shared_ptr<allocation>> pointed_to(const parameter& declared,
                                                    std::span<const std::byte> bytes) {
  std::vector<std::shared_ptr<allocation>> found;
  for (const auto offset : declared.address_offsets) {
    void* address = nullptr;
    require(offset + sizeof address <= bytes.size(),
            "an argument must have the size of its parameter",
            ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
    std::memcpy(&address, &bytes[offset], sizeof address);
    if (auto memory = allocation_at(address)) found.push_back(std::move(memory));
  }
  return found;
}

void require_declared(const allocation& memory, ze_kernel_indirect_access_flags_t declared) {
  const auto needed = memory.type == ZE_MEMORY_TYPE_HOST ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST
                      : memory.type == ZE_MEMORY_TYPE_DEVICE
                          ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE
                          : ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
  require(memory.resident || (declared & needed) != 0,
          "memory that is not an argument must be declared as indirect access, or be resident");
}

void require_launchable(const kernel& code, const ze_group_count_t& groups) {
  require(groups.groupCountX != 0 && groups.groupCountY != 0 && groups.groupCountZ != 0,
          "a launch must have at least one group");
  require(code.group_size[0] != 0, "a kernel's group size must be set before a launch");
  std::size_t argument_bytes = 0, local_bytes = code.facts.local_memory;
  for (const auto& argument : code.arguments) {
    require(argument.size != 0, "every argument must be set before a launch");
    const bool local = argument.kind == opencl::parameter::local;
    argument_bytes += local ? sizeof(void*) : argument.size;
    local_bytes += local ? argument.size : 0;
  }
  require(argument_bytes <= largest_arguments, "the arguments must fit in maxArgumentsSize",
          ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
  require(local_bytes <= local_memory_size(), "local memory must fit in maxSharedLocalMemory",
          ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
}

} // namespace

void fail_next_build(const char* log) { immortal<forced_failure>().log = log; }

command make_launch(ze_kernel_handle_t handle, const ze_group_count_t& groups, const context& home,
                    const device& target) {
  const auto found = find<kernel>(handle);
  const auto& source = static_cast<const code_module&>(*found->parent);
  require(source.parent.get() == &home && source.target.get() == &target,
          "a kernel must be built for the context and the device of the command list");
  require_launchable(*found, groups);

  command launch;
  launch.uses.push_back(found);
  for (std::size_t index = 0; index < found->arguments.size(); ++index) {
    const auto& argument = found->arguments[index];
    for (auto& memory : pointed_to(found->parameters[index], argument.bytes)) {
      require_reachable(*memory, home, target);
      if (argument.kind == opencl::parameter::value)
        require_declared(*memory, found->indirect_access);
      launch.writes_host_memory |= memory->type != ZE_MEMORY_TYPE_DEVICE;
      launch.uses.push_back(std::move(memory));
    }
  }

  const auto local = found->group_size;
  const opencl::extent global{local[0] * groups.groupCountX, local[1] * groups.groupCountY,
                              local[2] * groups.groupCountZ};
  launch.effect = [code = found->code, arguments = found->arguments, global, local] {
    require(opencl::run(code, arguments, global, local) == CL_SUCCESS,
            "a launch must be one that the OpenCL device can run");
  };
  return launch;
}

} // namespace software_driver

using namespace software_driver;

ze_result_t zeGetModuleProcAddrTable(ze_api_version_t /*version*/, ze_module_dditable_t* table) {
  table->pfnCreate = entry<"zeModuleCreate", create_module>;
  table->pfnDestroy = exclusive_entry<"zeModuleDestroy", destroy<code_module, ze_module_handle_t>>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetModuleBuildLogProcAddrTable(ze_api_version_t /*version*/,
                                             ze_module_build_log_dditable_t* table) {
  table->pfnGetString = entry<"zeModuleBuildLogGetString", get_log>;
  table->pfnDestroy =
      exclusive_entry<"zeModuleBuildLogDestroy", destroy<build_log, ze_module_build_log_handle_t>>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetKernelProcAddrTable(ze_api_version_t /*version*/, ze_kernel_dditable_t* table) {
  table->pfnCreate = entry<"zeKernelCreate", create_kernel>;
  table->pfnDestroy = exclusive_entry<"zeKernelDestroy", destroy<kernel, ze_kernel_handle_t>>;
  table->pfnGetName = entry<"zeKernelGetName", get_name>;
  table->pfnGetProperties = entry<"zeKernelGetProperties", get_kernel_properties>;
  table->pfnSetGroupSize = exclusive_entry<"zeKernelSetGroupSize", set_group_size>;
  table->pfnSuggestGroupSize = entry<"zeKernelSuggestGroupSize", suggest_group_size>;
  table->pfnSetArgumentValue = exclusive_entry<"zeKernelSetArgumentValue", set_argument>;
  table->pfnSetIndirectAccess = exclusive_entry<"zeKernelSetIndirectAccess", set_indirect_access>;
  return ZE_RESULT_SUCCESS;
}
