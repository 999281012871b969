#pragma once

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

/// Skips the test if a device lacks an aspect: `SKIP_UNLESS_ASPECT(queue.get_device(), fp64)`.
#define SKIP_UNLESS_ASPECT(device, name)                                                           \
  do {                                                                                             \
    if (!(device).has(::sycl::aspect::name)) SKIP("the device lacks aspect::" #name);              \
  } while (false)
