#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/memory/accessor_fwd.hpp>
#include <sycl/detail/memory/image_fwd.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

// OpenCL's handles point to these, so its own header is not needed to name them.
struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_event;
struct _cl_mem;
struct _cl_sampler;
struct _cl_program;
struct _cl_kernel;

namespace sycl {

enum class bundle_state : int;
template <class T, int Dimensions, class AllocatorT>
class buffer;
class context;
class device;
class event;
class kernel;
template <bundle_state State>
class kernel_bundle;
class platform;
class queue;

/// Whether programs can be built for a back end. Drivers are found at run time, so each is active.
/// @clause{backend-macros} @clause{opencl-active}
template <backend Backend>
struct is_backend_active : std::bool_constant<Backend != backend::ext_oneapi_hip> {};

/// Has the alias templates `input_type` and `return_type`, which map SYCL's classes to native ones.
/// @clause{interop-traits-specialized} @clause{interop-classes} @clause{interop-supported-classes}
template <backend Backend>
class backend_traits;

/// What `make_*` takes to make a `SyclType`. @clause{interop-traits}
template <backend Backend, class SyclType>
using backend_input_t = typename backend_traits<Backend>::template input_type<SyclType>;

/// What `get_native` gives for a `SyclType`. @clause{interop-traits}
template <backend Backend, class SyclType>
using backend_return_t = typename backend_traits<Backend>::template return_type<SyclType>;

namespace detail {

template <class Input, class Return = Input>
struct native_types {
  using input = Input;
  using result = Return;
};

// clang-format off
// @clause{interop-handle-available} @clause{interop-supported-classes}
template <class SyclType> struct opencl_types {};
template <> struct opencl_types<platform> : native_types<_cl_platform_id*> {};
template <> struct opencl_types<device> : native_types<_cl_device_id*> {};
// @clause{model-backend-headers}
template <> struct opencl_types<context> : native_types<_cl_context*> {};
template <> struct opencl_types<queue> : native_types<_cl_command_queue*> {};
template <> struct opencl_types<event> : native_types<std::vector<_cl_event*>> {};
template <> struct opencl_types<kernel> : native_types<_cl_kernel*> {};
// clang-format on
// @clause{opencl-native-types}
template <class T, int D, class A>
struct opencl_types<buffer<T, D, A>> : native_types<_cl_mem*, std::vector<_cl_mem*>> {};
template <int D, class A>
struct opencl_types<sampled_image<D, A>> : native_types<_cl_mem*, std::vector<_cl_mem*>> {};
template <int D, class A>
struct opencl_types<unsampled_image<D, A>> : native_types<_cl_mem*, std::vector<_cl_mem*>> {};
template <bundle_state State>
struct opencl_types<kernel_bundle<State>> : native_types<_cl_program*, std::vector<_cl_program*>> {
};
// @clause{opencl-kernel-native-types} @clause{interop-classes}
template <class T, int D, access_mode Mode, target Target, access::placeholder P>
struct opencl_types<accessor<T, D, Mode, Target, P>> {
  using result = T*;
};
template <class T, int D>
struct opencl_types<local_accessor<T, D>> {
  using result = T*;
};

/// Gives untyped handles the form of a `backend_return_t`: a vector of them, or the first.
template <class Result>
Result native_cast(const std::vector<void*>& handles) {
  if constexpr (std::is_pointer_v<Result>) {
    return static_cast<Result>(handles.empty() ? nullptr : handles.front());
  } else if constexpr (std::is_integral_v<Result>) {
    return static_cast<Result>(reinterpret_cast<std::intptr_t>(handles.front()));
  } else {
    Result result;
    result.reserve(handles.size());
    for (void* handle : handles) result.push_back(static_cast<typename Result::value_type>(handle));
    return result;
  }
}

} // namespace detail

/// @clause{opencl-native-types} @clause{opencl-kernel-native-types}
/// @clause{interop-traits-specialized}
template <>
class backend_traits<backend::opencl> {
public:
  template <class T>
  using input_type = typename detail::opencl_types<T>::input;
  template <class T>
  using return_type = typename detail::opencl_types<T>::result;
};

/// The host back end has no native objects. @clause{interop-host}
template <>
class backend_traits<backend::ext_refsycl_host> {
public:
  template <class T>
  using input_type = void*;
  template <class T>
  using return_type = void*;
};

/// Nor has the native CPU back end.
template <>
class backend_traits<backend::ext_oneapi_native_cpu>
    : public backend_traits<backend::ext_refsycl_host> {};

} // namespace sycl
