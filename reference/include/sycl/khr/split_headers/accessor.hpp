#pragma once

// @clause{khr-split-memory}
#include <sycl/accessor.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/properties.hpp>
