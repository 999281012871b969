#pragma once

// sycl_khr_dynamic_addrspace_cast, for a program that uses sycl_khr_split_headers.

#include <sycl/khr/addrspace_cast.hpp>
