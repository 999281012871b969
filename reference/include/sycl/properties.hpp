#pragma once

// The properties of queues, buffers, images and accessors.

#include <sycl/context.hpp>
#include <sycl/detail/memory/accessor_fwd.hpp>
#include <sycl/property_list.hpp>

// libstdc++ has std::mutex in a header that is a tenth the size of <mutex>.
#ifdef __GLIBCXX__
#include <bits/std_mutex.h>
#else
#include <mutex>
#endif

namespace sycl {

class queue;

template <class T, int Dimensions, class AllocatorT>
class buffer;

namespace property {

/// The accessor does not need the old values of its elements.
/// @clause{accessor-no-init-read} @clause{accessor-no-init-keeps-rest}
/// @clause{accessor-no-init-still-ordered} @clause{accessor-no-init-combined}
/// @clause{accessor-no-init-unwritten}
/// @clause{accessor-no-init-property} @clause{accessor-no-init-objects}
struct no_init {};

namespace queue {

/// The queue's events can tell when their commands were submitted, began and ended.
/// @clause{queue-profiling-aspect}
struct enable_profiling {};

/// Each command follows the one submitted before it.
/// @clause{queue-in-order}
struct in_order {};

} // namespace queue

namespace buffer {

/// The buffer's copy on the host is the memory given to its constructor.
/// @clause{buffer-use-host-ptr}
class use_host_ptr {};

/// The runtime holds a mutex for as long as a command uses the buffer.
/// @clause{buffer-use-mutex} @clause{buffer-use-mutex-current}
/// @clause{buffer-use-mutex-whole-command} @clause{buffer-use-mutex-images}
/// @clause{buffer-property-classes}
class use_mutex {
public:
  use_mutex(std::mutex& mutex) : mutex_(&mutex) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

private:
  std::mutex* mutex_;
};

/// The buffer may be used in one context only.
/// @clause{buffer-context-bound}
/// @clause{buffer-property-classes}
class context_bound {
public:
  context_bound(context bound) : context_(std::move(bound)) {}
  context get_context() const { return context_; }

private:
  context context_;
};

} // namespace buffer

/// Each means for an image what its namesake does for a buffer. @clause{image-properties}
/// @clause{image-property-classes}
namespace image {

/// @clause{image-use-host-ptr}
class use_host_ptr {};

/// @clause{image-use-mutex} @clause{image-use-mutex-held} @clause{image-use-mutex-whole-command}
class use_mutex : public buffer::use_mutex {
public:
  using buffer::use_mutex::use_mutex;
};

/// @clause{image-context-bound}
class context_bound : public buffer::context_bound {
public:
  using buffer::context_bound::context_bound;
};

} // namespace image
} // namespace property

inline constexpr property::no_init no_init;

namespace detail {

template <class Property>
concept queue_property = std::is_same_v<Property, property::queue::enable_profiling> ||
                         std::is_same_v<Property, property::queue::in_order>;

template <class Property>
concept buffer_property = std::is_same_v<Property, property::buffer::use_host_ptr> ||
                          std::is_same_v<Property, property::buffer::use_mutex> ||
                          std::is_same_v<Property, property::buffer::context_bound>;

// @clause{image-properties}
template <class Property>
concept image_property = std::is_same_v<Property, property::image::use_host_ptr> ||
                         std::is_same_v<Property, property::image::use_mutex> ||
                         std::is_same_v<Property, property::image::context_bound>;

} // namespace detail

template <class Property>
  requires detail::queue_property<Property> || detail::buffer_property<Property> ||
           detail::image_property<Property>
struct is_property<Property> : std::true_type {};

template <>
struct is_property<property::no_init> : std::true_type {};

template <detail::queue_property Property>
struct is_property_of<Property, queue> : std::true_type {};

template <detail::buffer_property Property, class T, int Dimensions, class AllocatorT>
struct is_property_of<Property, buffer<T, Dimensions, AllocatorT>> : std::true_type {};

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder Placeholder>
struct is_property_of<property::no_init, accessor<T, Dimensions, Mode, Target, Placeholder>>
    : std::true_type {};

// @clause{accessor-no-init-property}
template <class T, int Dimensions, access_mode Mode>
struct is_property_of<property::no_init, host_accessor<T, Dimensions, Mode>> : std::true_type {};

} // namespace sycl
