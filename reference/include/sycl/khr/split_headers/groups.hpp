#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/device_event.hpp>
#include <sycl/group.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/sub_group.hpp>
