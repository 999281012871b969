#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
// @clause{khr-split-types}
#include <sycl/marray.hpp>
