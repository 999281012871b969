// The host writes the pixel before the first of a row.
#include <sycl/sycl.hpp>

int main() {
  sycl::unsampled_image<2> image{sycl::image_format::r8g8b8a8_unorm, sycl::range{4, 2}};
  const auto pixels = image.get_host_access<sycl::float4>();
  // fix: pixels.write(sycl::int2{0, 1}, sycl::float4{1});
  pixels.write(sycl::int2{-1, 1}, sycl::float4{1}); // breach
  return 0;
}
