#pragma once

#include <sycl/sycl.hpp>

/// Defined by loaded_library.cpp.
template <int Number>
class library_kernel;

/// Defined by later_file.cpp. The kernel reads the constant.
class later_kernel;
inline constexpr sycl::specialization_id<int> later_constant{7};
void store_later(sycl::queue& queue, int* to);
