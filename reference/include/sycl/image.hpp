#pragma once

#include <sycl/detail/memory/image_base.hpp>
#include <sycl/image_accessor.hpp>

namespace sycl {

/// Pixels that kernels read and write at integer positions. The first dimension is the width.
///
/// `data` is a `void*` or a `std::shared_ptr<void>`. It gives the first contents, and receives the
/// last when the last copy of the image is destroyed. A pitch is in bytes.
/// @clause{image-template-parameters} @clause{image-constructors} @clause{image-no-host-data}
/// @clause{image-host-data} @clause{image-empty-shared-pointer}
template <int Dimensions = 1, class AllocatorT = image_allocator>
class unsampled_image : public detail::image_base<unsampled_image<Dimensions, AllocatorT>,
                                                  Dimensions, std::byte, AllocatorT> {
  using base = typename unsampled_image::image_base;
  using host_data = detail::image_data<void>;
  using pitch_type = detail::image_pitch<Dimensions>;

public:
  /// @clause{image-constructors}
  /// @{
  unsampled_image(image_format format, const range<Dimensions>& extents,
                  const property_list& properties = {})
      : base(host_data{}, format, extents, {}, AllocatorT{}, properties) {}
  unsampled_image(image_format format, const range<Dimensions>& extents, AllocatorT allocator,
                  const property_list& properties = {})
    requires detail::allocator_like<AllocatorT>
      : base(host_data{}, format, extents, {}, allocator, properties) {}
  unsampled_image(image_format format, const range<Dimensions>& extents, const pitch_type& pitch,
                  const property_list& properties = {})
    requires(Dimensions > 1)
      : base(host_data{}, format, extents, pitch, AllocatorT{}, properties) {}
  unsampled_image(image_format format, const range<Dimensions>& extents, const pitch_type& pitch,
                  AllocatorT allocator, const property_list& properties = {})
    requires(Dimensions > 1 && detail::allocator_like<AllocatorT>)
      : base(host_data{}, format, extents, pitch, allocator, properties) {}

  unsampled_image(const host_data& data, image_format format, const range<Dimensions>& extents,
                  const property_list& properties = {})
      : base(data, format, extents, {}, AllocatorT{}, properties) {}
  unsampled_image(const host_data& data, image_format format, const range<Dimensions>& extents,
                  AllocatorT allocator, const property_list& properties = {})
    requires detail::allocator_like<AllocatorT>
      : base(data, format, extents, {}, allocator, properties) {}
  unsampled_image(const host_data& data, image_format format, const range<Dimensions>& extents,
                  const pitch_type& pitch, const property_list& properties = {})
    requires(Dimensions > 1)
      : base(data, format, extents, pitch, AllocatorT{}, properties) {}
  unsampled_image(const host_data& data, image_format format, const range<Dimensions>& extents,
                  const pitch_type& pitch, AllocatorT allocator,
                  const property_list& properties = {})
    requires(Dimensions > 1 && detail::allocator_like<AllocatorT>)
      : base(data, format, extents, pitch, allocator, properties) {}
  /// @}

  /// @clause{image-allocator}
  AllocatorT get_allocator() const { return this->storage_.get_allocator(); }

  /// @clause{image-get-access}
  template <class DataT, access_mode Mode = detail::default_access_mode<DataT>,
            image_target Target = image_target::device>
  unsampled_image_accessor<DataT, Dimensions, Mode, Target>
  get_access(handler& group, const property_list& properties = {}) {
    return {*this, group, properties};
  }

  // @clause{image-get-access}
  template <class DataT, access_mode Mode = detail::default_access_mode<DataT>>
  host_unsampled_image_accessor<DataT, Dimensions, Mode>
  get_host_access(const property_list& properties = {}) {
    return {*this, properties};
  }

  /// Sends the write-back to contiguous memory of any type, through a pointer, an iterator or a
  /// `std::weak_ptr`, or to an output iterator of bytes. Null cancels it.
  /// @clause{image-final-data} @clause{image-final-data-bytes} @clause{image-no-write-back}
  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    if constexpr (std::is_pointer_v<Destination>)
      this->storage_.set_final_data(reinterpret_cast<std::byte*>(destination));
    else if constexpr (std::contiguous_iterator<Destination>)
      set_final_data(std::to_address(destination));
    else if constexpr (requires { destination.lock(); })
      set_final_data(destination.lock());
    else if constexpr (requires { typename Destination::weak_type; })
      this->storage_.set_final_data(std::reinterpret_pointer_cast<std::byte>(destination));
    else
      this->storage_.set_final_data(std::move(destination));
  }

