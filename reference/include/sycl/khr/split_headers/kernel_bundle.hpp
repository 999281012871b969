#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/kernel.hpp>
// @clause{khr-split-kernels}
#include <sycl/kernel_bundle.hpp>
#include <sycl/kernel_id.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/specialization_id.hpp>
