#pragma once

// sycl_khr_split_headers: every macro, and next to nothing else. Each header of this folder
// includes this one, and names the parts of <sycl/sycl.hpp> that hold what it promises.

#include <sycl/backend.hpp>
// @clause{khr-split-version} @clause{khr-split-headers-use}
#include <sycl/feature_test.hpp>
