#pragma once

// The names that SYCL's function objects had in oneAPI before SYCL 2020.

#include <sycl/functional.hpp>

namespace sycl::ext::oneapi {

/// @name The function objects of SYCL, under their older names
/// @clause{dialect-function-objects}
/// @{
template <class T = void>
using plus = sycl::plus<T>;
template <class T = void>
using multiplies = sycl::multiplies<T>;
template <class T = void>
using bit_and = sycl::bit_and<T>;
template <class T = void>
using bit_or = sycl::bit_or<T>;
template <class T = void>
using bit_xor = sycl::bit_xor<T>;
template <class T = void>
using minimum = sycl::minimum<T>;
template <class T = void>
using maximum = sycl::maximum<T>;
/// @}

} // namespace sycl::ext::oneapi
