#pragma once

#include <sycl/detail/abi/library_check.hpp>
// @clause{khr-split-runtime}
#include <sycl/handler.hpp>
#include <sycl/khr/split_headers/version.hpp>
