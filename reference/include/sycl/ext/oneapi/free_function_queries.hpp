#pragma once

// sycl_ext_oneapi_free_function_queries: other names for sycl_khr_work_item_queries.

#include <sycl/khr/work_item_queries.hpp>

namespace sycl::ext::oneapi::this_work_item {

/// @clause{oneapi-this-work-item}
template <int Dimensions>
nd_item<Dimensions> get_nd_item() {
  return khr::this_nd_item<Dimensions>();
}

/// @clause{oneapi-this-work-item}
template <int Dimensions>
group<Dimensions> get_work_group() {
  return khr::this_group<Dimensions>();
}

/// @clause{oneapi-this-work-item}
inline sub_group get_sub_group() { return khr::this_sub_group(); }

} // namespace sycl::ext::oneapi::this_work_item

namespace sycl::ext::oneapi::experimental {

/// @name The same queries, under the names that they had first
/// @clause{dialect-older-queries}
/// @{
template <int Dimensions>
nd_item<Dimensions> this_nd_item() {
  return khr::this_nd_item<Dimensions>();
}
template <int Dimensions>
group<Dimensions> this_group() {
  return khr::this_group<Dimensions>();
}
inline sub_group this_sub_group() { return khr::this_sub_group(); }
/// @}

} // namespace sycl::ext::oneapi::experimental
