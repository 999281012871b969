#pragma once

// The native types of the Level Zero back end: sycl_ext_refsycl_level_zero.

#include <sycl/interop.hpp>

// Level Zero's handles point to these, so its own header is not needed to name them.
struct _ze_driver_handle_t;
struct _ze_device_handle_t;
struct _ze_context_handle_t;
struct _ze_command_list_handle_t;
struct _ze_event_handle_t;
struct _ze_module_handle_t;
struct _ze_kernel_handle_t;

namespace sycl::ext::refsycl::level_zero {

/// Who destroys a native object that is given to SYCL. Level Zero counts no references.
/// @clause{level-zero-ownership-keep} @clause{level-zero-ownership-transfer}
enum class ownership { keep, transfer };

/// The argument of `make_context`. @clause{level-zero-make-context}
struct context_input {
  _ze_context_handle_t* handle;
  std::vector<device> devices; ///< Level Zero has no query for them.
  ownership owner = ownership::keep;
};

/// The argument of `make_queue`. @clause{level-zero-make-queue}
struct queue_input {
  _ze_command_list_handle_t* handle; ///< An immediate list of a queue group that runs kernels.
  sycl::device device;
  ownership owner = ownership::keep;
  bool in_order = false;
};

/// The argument of `make_buffer`. @clause{level-zero-make-buffer}
struct buffer_input {
  void* address;
  ownership owner = ownership::keep;
};

inline sycl::detail::native_input describe_native(const context_input& input) {
  return {input.handle, input.owner == ownership::transfer, input.devices};
}

inline sycl::detail::native_input describe_native(const queue_input& input) {
  return {input.handle,
          input.owner == ownership::transfer,
          {input.device},
          input.in_order ? property_list{sycl::property::queue::in_order{}} : property_list{}};
}

inline sycl::detail::native_input describe_native(const buffer_input& input) {
  return {input.address, input.owner == ownership::transfer};
}

} // namespace sycl::ext::refsycl::level_zero

namespace sycl {
namespace detail {

// clang-format off
template <class SyclType> struct level_zero_types {};
// @clause{level-zero-native-types}
template <> struct level_zero_types<platform> : native_types<_ze_driver_handle_t*> {};
// @clause{level-zero-native-types}
template <> struct level_zero_types<device> : native_types<_ze_device_handle_t*> {};
// @clause{level-zero-native-types}
template <> struct level_zero_types<event> : native_types<_ze_event_handle_t*> {};
// @clause{level-zero-native-types}
template <> struct level_zero_types<kernel> : native_types<_ze_kernel_handle_t*> {};
// clang-format on
// @clause{level-zero-native-types}
template <>
struct level_zero_types<context>
    : native_types<ext::refsycl::level_zero::context_input, _ze_context_handle_t*> {};
// @clause{level-zero-native-types}
template <>
struct level_zero_types<queue>
    : native_types<ext::refsycl::level_zero::queue_input, _ze_command_list_handle_t*> {};
// @clause{level-zero-native-types}
template <class T, int D, class A>
struct level_zero_types<buffer<T, D, A>>
    : native_types<ext::refsycl::level_zero::buffer_input, void*> {};
// @clause{level-zero-native-types}
template <bundle_state State>
struct level_zero_types<kernel_bundle<State>>
    : native_types<_ze_module_handle_t*, std::vector<_ze_module_handle_t*>> {};

} // namespace detail

/// @clause{level-zero-native-types}
template <>
class backend_traits<backend::ext_oneapi_level_zero> {
public:
  template <class T>
  using input_type = typename detail::level_zero_types<T>::input;
  template <class T>
  using return_type = typename detail::level_zero_types<T>::result;
};

} // namespace sycl
