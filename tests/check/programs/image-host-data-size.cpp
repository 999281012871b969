// An image of four channels is given one float for each pixel.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  // fix: std::vector<float> pixels(32);
  std::vector<float> pixels(8);
  constexpr auto format = sycl::image_format::r32g32b32a32_sfloat;
  const sycl::unsampled_image<1> image{pixels.data(), format, sycl::range{8}}; // breach
  return 0;
}
