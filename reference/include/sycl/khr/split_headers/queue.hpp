#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/properties.hpp>
// @clause{khr-split-runtime}
#include <sycl/queue.hpp>
