// An image that is bound to one context is used in another.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: const sycl::property::image::context_bound bound{q.get_context()};
  const sycl::property::image::context_bound bound{sycl::context{q.get_device()}};
  sycl::unsampled_image<1> image{sycl::image_format::r8g8b8a8_unorm, sycl::range{4}, {bound}};
  q.submit([&](sycl::handler& h) {
    const auto out = image.get_access<sycl::float4, sycl::access_mode::write>(h); // breach
    h.single_task([=] { out.write(0, sycl::float4{1}); });
  });
  q.wait();
  return 0;
}
