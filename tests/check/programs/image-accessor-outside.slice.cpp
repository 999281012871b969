// The host reads a pixel of the slice after the last.
#include <sycl/sycl.hpp>

int main() {
  unsigned char data[96] = {};
  sycl::unsampled_image<3> image{data, sycl::image_format::r8g8b8a8_unorm, sycl::range{4, 3, 2}};
  const auto pixels = image.get_host_access<const sycl::float4>();
  // fix: pixels.read(sycl::int4{3, 2, 1, 0});
  pixels.read(sycl::int4{3, 2, 2, 0}); // breach
  return 0;
}
