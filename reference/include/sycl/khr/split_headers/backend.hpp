#pragma once

#include <sycl/backend.hpp>
#include <sycl/backend_traits.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/ext/refsycl/level_zero.hpp>
#include <sycl/interop.hpp>
#include <sycl/khr/split_headers/version.hpp>
