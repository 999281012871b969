#pragma once

// Deprecated, as is what it declares.

#include <sycl/half.hpp>
#include <sycl/khr/split_headers/version.hpp>
