// A kernel samples beyond an image whose sampler has no addressing mode.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  const unsigned char pixels[16] = {};
  const sycl::image_sampler sampler{sycl::addressing_mode::none,
                                    sycl::coordinate_normalization_mode::unnormalized,
                                    sycl::filtering_mode::nearest};
  sycl::sampled_image<1> image{pixels, sycl::image_format::r8g8b8a8_unorm, sampler, sycl::range{4}};
  q.submit([&](sycl::handler& h) {
    sycl::sampled_image_accessor<sycl::float4, 1> in{image, h};
    h.single_task([=] {
      // fix: in.read(3.99F);
      in.read(4.0F); // breach
    });
  });
  q.wait();
  return 0;
}
