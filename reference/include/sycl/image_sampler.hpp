#pragma once

namespace sycl {

/// What a sampled image gives for coordinates that lie outside it.
/// @clause{sampler-clamp-to-edge} @clause{sampler-clamp} @clause{sampler-repeat}
/// @clause{sampler-mirrored-repeat} @clause{sampler-border-colour}
enum class addressing_mode : int { mirrored_repeat, repeat, clamp_to_edge, clamp, none };

/// Whether a sample is one pixel or a blend of its neighbours.
/// @clause{sampler-nearest} @clause{sampler-linear} @clause{sampler-pixel-centres}
enum class filtering_mode : int { nearest, linear };

/// Whether coordinates count in pixels or in whole images. @clause{sampler-normalized}
enum class coordinate_normalization_mode : int { normalized, unnormalized };

/// How a `sampled_image` turns coordinates into a colour. @clause{sampler-members}
struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

} // namespace sycl
