#include "core/plan/launch_steps.hpp"

#include "backend/group_size.hpp"
#include "core/plan/queue.hpp"
#include "core/program/bundle.hpp"
#include "core/program/kernel_checks.hpp"

#include <algorithm>
#include <cstdio>

namespace refsycl::core {
namespace {

using namespace sycl::detail;

/// A work-group with an axis that the range lacks would run each point several times.
void check_axes(const extent& local, int dimensions) {
  if (std::ranges::any_of(std::span{local}.subspan(dimensions), [](auto size) { return size > 1; }))
    raise(sycl::errc::nd_range, clause{"attribute-work-group-size-dimensions"},
          "the kernel's reqd_work_group_size has more dimensions than its range");
}

/// Replaces a launch's arguments by a copy that has `addresses` from `offset` on.
void append_addresses(command_group& group, backend::launch& work, std::size_t offset,
                      std::span<void* const> addresses) {
  const auto block = std::make_shared<std::vector<std::byte>>(offset + addresses.size_bytes());
  std::ranges::copy(work.arguments, block->begin());
  std::ranges::copy(std::as_bytes(addresses), &(*block)[offset]);
  work.arguments = *block;
  keep_alive(group, block);
}

/// Gives a launch the flag of `kernel_traits::can_fail`, and has the command fail if it is set.
void add_checked_launch(command_group& group, backend::launch work, const kernel_record& kernel) {
  auto flag = group.queue.channel->context->borrow_host_flag();
  const bool is_shared = flag != nullptr;
  void* address = flag.get();
  if (!is_shared) {
    flag = std::make_shared<std::uint32_t>(0);
    address = scratch_memory(group, sizeof *flag, alignof(std::uint32_t));
    sycl::detail::add_fill(group, address, flag.get(), sizeof *flag, 1);
  }

  append_addresses(group, work, failure_flag_offset(work.arguments.size()), {&address, 1});
  group.work.steps.emplace_back(work);

  if (!is_shared) sycl::detail::add_copy(group, flag.get(), address, sizeof *flag);
  group.work.verdicts.emplace_back([flag, name = std::string{kernel.name}] {
    if (*flag != 0)
      raise(sycl::errc::kernel, clause{"kernel-assert-fails"},
            "an assertion has failed in the kernel " + name);
  });
}

} // namespace

// @clause{kernel-object-launch} @clause{opencl-kernel-range} @clause{opencl-kernel-nd-range}
void add_foreign_kernel(command_group& group, const loaded_kernel& kernel,
                        std::size_t parameter_count, kernel_form form, const launch_shape& shape) {
  check_shape(group.queue.channel->device, kernel, form, shape);
  // @clause{opencl-argument-index}
  group.parameter_count = parameter_count;
  if (is_empty(shape)) return;
  const extent local = form == kernel_form::single_task ? extent{1, 1, 1} : shape.local;
  group.work.steps.emplace_back(
      backend::launch{*kernel.driver, shape.dimensions, shape.global, local, {}, 0});
}

} // namespace refsycl::core

namespace sycl::detail {

namespace core = refsycl::core;

extent required_work_group_size(const command_group& group, const kernel_record& kernel) {
  const core::channel& user = *group.queue.channel;
  return user.context->load(kernel, user.device).traits.required_work_group_size;
}

void add_kernel(command_group& group, const kernel_record& kernel, const launch_shape& shape,
                kernel_arguments arguments) {
  const core::channel& user = *group.queue.channel;
  group.kernel_name = kernel.name;
  // @clause{use-bundle-runs} @clause{use-bundle-missing-kernel}
  if (group.bundle) group.bundle->check_holds(kernel, user.device);
  const auto& loaded = user.context->load(kernel, user.device, shape.local);
  core::check_shape(user.device, loaded, kernel.form, shape);
  // @clause{model-empty-space} @clause{kernel-empty-range} @clause{parallel-for-each-point}
  if (core::is_empty(shape)) return;

  const std::span body{static_cast<const std::byte*>(arguments.body.get()), arguments.size};
  refsycl::backend::launch work{
      *loaded.driver, shape.dimensions, shape.global, shape.local, body, 0};
  work.has_offset = shape.has_offset;
  const extent& required = loaded.traits.required_work_group_size;
  if (kernel.form == kernel_form::single_task) {
    work.local = required[0] != 0 ? required : extent{1, 1, 1};
    if (required[0] != 0) work.dimensions = 3;
  } else if (required[0] != 0) {
    core::check_axes(required, shape.dimensions);
    work.local = required;
    if (!user.device.is_in_process()) // For what it throws.
      refsycl::backend::cover(work, user.device.properties(), loaded.limits);
  }

  if (kernel.form != kernel_form::nd_range && required[0] != 0) // The kernel's own limit applies.
    core::check_shape(user.device, loaded, kernel_form::nd_range, {3, required, required});

  group.static_local_memory = std::max(group.static_local_memory, loaded.limits.local_memory);
  // Intel's driver for CPUs leaves a kernel's text in the buffer of the process's stdout.
  if (loaded.traits.prints != 0) group.work.verdicts.emplace_back([] { std::fflush(stdout); });
  // @clause{device-global-in-kernels}
  if (!user.device.is_host() && kernel.compiled->variables.size != 0)
    core::append_addresses(
        group, work, variable_addresses_offset(work.arguments.size()),
        user.context->variables.addresses(*user.context, user.device, *kernel.compiled));
  if (loaded.traits.can_fail != 0 && !user.device.is_host())
    core::add_checked_launch(group, work, kernel);
  else
    group.work.steps.emplace_back(work);
  keep_alive(group, std::move(arguments.body));
}

} // namespace sycl::detail
