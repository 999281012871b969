#pragma once

// The image templates, for headers that only name them.

#include <sycl/access.hpp>
#include <sycl/buffer_allocator.hpp>

#include <cstddef>

namespace sycl {

/// The allocator of an image that names none.
using image_allocator = buffer_allocator<std::byte>;

/// Where an image accessor of a command group is used.
/// @clause{image-accessor-needs-aspect} @clause{image-accessor-host-task}
enum class image_target : int { device, host_task };

template <int Dimensions, class AllocatorT>
class unsampled_image;

template <int Dimensions, class AllocatorT>
class sampled_image;

template <class DataT, int Dimensions, access_mode AccessMode, image_target AccessTarget>
class unsampled_image_accessor;

template <class DataT, int Dimensions, image_target AccessTarget>
class sampled_image_accessor;

} // namespace sycl
