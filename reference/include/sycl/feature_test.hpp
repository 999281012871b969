#pragma once

// The macros by which a program learns what this implementation offers.

// @clause{macro-language-version}
#define SYCL_LANGUAGE_VERSION 202012L
/// @clause{macro-one-feature-set} @clause{macro-feature-set} @clause{feature-set-full}
#define SYCL_FEATURE_SET_FULL 1
/// @clause{macro-implementation}
#define SYCL_IMPLEMENTATION_REFSYCL 1
// @clause{device-copyable-specialization} @clause{device-copyable-supported}
#define SYCL_DEVICE_COPYABLE 1

// @clause{external-supported}
#ifdef __REFSYCL_DEVICE_COMPILER__
/// @clause{external-supported} @clause{external-position} @clause{external-call}
/// @clause{external-first-declaration} @clause{external-linkage}
/// @clause{dialect-external-position}
#define SYCL_EXTERNAL _Pragma("refsycl_external")
#else
#define SYCL_EXTERNAL
#endif

// @clause{restrict-macro}
#define SYCL_EXT_INTEL_KERNEL_ARGS_RESTRICT 1
// @clause{cuda-macro}
#define SYCL_EXT_REFSYCL_CUDA 1
// @clause{level-zero-macro} @clause{extension-naming}
#define SYCL_EXT_REFSYCL_LEVEL_ZERO 1
// @clause{dynamic-addrspace-cast-macro}
#define SYCL_KHR_DYNAMIC_ADDRSPACE_CAST 1
// @clause{static-addrspace-cast-macro}
#define SYCL_KHR_STATIC_ADDRSPACE_CAST 1
// @clause{khr-work-item-queries-macro}
#define SYCL_KHR_WORK_ITEM_QUERIES 1
// @clause{khr-group-interface-macro}
#define SYCL_KHR_GROUP_INTERFACE 1
// @clause{free-function-queries-macro}
#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1
// @clause{group-local-memory-macro}
#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1
// @clause{printf-macro}
#define SYCL_EXT_ONEAPI_PRINTF 1
// @clause{khr-default-context-macro}
#define SYCL_KHR_DEFAULT_CONTEXT 1
// @clause{khr-max-work-groups-macro}
#define SYCL_KHR_MAX_WORK_GROUP_QUERIES 1
// tag::khr-empty[]
// @clause{khr-queue-empty-macro}
#define SYCL_KHR_QUEUE_EMPTY_QUERY 1
// end::khr-empty[]
// @clause{khr-queue-flush-macro}
#define SYCL_KHR_QUEUE_FLUSH 1
// @clause{khr-split-headers-macro}
#define SYCL_KHR_SPLIT_HEADERS 1
// @clause{enqueue-barrier-macro}
#define SYCL_EXT_ONEAPI_ENQUEUE_BARRIER 1
// @clause{accessor-require-macro}
#define SYCL_EXT_REFSYCL_ACCESSOR_REQUIRE 1
// @clause{execution-policies-macro} @clause{extension-naming}
#define SYCL_EXT_REFSYCL_EXECUTION_POLICIES 1
// @clause{dialect-macro}
#define SYCL_EXT_REFSYCL_DIALECT 1
// @clause{bfloat16-macro}
#define SYCL_EXT_ONEAPI_BFLOAT16 1
// @clause{device-global-macro}
#define SYCL_EXT_ONEAPI_DEVICE_GLOBAL 1
// @clause{dot-accumulate-macro}
#define SYCL_EXT_ONEAPI_DOT_ACCUMULATE 1
// @clause{group-load-macro}
#define SYCL_EXT_ONEAPI_GROUP_LOAD_STORE 1
// @clause{peer-access-macro}
#define SYCL_EXT_ONEAPI_PEER_ACCESS 1
// @clause{queue-priority-macro}
#define SYCL_EXT_ONEAPI_QUEUE_PRIORITY 1
// @clause{sub-group-mask-macro}
#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK 2
// @clause{usm-pointer-macro}
#define SYCL_EXT_INTEL_USM_ADDRESS_SPACES 2

// Without it, oneDPL gives one name to many kernels. @clause{dialect-unnamed-lambda}
#ifndef __SYCL_UNNAMED_LAMBDA__
#define __SYCL_UNNAMED_LAMBDA__ 1
#endif
