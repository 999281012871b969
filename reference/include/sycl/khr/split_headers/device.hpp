#pragma once

#include <sycl/aspect.hpp>
#include <sycl/detail/abi/library_check.hpp>
// @clause{khr-split-runtime}
#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/kernel_id.hpp>
#include <sycl/khr/split_headers/version.hpp>
