#include <sycl/detail/memory/pixels.hpp>

#include <sycl/exception.hpp>
#include <sycl/half.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>

namespace sycl::detail {
namespace {

/// How the pixels of one format are converted.
struct codec {
  std::size_t bytes;
  colour (*decode)(const std::byte* pixel);
  void (*encode)(std::byte* pixel, const colour& value);
};

enum class meaning : std::uint8_t { value, fraction };
enum class order : std::uint8_t { rgba, bgra };

template <class Channel, meaning Meaning = meaning::value, order Order = order::rgba>
struct channels {
  using limits = std::numeric_limits<Channel>;
  using stored = std::array<Channel, 4>;
  static constexpr std::array<int, 4> slot =
      Order == order::rgba ? std::array{0, 1, 2, 3} : std::array{2, 1, 0, 3};

  // @clause{image-format-unorm} @clause{image-format-layout}
  static double widen(Channel channel) {
    if constexpr (Meaning == meaning::fraction)
      return static_cast<double>(channel) / limits::max();
    else
      return static_cast<double>(channel);
  }

  // @clause{image-format-unorm} @clause{image-format-saturates}
  static Channel narrow(double value) {
    if constexpr (std::is_integral_v<Channel>) {
      if (std::isnan(value)) return 0;
      if constexpr (Meaning == meaning::fraction) value = std::nearbyint(value * limits::max());
      return static_cast<Channel>(std::clamp<double>(value, limits::min(), limits::max()));
    } else {
      // @clause{image-format-layout}
      return Channel(static_cast<float>(value));
    }
  }

  static colour decode(const std::byte* pixel) {
    stored raw{};
    // @clause{image-host-data-alignment}
    std::memcpy(static_cast<void*>(raw.data()), pixel, sizeof(raw));
    return {widen(raw[slot[0]]), widen(raw[slot[1]]), widen(raw[slot[2]]), widen(raw[slot[3]])};
  }

  static void encode(std::byte* pixel, const colour& value) {
    stored raw{};
    for (std::size_t i = 0; i < raw.size(); ++i) raw[slot[i]] = narrow(value[i]);
    // @clause{image-host-data-alignment}
    std::memcpy(pixel, raw.data(), sizeof(raw));
  }

  static constexpr codec entry{sizeof(stored), &decode, &encode};
};

/// In the order of `image_format`.
/// @clause{image-format-size} @clause{image-format-layout}
constexpr std::array codecs{
    channels<std::uint8_t, meaning::fraction>::entry,
    channels<std::uint16_t, meaning::fraction>::entry,
    channels<std::int8_t>::entry,
    channels<std::int16_t>::entry,
    channels<std::int32_t>::entry,
    channels<std::uint8_t>::entry,
    channels<std::uint16_t>::entry,
    channels<std::uint32_t>::entry,
    channels<half>::entry,
    channels<float>::entry,
    channels<std::uint8_t, meaning::fraction, order::bgra>::entry,
};

const codec& codec_of(image_format format) { return codecs[static_cast<std::size_t>(format)]; }

/// Empty outside the image.
/// @clause{image-accessor-read-write} @clause{image-accessor-outside} @clause{sampler-clamp}
std::optional<std::size_t> offset_of(const image_layout& layout, const pixel_position& position) {
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const auto index = static_cast<std::size_t>(position[axis]);
    if (index >= layout.size[axis]) return {};
    offset += index * layout.stride[axis];
  }
  return offset;
}

/// The pixel that the addressing mode puts at `index`, a whole number of any size. The border of
/// `addressing_mode::clamp` is a pixel outside the image.
std::ptrdiff_t address(double index, double size, addressing_mode mode) {
  // @clause{sampler-repeat} @clause{sampler-mirrored-repeat}
  const auto wrapped = [index](double period) {
    const double remainder = std::fmod(index, period);
    return remainder < 0 ? remainder + period : remainder;
  };
  double found = 0;
  switch (mode) {
  case addressing_mode::repeat:
    // @clause{sampler-repeat}
    found = wrapped(size);
    break;
  case addressing_mode::mirrored_repeat:
    // @clause{sampler-mirrored-repeat}
    found = std::min(wrapped(2 * size), 2 * size - 1 - wrapped(2 * size));
    break;
  case addressing_mode::clamp:
    // @clause{sampler-clamp} @clause{sampler-border-colour}
    found = std::clamp(index, -1.0, size);
    break;
  default:
    // @clause{sampler-clamp-to-edge}
    found = std::max(0.0, std::min(index, size - 1));
  }
  return std::isnan(found) ? -1 : static_cast<std::ptrdiff_t>(found);
}

/// The two pixels along one axis that contribute to a sample.
struct neighbours {
  std::array<std::ptrdiff_t, 2> index{};
  std::array<double, 2> weight{1, 0};
};

neighbours neighbours_of(double coordinate, double size, const image_sampler& sampler) {
  // @clause{sampler-normalized}
  if (sampler.coordinate == coordinate_normalization_mode::normalized) coordinate *= size;
  // @clause{sampler-nearest} @clause{sampler-pixel-centres}
  if (sampler.filtering == filtering_mode::nearest || std::isinf(coordinate))
    return {{address(std::floor(coordinate), size, sampler.addressing), 0}};
  // @clause{sampler-pixel-centres}
  const double lower = std::floor(coordinate - 0.5);
  // @clause{sampler-pixel-centres} @clause{sampler-linear}
  const double share = coordinate - 0.5 - lower;
  // @clause{sampler-linear}
  return {{address(lower, size, sampler.addressing), address(lower + 1, size, sampler.addressing)},
          {1 - share, share}};
}

} // namespace

