#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/khr/split_headers/functional.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/reducer.hpp>
#include <sycl/reduction.hpp>
