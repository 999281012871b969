#pragma once

// Deprecated, as is what it declares.

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/h_item.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/private_memory.hpp>
