// The host changes the pixel that it has lent to an image.
#include <sycl/sycl.hpp>

int main() {
  sycl::int4 lent{0};
  sycl::unsampled_image<1> image{&lent, sycl::image_format::r32b32g32a32_sint, sycl::range{1}};
  // fix: image.get_host_access<sycl::int4>().write(0, sycl::int4{7});
  lent = 7; // breach
  const auto pixels = image.get_host_access<sycl::int4>();
  return pixels.read(0)[0] == 7 ? 0 : 3;
}
