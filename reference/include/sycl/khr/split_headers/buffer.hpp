#pragma once

// @clause{khr-split-memory}
#include <sycl/buffer.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/properties.hpp>
