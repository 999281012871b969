#pragma once

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

// The checked programs leave out the device pass, unless they include this.
#undef __REFSYCL_NO_DEVICE_PASS__

/// Skips a test of what only a device compiler can do, such as reading a kernel's attributes.
#if defined(SYCL_IMPLEMENTATION_REFSYCL) && !defined(__REFSYCL_DEVICE_COMPILER__)
#define SKIP_WITHOUT_DEVICE_COMPILER() SKIP("this build has no device compiler")
#else
#define SKIP_WITHOUT_DEVICE_COMPILER() static_cast<void>(0)
#endif
