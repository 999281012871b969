#pragma once

#include <sycl/detail/abi/library_check.hpp>
#include <sycl/image.hpp>
#include <sycl/image_sampler.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/properties.hpp>
