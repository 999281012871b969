#pragma once

// All of SYCL 2020, and the extensions that RefSYCL supports.

#if __cplusplus < 202002L
#error "RefSYCL needs C++20: compile with -std=c++20, or with refsycl-c++"
#endif

// @clause{header-sycl-hpp} @clause{synopsis-declarations} @clause{class-available-on-host}
#include <sycl/access.hpp>
#include <sycl/accessor.hpp>
#include <sycl/address_space_cast.hpp>
#include <sycl/aspect.hpp>
#include <sycl/atomic.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/backend.hpp>
#include <sycl/backend/opencl_scalars.hpp>
#include <sycl/backend_traits.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/buffer.hpp>
#include <sycl/builtins.hpp>
#include <sycl/context.hpp>
#include <sycl/detail/abi/library_check.hpp>
#include <sycl/device.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/device_event.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/event.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/intel/usm_pointers.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/device_global/device_global.hpp>
#include <sycl/ext/oneapi/device_queries.hpp>
#include <sycl/ext/oneapi/dot_product.hpp>
#include <sycl/ext/oneapi/experimental/bfloat16_math.hpp>
#include <sycl/ext/oneapi/experimental/group_load_store.hpp>
#include <sycl/ext/oneapi/free_function_queries.hpp>
#include <sycl/ext/oneapi/functional.hpp>
#include <sycl/ext/oneapi/group_local_memory.hpp>
#include <sycl/ext/oneapi/printf.hpp>
#include <sycl/ext/oneapi/queue_properties.hpp>
#include <sycl/ext/oneapi/scalar_aliases.hpp>
#include <sycl/ext/oneapi/sub_group_mask.hpp>
#include <sycl/ext/refsycl/cuda.hpp>
#include <sycl/ext/refsycl/level_zero.hpp>
#include <sycl/feature_test.hpp>
#include <sycl/functional.hpp>
#include <sycl/group.hpp>
#include <sycl/group_algorithms.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/h_item.hpp>
#include <sycl/half.hpp>
#include <sycl/handler.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/id.hpp>
#include <sycl/image.hpp>
#include <sycl/interop.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/item.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/kernel_handler.hpp>
#include <sycl/khr/addrspace_cast.hpp>
#include <sycl/khr/group_interface.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/khr/work_item_queries.hpp>
#include <sycl/known_identity.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/marray.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/platform.hpp>
#include <sycl/private_memory.hpp>
#include <sycl/properties.hpp>
#include <sycl/property_list.hpp>
#include <sycl/queue.hpp>
#include <sycl/range.hpp>
#include <sycl/reducer.hpp>
#include <sycl/reduction.hpp>
#include <sycl/span.hpp>
#include <sycl/specialization_id.hpp>
// @clause{header-sycl-hpp} @clause{synopsis-declarations} @clause{class-available-on-host}
#include <sycl/stream.hpp>
#include <sycl/sub_group.hpp>
#include <sycl/usm.hpp>
#include <sycl/usm_allocator.hpp>
// The list ends without the headers of the parallel algorithms. @clause{algorithm-headers}
#include <sycl/vec.hpp>

// Many programs count on these coming with SYCL. @clause{dialect-standard-headers}
#include <cassert>
#include <chrono>
#include <cstring>
#include <iostream>
