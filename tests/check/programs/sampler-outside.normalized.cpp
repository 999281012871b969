// A normalized coordinate of 1 is already outside the image.
#include <sycl/sycl.hpp>

int main() {
  const unsigned char data[32] = {};
  constexpr auto addressing = sycl::addressing_mode::none;
  constexpr auto coordinates = sycl::coordinate_normalization_mode::normalized;
  const sycl::image_sampler sampler{addressing, coordinates, sycl::filtering_mode::nearest};
  sycl::sampled_image<2> image{data, sycl::image_format::r8g8b8a8_unorm, sampler, {4, 2}};
  const auto colours = image.get_host_access<sycl::float4>();
  // fix: colours.read(sycl::float2{0.5F, 0.99F});
  colours.read(sycl::float2{0.5F, 1.0F}); // breach
  return 0;
}
