#pragma once

#include <sycl/address_space_cast.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/multi_ptr.hpp>
