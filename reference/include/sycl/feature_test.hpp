#pragma once

// The macros by which a program learns what this implementation offers.

#define SYCL_LANGUAGE_VERSION 202012L
#define SYCL_FEATURE_SET_FULL 1
#define SYCL_IMPLEMENTATION_REFSYCL 1

#ifdef __REFSYCL_DEVICE_COMPILER__
#define SYCL_EXTERNAL [[clang::sycl_external]]
#else
#define SYCL_EXTERNAL
#endif

#define SYCL_EXT_INTEL_KERNEL_ARGS_RESTRICT 1
#define SYCL_KHR_DYNAMIC_ADDRSPACE_CAST 1
#define SYCL_KHR_STATIC_ADDRSPACE_CAST 1
