// A host task writes through an image accessor that is meant for a kernel.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::unsampled_image<1> image{sycl::image_format::r8g8b8a8_unorm, sycl::range{4}};
  q.submit([&](sycl::handler& h) {
    // fix: constexpr auto target = sycl::image_target::host_task;
    constexpr auto target = sycl::image_target::device;
    const auto out = image.get_access<sycl::float4, sycl::access_mode::write, target>(h);
    h.host_task([=] {
      out.write(0, sycl::float4{1}); // breach
    });
  });
  q.wait();
  return 0;
}
