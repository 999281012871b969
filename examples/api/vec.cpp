// A kernel computes with whole vectors, and picks elements with swizzles.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<sycl::int4> results{3};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{results, cgh, sycl::write_only};
    cgh.single_task([=] {
      sycl::int4 v = sycl::int4{1, 2, 3, 4} * 10;
      // A comparison gives a mask, by which select chooses.
      out[0] = sycl::select(v, sycl::int4{0}, v > 25);
      // A swizzle reads elements in any order...
      out[1] = v.swizzle<sycl::elem::w, sycl::elem::x, 0, 1>();
      // ...and writes through to its vec.
      v.hi() += v.lo();
      out[2] = v;
    });
  });

  for (const sycl::int4& v : sycl::host_accessor{results}) {
    std::printf("%d %d %d %d\n", v.x(), v.y(), v.z(), v.w());
  }
}
