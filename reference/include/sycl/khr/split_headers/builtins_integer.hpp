#pragma once

#include <sycl/builtins/common.hpp> // For min, max and clamp.
// @clause{khr-split-builtins}
// @clause{khr-split-headers-use}
#include <sycl/builtins/integer.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
