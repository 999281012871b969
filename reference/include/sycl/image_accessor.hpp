#pragma once

#include <sycl/detail/memory/accessor_fwd.hpp>
#include <sycl/detail/memory/image_access.hpp>
#include <sycl/detail/memory/image_fwd.hpp>

namespace sycl {

namespace detail {
// @clause{image-accessor-host-task}
constexpr target target_of(image_target where) {
  return where == image_target::device ? target::device : target::host_task;
}
} // namespace detail

/// A command's access to an `unsampled_image`.
/// @clause{image-accessor-classes} @clause{image-accessor-command-read-write}
/// @clause{image-accessor-properties}
template <class DataT, int Dimensions, access_mode AccessMode,
          image_target AccessTarget = image_target::device>
class unsampled_image_accessor : public detail::unsampled_access<DataT, Dimensions, AccessMode> {
  using base = detail::unsampled_access<DataT, Dimensions, AccessMode>;

public:
  template <class AllocatorT>
  unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT>& image, handler& group,
                           const property_list& properties = {})
      : base(image, detail::target_of(AccessTarget), &group, properties) {}

  // @clause{image-accessor-const-conversion}
  template <detail::other_constness<DataT> Other>
  unsampled_image_accessor(
      const unsampled_image_accessor<Other, Dimensions, AccessMode, AccessTarget>& other)
      : base(other) {}
};

/// The host's access to an `unsampled_image`, outside any command. The constructor blocks like that
/// of a `host_accessor`. @clause{image-accessor-host} @clause{image-accessor-classes}
template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_access_mode<DataT>>
class host_unsampled_image_accessor
    : public detail::unsampled_access<DataT, Dimensions, AccessMode> {
  using base = detail::unsampled_access<DataT, Dimensions, AccessMode>;

public:
  template <class AllocatorT>
  host_unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT>& image,
                                const property_list& properties = {})
      : base(image, target::host_buffer, nullptr, properties) {}

  // @clause{image-accessor-const-conversion}
  template <detail::other_constness<DataT> Other>
  host_unsampled_image_accessor(
      const host_unsampled_image_accessor<Other, Dimensions, AccessMode>& other)
      : base(other) {}
};

/// A command's access to a `sampled_image`. @clause{image-accessor-classes}
template <class DataT, int Dimensions, image_target AccessTarget = image_target::device>
class sampled_image_accessor : public detail::sampled_access<DataT, Dimensions> {
  using base = detail::sampled_access<DataT, Dimensions>;

public:
  template <class AllocatorT>
  sampled_image_accessor(sampled_image<Dimensions, AllocatorT>& image, handler& group,
                         const property_list& properties = {})
      : base(image, detail::target_of(AccessTarget), &group, properties) {}

  // @clause{image-accessor-const-conversion}
  template <detail::other_constness<DataT> Other>
  sampled_image_accessor(const sampled_image_accessor<Other, Dimensions, AccessTarget>& other)
      : base(other) {}
};

/// The host's access to a `sampled_image`, outside any command. @clause{image-accessor-classes}
template <class DataT, int Dimensions>
class host_sampled_image_accessor : public detail::sampled_access<DataT, Dimensions> {
  using base = detail::sampled_access<DataT, Dimensions>;

public:
  template <class AllocatorT>
  host_sampled_image_accessor(sampled_image<Dimensions, AllocatorT>& image,
                              const property_list& properties = {})
      : base(image, target::host_buffer, nullptr, properties) {}

  // @clause{image-accessor-const-conversion}
  template <detail::other_constness<DataT> Other>
  host_sampled_image_accessor(const host_sampled_image_accessor<Other, Dimensions>& other)
      : base(other) {}
};

template <class DataT, int Dimensions, access_mode Mode, image_target Target>
struct is_property_of<property::no_init, unsampled_image_accessor<DataT, Dimensions, Mode, Target>>
    : std::true_type {};

template <class DataT, int Dimensions, access_mode Mode>
struct is_property_of<property::no_init, host_unsampled_image_accessor<DataT, Dimensions, Mode>>
    : std::true_type {};

} // namespace sycl

template <class DataT, int Dimensions, sycl::access_mode Mode, sycl::image_target Target>
struct std::hash<sycl::unsampled_image_accessor<DataT, Dimensions, Mode, Target>>
    : sycl::detail::identity_hash<sycl::unsampled_image_accessor<DataT, Dimensions, Mode, Target>> {
};

template <class DataT, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_unsampled_image_accessor<DataT, Dimensions, Mode>>
    : sycl::detail::identity_hash<sycl::host_unsampled_image_accessor<DataT, Dimensions, Mode>> {};

template <class DataT, int Dimensions, sycl::image_target Target>
struct std::hash<sycl::sampled_image_accessor<DataT, Dimensions, Target>>
    : sycl::detail::identity_hash<sycl::sampled_image_accessor<DataT, Dimensions, Target>> {};

template <class DataT, int Dimensions>
struct std::hash<sycl::host_sampled_image_accessor<DataT, Dimensions>>
    : sycl::detail::identity_hash<sycl::host_sampled_image_accessor<DataT, Dimensions>> {};
