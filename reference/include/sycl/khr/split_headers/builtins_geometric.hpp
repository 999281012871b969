#pragma once

// @clause{khr-split-builtins}
#include <sycl/builtins/geometric.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
