#pragma once

// sycl_khr_max_work_group_queries, for a program that uses sycl_khr_split_headers.

// @clause{khr-split-other-extensions}
#include <sycl/info/device.hpp>
