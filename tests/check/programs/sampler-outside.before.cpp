// The host samples just before an image whose sampler has no addressing mode.
#include <sycl/sycl.hpp>

int main() {
  const unsigned char data[32] = {};
  constexpr auto addressing = sycl::addressing_mode::none;
  constexpr auto coordinates = sycl::coordinate_normalization_mode::unnormalized;
  const sycl::image_sampler sampler{addressing, coordinates, sycl::filtering_mode::nearest};
  sycl::sampled_image<2> image{data, sycl::image_format::r8g8b8a8_unorm, sampler, {4, 2}};
  const auto colours = image.get_host_access<sycl::float4>();
  // fix: colours.read(sycl::float2{0.0F, 1.5F});
  colours.read(sycl::float2{-0.25F, 1.5F}); // breach
  return 0;
}
