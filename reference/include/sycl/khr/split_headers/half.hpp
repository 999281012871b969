#pragma once

#include <sycl/detail/abi/library_check.hpp>
// @clause{khr-split-types}
#include <sycl/half.hpp>
#include <sycl/khr/split_headers/version.hpp>
