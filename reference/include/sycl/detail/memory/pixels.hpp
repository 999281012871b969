#pragma once

// Reading and writing the pixels of an image. Only the host device has images, so all of this is
// in the library.

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/image_sampler.hpp>

#include <array>
#include <cstddef>

namespace sycl {

/// The channels of a pixel and how each is stored.
/// @clause{image-format-layout} @clause{image-format-unorm} @clause{image-format-saturates}
/// @clause{image-format-size}
enum class image_format : int {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm,
};

namespace detail {

/// Where the pixels of an image are in its storage.
struct image_layout {
  image_format format;
  int dimensions;
  extent size;   ///< Width, height and depth.
  extent stride; ///< Bytes from one pixel to the next along each axis.
  std::size_t bytes;
};

/// `pitch` is the row pitch and the slice pitch, with zero for the tightest. Throws `errc::invalid`
/// for a pitch that is too small, and `errc::memory_allocation` if the size overflows.
image_layout lay_out_image(image_format format, int dimensions, const extent& size,
                           const std::array<std::size_t, 2>& pitch);

/// Red, green, blue and alpha. A double holds the value of any channel exactly.
using colour = std::array<double, 4>;
using pixel_position = std::array<std::ptrdiff_t, 3>;

bool is_inside(const image_layout& layout, const pixel_position& position) noexcept;

/// False outside the image with `addressing_mode::none`, and for a repeating mode with unnormalized
/// coordinates.
bool is_defined_sample(const image_layout& layout, const image_sampler& sampler,
                       const std::array<float, 3>& coordinates) noexcept;

/// All zeros outside the image.
colour read_pixel(const image_layout& layout, const std::byte* storage,
                  const pixel_position& position) noexcept;

/// Does nothing outside the image.
void write_pixel(const image_layout& layout, std::byte* storage, const pixel_position& position,
                 const colour& value) noexcept;

colour sample_image(const image_layout& layout, const std::byte* storage,
                    const image_sampler& sampler, const std::array<float, 3>& coordinates) noexcept;

} // namespace detail
} // namespace sycl
