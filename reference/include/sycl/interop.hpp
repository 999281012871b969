#pragma once

// The exchange of objects with a program that also calls a back end's driver. A function that is
// given a SYCL object of another back end than `Backend` throws `errc::backend_mismatch`.

#include <sycl/context.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/runtime/native_objects.hpp>
#include <sycl/image.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/queue.hpp>

#include <optional>

namespace sycl {

/// The native object behind a SYCL object. @clause{interop-get-native}
/// @clause{interop-get-native-mismatch} @clause{opencl-encapsulation}
/// @clause{opencl-get-native-retains} @clause{opencl-native-event} @clause{opencl-native-buffer}
template <backend Backend, class T>
backend_return_t<Backend, T> get_native(const T& object) {
  using result = backend_return_t<Backend, T>;
  // @clause{opencl-native-accessor}
  if constexpr (requires { object.get_pointer(); }) {
    REFSYCL_EXPECT(
        Backend == backend::ext_refsycl_host, clause{"interop-kernel-wrong-backend"},
        "get_native is given an accessor outside a kernel of the back end that it names");
    const typename T::value_type* const first = object.get_pointer();
    return const_cast<result>(first);
  } else {
    return detail::native_cast<result>(detail::native_handles(Backend, object));
  }
}

/// The platform with this handle. @clause{interop-same-object} @clause{interop-unknown-device}
template <backend Backend>
platform make_platform(const backend_input_t<Backend, platform>& native) {
  return detail::adopt_platform(Backend, detail::describe_each(native).front());
}

/// The device with this handle. @clause{interop-same-object} @clause{interop-unknown-device}
template <backend Backend>
device make_device(const backend_input_t<Backend, device>& native) {
  return detail::adopt_device(Backend, detail::describe_each(native).front());
}

/// A new context on a native one.
/// @clause{interop-make} @clause{opencl-make-context} @clause{interop-handlers}
template <backend Backend>
context make_context(const backend_input_t<Backend, context>& native,
                     const async_handler on_error = {}) {
  return detail::adopt_context(Backend, detail::describe_each(native).front(), on_error);
}

/// A queue whose commands go to a native one. @clause{opencl-make-queue} @clause{interop-handlers}
template <backend Backend>
queue make_queue(const backend_input_t<Backend, queue>& native, const context& owner,
                 const async_handler on_error = {}) {
  return detail::adopt_queue(Backend, detail::describe_each(native).front(), owner, on_error);
}

/// An event that completes with native ones. @clause{opencl-make-event}
template <backend Backend>
event make_event(const backend_input_t<Backend, event>& native, const context& owner) {
  return detail::adopt_events(Backend, detail::describe_each(native), owner);
}

/// A buffer that starts from native memory, once `available` is complete, and writes back to it.
/// @clause{opencl-make-buffer} @clause{opencl-buffer-write-back}
template <backend Backend, class T, int Dimensions = 1,
          class AllocatorT = buffer_allocator<std::remove_const_t<T>>>
  requires(Dimensions == 1)
buffer<T, Dimensions, AllocatorT>
make_buffer(const backend_input_t<Backend, buffer<T, Dimensions, AllocatorT>>& native,
            const context& owner, event available = {}) {
  std::optional<buffer<T, Dimensions, AllocatorT>> made;
  // @clause{opencl-buffer-size}
  detail::adopt_memory(
      Backend, detail::describe_each(native).front(), owner, available, [&](std::size_t bytes) {
        return detail::handle_access::core(made.emplace(range<1>{bytes / sizeof(T)}));
      });
  return *std::move(made);
}

/// Images on native memory. No device of a back end with native objects has `aspect::image`, so
/// these throw `errc::feature_not_supported`. @clause{opencl-no-native-images}
/// @{
template <backend Backend, int Dimensions = 1, class AllocatorT = image_allocator>
sampled_image<Dimensions, AllocatorT> make_sampled_image(
    const backend_input_t<Backend, sampled_image<Dimensions, AllocatorT>>& /*native*/,
    const context& owner, image_sampler /*sampler*/, const event& /*available*/ = {}) {
  detail::refuse_image(Backend, owner);
}
template <backend Backend, int Dimensions = 1, class AllocatorT = image_allocator>
unsampled_image<Dimensions, AllocatorT> make_unsampled_image(
    const backend_input_t<Backend, unsampled_image<Dimensions, AllocatorT>>& /*native*/,
    const context& owner, const event& /*available*/ = {}) {
  detail::refuse_image(Backend, owner);
}
/// @}

/// A bundle with a native program, compiled and linked as far as `State`.
/// @clause{opencl-make-bundle} @clause{opencl-bundle-past-state}
template <backend Backend, bundle_state State>
kernel_bundle<State>
make_kernel_bundle(const backend_input_t<Backend, kernel_bundle<State>>& native,
                   const context& owner) {
  return detail::to_bundle<State>(
      detail::adopt_program(Backend, detail::describe_each(native).front(), State, owner));
}

/// A kernel that a handler can launch with the arguments of `set_arg`.
/// @clause{opencl-make-kernel} @clause{opencl-preset-arguments} @clause{opencl-kernel-range}
template <backend Backend>
kernel make_kernel(const backend_input_t<Backend, kernel>& native, const context& owner) {
  return detail::adopt_kernel(Backend, detail::describe_each(native).front(), owner);
}

} // namespace sycl
