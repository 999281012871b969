#pragma once

// What the four image accessors share.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/memory/accessor_link.hpp>
#include <sycl/detail/memory/pixels.hpp>
#include <sycl/half.hpp>
#include <sycl/vec.hpp>

namespace sycl::detail {

/// @clause{image-accessor-types}
template <class T>
concept colour_vector = std::is_same_v<T, int4> || std::is_same_v<T, uint4> ||
                        std::is_same_v<T, float4> || std::is_same_v<T, half4>;

/// `A` and `B` differ in `const` alone.
template <class A, class B>
concept other_constness = !std::is_same_v<A, B> && std::is_same_v<const A, const B>;

/// A scalar in one dimension, and a vector of two or four in more.
template <class T, int Dimensions>
using image_coordinates = std::conditional_t<Dimensions == 1, T, vec<T, Dimensions == 2 ? 2 : 4>>;

/// Like `link_to_buffer`, for all of an image. Throws `errc::feature_not_supported` for
/// `target::device` if the group's device has no images.
accessor_link link_to_image(const buffer_ptr& memory, access_mode mode, target where,
                            handler* group, const property_list& properties);

template <class DataT, int Dimensions, access_mode Mode>
class image_accessor_base : public with_properties<image_accessor_base<DataT, Dimensions, Mode>> {
  static_assert(colour_vector<std::remove_const_t<DataT>>,
                "an image accessor's type is int4, uint4, float4 or half4");
  // @clause{image-accessor-modes} @clause{image-accessor-command-read-write}
  static_assert(
      Mode == access_mode::read || (!std::is_const_v<DataT> && (Mode == access_mode::write ||
                                                                Mode == access_mode::read_write)),
      "an image accessor's mode is read, write or read_write, and read if its type is const");

public:
  /// @clause{image-accessor-member-types} @clause{sampled-accessor-member-types}
  /// @{
  using value_type = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;
  using reference = value_type&;
  using const_reference = const DataT&;
  /// @}

  /// @clause{image-accessor-identity}
  std::size_t size() const noexcept { return layout_.size[0] * layout_.size[1] * layout_.size[2]; }

  /// @clause{image-accessor-compare-in-kernel} @clause{image-accessor-identity}
  friend bool operator==(const image_accessor_base& a, const image_accessor_base& b) {
    return a.link_.identity() == b.link_.identity();
  }
  // @clause{image-accessor-identity}
  friend bool operator!=(const image_accessor_base& a, const image_accessor_base& b) {
    return !(a == b);
  }

protected:
  template <class, int, access_mode>
  friend class image_accessor_base;
  friend handle_access;
  friend with_properties<image_accessor_base>;

  /// @clause{image-accessor-read-plain}
  using colour_type = std::remove_const_t<DataT>;

  template <class Image>
  image_accessor_base(Image& image, target where, handler* group, const property_list& properties)
      : link_(link_to_image(image.core(), Mode, where, group, properties)), layout_(image.layout_) {
  }

  /// @clause{image-accessor-const-conversion}
  template <class Other>
  explicit image_accessor_base(const image_accessor_base<Other, Dimensions, Mode>& other)
      : link_(other.link_), layout_(other.layout_) {}

  std::byte* storage() const noexcept {
    REFSYCL_EXPECT(check::may_use_image(link_.data()), clause{"image-accessor-place"},
                   "an image accessor is used outside the kernel or host task that it is for");
    return static_cast<std::byte*>(link_.data());
  }

  // @clause{image-accessor-read-write} @clause{sampled-accessor-read}
  template <class To, class Coordinates>
  static std::array<To, 3> spread(const Coordinates& coordinates) {
    std::array<To, 3> result{};
    if constexpr (Dimensions == 1)
      result[0] = coordinates;
    else
      for (int d = 0; d < Dimensions; ++d) result[d] = coordinates[d];
    return result;
  }

  // @clause{image-accessor-read-write}
  static colour_type to_vector(const colour& value) {
    using element = typename colour_type::element_type;
    // An integer goes through a type that holds both the signed and the unsigned formats.
    using step = std::conditional_t<std::is_integral_v<element>, std::int64_t, float>;
    colour_type result;
    for (int i = 0; i < 4; ++i) result[i] = static_cast<element>(static_cast<step>(value[i]));
    return result;
  }

  const property_list& properties() const noexcept { return link_.properties(); }
  const void* identity() const noexcept { return link_.state(); }

  accessor_link link_;
  image_layout layout_;
};

// A kernel that reaches a pixel needs aspect::image, so it runs on the host device alone, and the
// device pass has no code for it.

template <class DataT, int Dimensions, access_mode Mode>
class unsampled_access : public image_accessor_base<DataT, Dimensions, Mode> {
  using base = image_accessor_base<DataT, Dimensions, Mode>;
  using position = image_coordinates<int, Dimensions>;

public:
  /// @clause{image-accessor-read-write} @clause{image-accessor-modes}
  template <std::convertible_to<position> Position>
    requires(Mode != access_mode::write)
  typename base::colour_type read([[maybe_unused]] const Position& at) const noexcept {
#ifdef __SYCL_DEVICE_ONLY__
    __refsycl_uses_aspect(aspect::image);
    return {};
#else
    return base::to_vector(read_pixel(this->layout_, this->storage(), locate(at)));
#endif
  }

  // @clause{image-accessor-read-write} @clause{image-accessor-modes}
  template <std::convertible_to<position> Position>
    requires(Mode != access_mode::read)
  void write([[maybe_unused]] const Position& at, [[maybe_unused]] const DataT& value) const {
#ifdef __SYCL_DEVICE_ONLY__
    __refsycl_uses_aspect(aspect::image);
#else
    colour channels{};
    for (int i = 0; i < 4; ++i) channels[i] = static_cast<double>(value[i]);
    write_pixel(this->layout_, this->storage(), locate(at), channels);
#endif
  }

protected:
  using base::base;

private:
  pixel_position locate(const position& at) const {
    const pixel_position pixel = base::template spread<std::ptrdiff_t>(at);
    REFSYCL_EXPECT(is_inside(this->layout_, pixel), clause{"image-accessor-outside"},
                   "a position lies outside the image");
    return pixel;
  }
};

template <class DataT, int Dimensions>
class sampled_access : public image_accessor_base<DataT, Dimensions, access_mode::read> {
  using base = image_accessor_base<DataT, Dimensions, access_mode::read>;
  using coordinates = image_coordinates<float, Dimensions>;

public:
  /// The colour that the image's sampler gives. @clause{sampled-accessor-read}
  /// @clause{sampled-accessor-read-noexcept}
  template <std::convertible_to<coordinates> Coordinates>
  typename base::colour_type read([[maybe_unused]] const Coordinates& at) const noexcept {
#ifdef __SYCL_DEVICE_ONLY__
    __refsycl_uses_aspect(aspect::image);
    return {};
#else
    const auto point = base::template spread<float, coordinates>(at);
    REFSYCL_EXPECT(is_defined_sample(this->layout_, sampler_, point), clause{"sampler-outside"},
                   "the sampler does not define this sample");
    return base::to_vector(sample_image(this->layout_, this->storage(), sampler_, point));
#endif
  }

protected:
  template <class, int>
  friend class sampled_access;

  template <class Image>
  sampled_access(Image& image, target where, handler* group, const property_list& properties)
      : base(image, where, group, properties), sampler_(image.sampler_) {}

  template <class Other>
  explicit sampled_access(const sampled_access<Other, Dimensions>& other)
      : base(other), sampler_(other.sampler_) {}

private:
  image_sampler sampler_;
};

} // namespace sycl::detail
