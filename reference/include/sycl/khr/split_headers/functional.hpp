#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/functional.hpp>
#include <sycl/khr/split_headers/version.hpp>