  /// Forces or cancels the write-back, if it has a destination. @clause{image-forced-write-back}
  /// @clause{image-forced-write-back-unwritten}
  // @clause{image-no-write-back}
  void set_write_back(bool flag = true) { this->storage_.set_write_back(flag); }
};

/// Pixels that kernels read through a sampler. `data` is a `const void*` or a
/// `std::shared_ptr<const void>`, and is never written.
/// @clause{sampled-image-constructors} @clause{sampled-image-host-data}
template <int Dimensions = 1, class AllocatorT = image_allocator>
class sampled_image : public detail::image_base<sampled_image<Dimensions, AllocatorT>, Dimensions,
                                                const std::byte, AllocatorT> {
  using base = typename sampled_image::image_base;
  using host_data = detail::image_data<const void>;

public:
  /// @clause{sampled-image-constructors}
  /// @{
  sampled_image(const host_data& data, image_format format, image_sampler sampler,
                const range<Dimensions>& extents, const property_list& properties = {})
      : base(data, format, extents, {}, AllocatorT{}, properties), sampler_(sampler) {}
  sampled_image(const host_data& data, image_format format, image_sampler sampler,
                const range<Dimensions>& extents, const detail::image_pitch<Dimensions>& pitch,
                const property_list& properties = {})
    requires(Dimensions > 1)
      : base(data, format, extents, pitch, AllocatorT{}, properties), sampler_(sampler) {}
  /// @}

  /// These are templates so that a last argument `{}` still means the properties.
  /// @clause{sampled-image-allocator}
  /// @{
  template <class = void>
  sampled_image(const host_data& data, image_format format, image_sampler sampler,
                const range<Dimensions>& extents, AllocatorT allocator,
                const property_list& properties = {})
    requires detail::allocator_like<AllocatorT>
      : base(data, format, extents, {}, allocator, properties), sampler_(sampler) {}
  template <class = void>
  sampled_image(const host_data& data, image_format format, image_sampler sampler,
                const range<Dimensions>& extents, const detail::image_pitch<Dimensions>& pitch,
                AllocatorT allocator, const property_list& properties = {})
    requires(Dimensions > 1 && detail::allocator_like<AllocatorT>)
      : base(data, format, extents, pitch, allocator, properties), sampler_(sampler) {}

  AllocatorT get_allocator() const { return this->storage_.get_allocator(); }
  /// @}

  /// @clause{sampled-image-get-access}
  template <class DataT, image_target Target = image_target::device>
  sampled_image_accessor<DataT, Dimensions, Target>
  get_access(handler& group, const property_list& properties = {}) {
    return {*this, group, properties};
  }

  // @clause{sampled-image-get-access}
  template <class DataT>
  host_sampled_image_accessor<DataT, Dimensions>
  get_host_access(const property_list& properties = {}) {
    return {*this, properties};
  }

private:
  template <class, int>
  friend class detail::sampled_access;

  image_sampler sampler_;
};

template <detail::image_property Property, int Dimensions, class AllocatorT>
struct is_property_of<Property, unsampled_image<Dimensions, AllocatorT>> : std::true_type {};

template <detail::image_property Property, int Dimensions, class AllocatorT>
struct is_property_of<Property, sampled_image<Dimensions, AllocatorT>> : std::true_type {};

/// @clause{buffer-use-mutex-image-trait}
template <int Dimensions, class AllocatorT>
struct is_property_of<property::buffer::use_mutex, unsampled_image<Dimensions, AllocatorT>>
    : std::true_type {};

template <int Dimensions, class AllocatorT>
struct is_property_of<property::buffer::use_mutex, sampled_image<Dimensions, AllocatorT>>
    : std::true_type {};

} // namespace sycl

template <int Dimensions, class AllocatorT>
struct std::hash<sycl::unsampled_image<Dimensions, AllocatorT>>
    : sycl::detail::identity_hash<sycl::unsampled_image<Dimensions, AllocatorT>> {};

template <int Dimensions, class AllocatorT>
struct std::hash<sycl::sampled_image<Dimensions, AllocatorT>>
    : sycl::detail::identity_hash<sycl::sampled_image<Dimensions, AllocatorT>> {};
