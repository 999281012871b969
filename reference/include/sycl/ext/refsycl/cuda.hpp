#pragma once

// The native types of the CUDA back end: sycl_ext_refsycl_cuda.

#include <sycl/interop.hpp>

// CUDA's handles point to these, so its own header is not needed to name them.
struct CUctx_st;
struct CUstream_st;
struct CUevent_st;
struct CUmod_st;
struct CUfunc_st;

namespace sycl {
namespace detail {

// clang-format off
template <class SyclType> struct cuda_types {};
// @clause{cuda-native-types}
template <> struct cuda_types<device> : native_types<int> {};
// @clause{cuda-native-types}
template <> struct cuda_types<context> : native_types<CUctx_st*, std::vector<CUctx_st*>> {};
// @clause{cuda-native-types}
template <> struct cuda_types<queue> : native_types<CUstream_st*> {};
// @clause{cuda-native-types}
template <> struct cuda_types<event> : native_types<CUevent_st*> {};
// @clause{cuda-native-types}
template <> struct cuda_types<kernel> : native_types<CUfunc_st*> {};
// clang-format on
// @clause{cuda-native-types}
template <class T, int D, class A>
struct cuda_types<buffer<T, D, A>> : native_types<std::remove_const_t<T>*> {};
// @clause{cuda-native-types}
template <bundle_state State>
struct cuda_types<kernel_bundle<State>> : native_types<CUmod_st*, std::vector<CUmod_st*>> {};
// @clause{cuda-native-accessor}
template <class T, int D, access_mode Mode, target Target, access::placeholder P>
struct cuda_types<accessor<T, D, Mode, Target, P>> {
  using result = T*;
};
// @clause{cuda-native-accessor}
template <class T, int D>
struct cuda_types<local_accessor<T, D>> {
  using result = T*;
};

} // namespace detail

/// @clause{cuda-native-types}
template <>
class backend_traits<backend::ext_oneapi_cuda> {
public:
  template <class T>
  using input_type = typename detail::cuda_types<T>::input;
  template <class T>
  using return_type = typename detail::cuda_types<T>::result;
};

} // namespace sycl
