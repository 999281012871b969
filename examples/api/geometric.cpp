// A kernel measures a triangle, and how brightly it is lit from above.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  const sycl::float3 a{0, 0, 0}, b{2, 0, 0}, c{0, 4, 3};
  const sycl::float3 to_light{0, 0, 1};

  sycl::queue queue;
  sycl::buffer<float> results{3};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{results, cgh, sycl::write_only};
    cgh.single_task([=] {
      const sycl::float3 normal = sycl::cross(b - a, c - a);
      out[0] = sycl::distance(a, c);
      out[1] = sycl::length(normal) / 2;
      out[2] = sycl::dot(sycl::normalize(normal), to_light);
    });
  });

  const sycl::host_accessor result{results};
  std::printf("side from a to c: %.2f\n", result[0]);
  std::printf("area: %.2f\n", result[1]);
  std::printf("brightness: %.2f\n", result[2]);
}
