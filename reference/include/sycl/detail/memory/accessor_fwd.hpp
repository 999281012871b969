#pragma once

// The accessor templates with their default arguments, for headers that only name them.

#include <sycl/access.hpp>

#include <type_traits>

namespace sycl {
namespace detail {

// @clause{accessor-default-mode}
template <class DataT>
inline constexpr access_mode default_access_mode =
    std::is_const_v<DataT> ? access_mode::read : access_mode::read_write;

} // namespace detail

template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_access_mode<DataT>,
          target AccessTarget = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor;

// @clause{dimensions-default}
template <class DataT, int Dimensions = 1>
class local_accessor;

template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_access_mode<DataT>>
class host_accessor;

} // namespace sycl
