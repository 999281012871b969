#pragma once

// The few collective operations of which all group functions and algorithms are made. Each exists
// for the host and for devices, takes the scope of its group, and also acts as a barrier:
//
//  - `exchange<Scope>(x, source, self)`: the `x` of the work-item with linear id `source`, which in
//    a work-group is the same for all. `self` is the caller's id.
//  - `fold<Scope, Kind>(x, operation)`: a reduction or a scan, in the order of the linear ids.

#ifdef __SYCL_DEVICE_ONLY__
#include <sycl/detail/group/device_collectives.hpp>
#else
#include <sycl/detail/group/host_collectives.hpp>
#endif
