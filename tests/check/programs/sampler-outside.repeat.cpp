// A sampler repeats an image whose coordinates count in pixels.
#include <sycl/sycl.hpp>

int main() {
  const unsigned char data[32] = {};
  constexpr auto addressing = sycl::addressing_mode::repeat;
  // fix: constexpr auto coordinates = sycl::coordinate_normalization_mode::normalized;
  constexpr auto coordinates = sycl::coordinate_normalization_mode::unnormalized;
  const sycl::image_sampler sampler{addressing, coordinates, sycl::filtering_mode::nearest};
  sycl::sampled_image<2> image{data, sycl::image_format::r8g8b8a8_unorm, sampler, {4, 2}};
  const auto colours = image.get_host_access<sycl::float4>();
  colours.read(sycl::float2{1.5F, 0.5F}); // breach
  return 0;
}
