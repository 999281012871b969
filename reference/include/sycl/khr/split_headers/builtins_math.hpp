#pragma once

// @clause{khr-split-builtins}
#include <sycl/builtins/math.hpp>
#include <sycl/builtins/math_with_output.hpp>
#include <sycl/builtins/reduced_precision.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
