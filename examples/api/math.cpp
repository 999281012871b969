// A kernel calls mathematical functions on scalars and on vectors.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<sycl::float2> results{4};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{results, cgh, sycl::write_only};
    cgh.single_task([=] {
      out[0] = {sycl::sqrt(2.0f), sycl::hypot(3.0f, 4.0f)};
      // On a vec, a function works element by element.
      out[1] = sycl::exp(sycl::float2{1.0f, 2.0f});
      // These two differ only in a tie.
      out[2] = {sycl::round(2.5f), sycl::rint(2.5f)};
      // A second result comes back through a pointer.
      float cosine = 0.0f;
      const float sine = sycl::sincos(1.0f, &cosine);
      out[3] = {sine, cosine};
    });
  });

  const char* names[] = {"sqrt, hypot", "exp", "round, rint", "sincos"};
  const sycl::host_accessor pairs{results};
  for (int i = 0; i < 4; ++i) {
    std::printf("%-12s %.3f %.3f\n", names[i], pairs[i].x(), pairs[i].y());
  }
}
