#pragma once

#include <sycl/aspect.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/known_identity.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/property_list.hpp>
