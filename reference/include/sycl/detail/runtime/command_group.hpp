#pragma once

// The operations by which the handler's templates fill in a command group. A command is a sequence
// of steps that run in order: a reduction, for one, is two kernels.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/kernel_entry.hpp>
#include <sycl/detail/runtime/device_properties.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace refsycl::core {
struct command_group;
}

namespace sycl::detail {

using refsycl::core::command_group;

struct launch_shape {
  int dimensions = 1;
  extent global{1, 1, 1};
  extent local{0, 0, 0}; ///< Given for `kernel_form::nd_range` only.
  bool has_offset = false;
};

/// A copy of a kernel's body. Its bytes are what a device receives.
struct kernel_arguments {
  std::shared_ptr<const void> body;
  std::size_t size = 0;
};

/// While one exists, an accessor that this thread copies is bound as a kernel argument.
class argument_binding {
public:
  argument_binding(command_group& group, kernel_form form) noexcept;
  argument_binding(const argument_binding&) = delete;
  argument_binding& operator=(const argument_binding&) = delete;
  ~argument_binding();
};

/// Claims the group's one command. Throws `errc::invalid` if it has one already.
void begin_command(command_group& group);

/// The device on which the command will run.
const device_properties& target_device(const command_group& group);

/// Whether that device is the host device.
bool targets_host(const command_group& group);

/// The kernel's `reqd_work_group_size`, or zeros. Throws if the device cannot run the kernel.
extent required_work_group_size(const command_group& group, const kernel_record& kernel);

/// Appends a kernel. Throws if the device cannot run it in this shape.
void add_kernel(command_group& group, const kernel_record& kernel, const launch_shape& shape,
                kernel_arguments arguments);

/// Appends a copy between host memory, USM, scratch memory or the memory of bound accessors.
void add_copy(command_group& group, void* to, const void* from, std::size_t bytes);

/// Appends a fill with `count` copies of a pattern of any size. The pattern is copied at once.
void add_fill(command_group& group, void* to, const void* pattern, std::size_t pattern_size,
              std::size_t count);

/// Runs `action` on the host after the last step, before the command counts as complete.
void add_epilogue(command_group& group, std::function<void()> action);

/// Uninitialised device memory that lasts until the command is complete.
void* scratch_memory(command_group& group, std::size_t bytes, std::size_t alignment);

/// Reserves part of each work-group's local memory, and gives its offset for `local_memory_at`.
/// `bytes` is a multiple of `alignment`.
std::size_t reserve_local_memory(command_group& group, std::size_t bytes, std::size_t alignment);

/// Keeps an object alive until the command is complete.
void keep_alive(command_group& group, std::shared_ptr<const void> object);

/// A shared object made from `value`. `std::make_shared` would instantiate some forty functions for
/// each kernel and each host task.
template <class Value, class T = std::decay_t<Value>>
std::shared_ptr<void> share(Value&& value) {
  void (*const destroy)(void*) = [](void* object) { ::delete static_cast<T*>(object); };
  return {static_cast<void*>(::new T(std::forward<Value>(value))), destroy};
}

/// Appends the kernel `body`, binding the accessors in it as it is copied. `visible` is the form of
/// kernel that the user asked for.
template <class Name, kernel_body Body>
void add_kernel(command_group& group, const launch_shape& shape, const Body& body,
                [[maybe_unused]] kernel_form visible = Body::form) {
  [[maybe_unused]] const kernel_record& kernel = define_kernel<Name>(body);
#ifndef __SYCL_DEVICE_ONLY__
  REFSYCL_CHECK(copies_as_bytes(body.function));
  kernel_arguments arguments{nullptr, sizeof(Body)};
  {
    const argument_binding binding{group, visible};
    // @clause{handler-command-owns-arguments} @clause{kernel-argument-values}
    arguments.body = share(body);
  }
  add_kernel(group, kernel, shape, std::move(arguments));
#else
  (void)group, (void)shape;
#endif
}

} // namespace sycl::detail
