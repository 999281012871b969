#pragma once

#include <sycl/detail/abi/library_check.hpp>
// @clause{khr-split-kernels}
#include <sycl/group_algorithms.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/khr/split_headers/version.hpp>
