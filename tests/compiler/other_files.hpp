#pragma once

#include <sycl/sycl.hpp>

SYCL_EXTERNAL int triple(int x);
/// Defined by the caller's file, so that calls go both ways.
SYCL_EXTERNAL int add_self(int x);
SYCL_EXTERNAL void store_id(const sycl::accessor<int>& to, sycl::nd_item<1> item);
[[sycl::device_has(sycl::aspect::cpu, sycl::aspect::gpu)]] SYCL_EXTERNAL void impossible();

/// Runs the other file's `store_number`, which has internal linkage.
void store_other_number(sycl::queue& queue, int* to);
/// Submits a kernel that no device compiler has seen.
void store_on_host_only(sycl::queue& queue, int* to);
