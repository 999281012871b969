#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/functional.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/reducer.hpp>
// @clause{khr-split-kernels}
#include <sycl/reduction.hpp>
