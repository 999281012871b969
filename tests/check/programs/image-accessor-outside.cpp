// A kernel writes a pixel past the end of an image.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::unsampled_image<1> image{sycl::image_format::r8g8b8a8_unorm, sycl::range{4}};
  q.submit([&](sycl::handler& h) {
    sycl::unsampled_image_accessor<sycl::float4, 1, sycl::access_mode::write> out{image, h};
    h.single_task([=] {
      // fix: out.write(3, sycl::float4{1});
      out.write(4, sycl::float4{1}); // breach
    });
  });
  q.wait();
  return 0;
}