image_layout lay_out_image(image_format format, int dimensions, const extent& size,
                           const std::array<std::size_t, 2>& pitch) {
  if (static_cast<std::size_t>(format) >= codecs.size())
    raise(errc::invalid, clause{"image-invalid-layout"},
          std::to_string(static_cast<int>(format)) + " is not an image_format");
  image_layout layout{format, dimensions, size, {}, codec_of(format).bytes};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    // @clause{image-pitch}
    const std::size_t given = axis > 0 ? pitch[axis - 1] : 0;
    if (given != 0 && given < layout.bytes)
      raise(errc::invalid, clause{"image-invalid-layout"},
            std::string{axis == 1 ? "a row" : "a slice"} + " of the image has " +
                std::to_string(layout.bytes) + " bytes, but the pitch is " + std::to_string(given));
    // @clause{image-default-pitch} @clause{image-pitch}
    layout.stride[axis] = std::max(given, layout.bytes);
    // @clause{image-size}
    if (__builtin_mul_overflow(layout.stride[axis], size[axis], &layout.bytes))
      raise(errc::memory_allocation, clause{"image-too-large"},
            "the image's size in bytes overflows std::size_t");
  }
  return layout;
}

// @clause{image-accessor-outside}
bool is_inside(const image_layout& layout, const pixel_position& position) noexcept {
  return offset_of(layout, position).has_value();
}

// @clause{sampler-outside}
bool is_defined_sample(const image_layout& layout, const image_sampler& sampler,
                       const std::array<float, 3>& coordinates) noexcept {
  const bool is_normalized = sampler.coordinate == coordinate_normalization_mode::normalized;
  if (sampler.addressing == addressing_mode::repeat ||
      sampler.addressing == addressing_mode::mirrored_repeat)
    return is_normalized;
  // @clause{sampler-clamp} @clause{sampler-clamp-to-edge}
  if (sampler.addressing != addressing_mode::none) return true;
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    const float end = is_normalized ? 1 : static_cast<float>(layout.size[axis]);
    if (!(coordinates[axis] >= 0 && coordinates[axis] < end)) return false;
  }
  return true;
}

// @clause{model-image-elements}
colour read_pixel(const image_layout& layout, const std::byte* storage,
                  const pixel_position& position) noexcept {
  const auto offset = offset_of(layout, position);
  // @clause{sampler-border-colour}
  return offset ? codec_of(layout.format).decode(storage + *offset) : colour{};
}

// @clause{model-image-elements}
void write_pixel(const image_layout& layout, std::byte* storage, const pixel_position& position,
                 const colour& value) noexcept {
  if (const auto offset = offset_of(layout, position))
    codec_of(layout.format).encode(storage + *offset, value);
}

colour sample_image(const image_layout& layout, const std::byte* storage,
                    const image_sampler& sampler,
                    const std::array<float, 3>& coordinates) noexcept {
  std::array<neighbours, 3> axes{};
  for (int axis = 0; axis < layout.dimensions; ++axis)
    axes[axis] = neighbours_of(coordinates[axis], static_cast<double>(layout.size[axis]), sampler);

  colour blend{-0.0, -0.0, -0.0, -0.0}; // Adding to -0 keeps the sign of a zero.
  // @clause{sampler-linear}
  for (unsigned corner = 0; corner < 8; ++corner) {
    pixel_position position{};
    double weight = 1;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      position[axis] = axes[axis].index[corner >> axis & 1];
      weight *= axes[axis].weight[corner >> axis & 1];
    }
    // @clause{sampler-pixel-centres}
    if (weight == 0) continue; // The pixel may hold an infinity.
    const colour pixel = read_pixel(layout, storage, position);
    for (std::size_t i = 0; i < blend.size(); ++i) blend[i] += weight * pixel[i];
  }
  return blend;
}

} // namespace sycl::detail
