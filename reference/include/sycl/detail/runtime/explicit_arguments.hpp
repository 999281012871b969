#pragma once

// What `handler::set_arg` does with each type of argument.

#include <sycl/backend_traits.hpp>
#include <sycl/detail/runtime/command_group.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/local_accessor.hpp>

namespace sycl::detail {

void set_value_argument(command_group& group, int index, const void* value, std::size_t bytes);
void set_pointer_argument(command_group& group, int index, const void* pointer);
void set_buffer_argument(command_group& group, int index, const accessor_link& link);
void set_local_argument(command_group& group, int index, std::size_t bytes);

/// A pointer that is an object of the driver's, and no address.
template <class T>
concept opaque_handle = std::is_same_v<T, _cl_mem*> || std::is_same_v<T, _cl_sampler*>;

// @clause{opencl-set-arg}
template <class T>
void set_argument(command_group& group, int index, const T& value) {
  static_assert(is_device_copyable_v<T>, "a kernel argument must be device copyable");
  if constexpr ((std::is_pointer_v<T> && !opaque_handle<T>) || std::is_null_pointer_v<T>)
    set_pointer_argument(group, index, value);
  else // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is passed as itself
    set_value_argument(group, index, std::addressof(value), sizeof value);
}

// @clause{opencl-set-arg} @clause{opencl-constant-argument}
template <class T, int D, access_mode Mode, target Target, access::placeholder P>
void set_argument(command_group& group, int index, const accessor<T, D, Mode, Target, P>& subject) {
  static_assert(Target != target::host_task && Target != target::host_buffer,
                "a kernel cannot take an accessor for the host");
  if constexpr (Target == target::local)
    set_local_argument(group, index, subject.byte_size());
  else
    set_buffer_argument(group, index, accessor_access::operand(subject).link);
}

template <class T, int D>
void set_argument(command_group& group, int index, const local_accessor<T, D>& subject) {
  set_local_argument(group, index, subject.byte_size());
}

} // namespace sycl::detail
