#pragma once

// The untyped half of interoperability. Each function is given the back end that the program named,
// and throws `errc::backend_mismatch` if a SYCL object is of another.

#include <sycl/backend_traits.hpp>
#include <sycl/detail/memory/buffer_core.hpp>
#include <sycl/detail/runtime/bundle_core.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>

namespace sycl::detail {

/// The argument of a `make_*` function. A back end whose input is a structure has an overload of
/// `describe_native` for it, in the structure's namespace.
struct native_input {
  void* handle = nullptr;
  bool owned = false;            ///< The program hands over the duty to destroy the object.
  std::vector<device> devices{}; ///< Those of a context, or that of a queue, if the program says.
  property_list properties{};
  bundle_ptr bundle{}; ///< Holds a kernel's program, where the driver cannot name that.
};

inline native_input describe_native(void* handle) { return {handle}; }
inline native_input describe_native(int number) {
  return {__builtin_bit_cast(void*, std::intptr_t{number})};
}

template <class Input>
std::vector<native_input> describe_each(const Input& one) {
  return {describe_native(one)};
}

template <class Input>
std::vector<native_input> describe_each(const std::vector<Input>& many) {
  std::vector<native_input> inputs;
  inputs.reserve(many.size());
  for (const Input& one : many) inputs.push_back(describe_native(one));
  return inputs;
}

// The handles behind an object, with a reference for the caller where the driver counts them.
std::vector<void*> native_handles(backend api, const platform& object);
std::vector<void*> native_handles(backend api, const device& object);
std::vector<void*> native_handles(backend api, const context& object);
std::vector<void*> native_handles(backend api, const queue& object);
std::vector<void*> native_handles(backend api, const event& object);
std::vector<void*> native_handles(backend api, const buffer_ptr& object);
std::vector<void*> native_handles(backend api, const kernel& object);
std::vector<void*> native_handles(backend api, const bundle_ptr& object, bundle_state state);

template <bundle_state State>
std::vector<void*> native_handles(backend api, const kernel_bundle<State>& object) {
  return native_handles(api, handle_access::core(object), State);
}

template <class T, int D, class A>
std::vector<void*> native_handles(backend api, const buffer<T, D, A>& object) {
  return native_handles(api, handle_access::core(object));
}

/// None, since no device of a back end with native objects holds an image.
std::vector<void*> native_images(backend api);

template <int D, class A>
std::vector<void*> native_handles(backend api, const sampled_image<D, A>& /*object*/) {
  return native_images(api);
}

template <int D, class A>
std::vector<void*> native_handles(backend api, const unsampled_image<D, A>& /*object*/) {
  return native_images(api);
}

/// For the same reason, throws `errc::feature_not_supported` where the back end is the right one.
[[noreturn]] void refuse_image(backend api, const context& owner);

platform adopt_platform(backend api, const native_input& input);
device adopt_device(backend api, const native_input& input);
context adopt_context(backend api, const native_input& input, const async_handler& on_error);
queue adopt_queue(backend api, const native_input& input, const context& owner,
                  const async_handler& on_error);
event adopt_events(backend api, const std::vector<native_input>& inputs, const context& owner);
kernel adopt_kernel(backend api, const native_input& input, const context& owner);
bundle_ptr adopt_kernels(backend api, const std::vector<native_input>& inputs, const context& owner,
                         const std::vector<device>& devices);
bundle_ptr adopt_program(backend api, const native_input& input, bundle_state state,
                         const context& owner);
bundle_ptr adopt_programs(backend api, const std::vector<native_input>& inputs, bundle_state state,
                          const context& owner, const std::vector<device>& devices);

/// `create` is given the size in bytes of the native memory, and makes the buffer for it.
void adopt_memory(backend api, const native_input& input, const context& owner,
                  const event& available, const std::function<buffer_ptr(std::size_t)>& create);

} // namespace sycl::detail
