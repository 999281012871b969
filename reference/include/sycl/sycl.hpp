#pragma once

// All of SYCL 2020, and the extensions that RefSYCL supports.

#include <sycl/access.hpp>
#include <sycl/address_space_cast.hpp>
#include <sycl/aspect.hpp>
#include <sycl/atomic.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/backend.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/device_event.hpp>
#include <sycl/exception.hpp>
#include <sycl/feature_test.hpp>
#include <sycl/group.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/h_item.hpp>
#include <sycl/half.hpp>
#include <sycl/id.hpp>
#include <sycl/item.hpp>
#include <sycl/kernel_handler.hpp>
#include <sycl/khr/addrspace_cast.hpp>
#include <sycl/marray.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/private_memory.hpp>
#include <sycl/range.hpp>
#include <sycl/specialization_id.hpp>
#include <sycl/sub_group.hpp>
#include <sycl/vec.hpp>
