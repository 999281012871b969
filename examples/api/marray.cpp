// An marray of five readings is calibrated and clamped in one expression.
#include <sycl/sycl.hpp>

#include <cstdio>

using readings = sycl::marray<float, 5>;

int main() {
  const readings raw{-2.0f, 0.5f, 1.0f, 3.0f, 8.0f};
  readings level{0.0f};
  {
    sycl::queue queue;
    sycl::buffer result{&level, sycl::range{1}};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor out{result, cgh, sycl::write_only};
      cgh.single_task([=] { out[0] = sycl::clamp(raw * 2 + 1, 0.0f, 10.0f); });
    });
  } // The buffer writes its element back to level.

  for (const float value : level) std::printf("%g\n", value);

  // A comparison gives a bool for each element.
  const sycl::marray<bool, 5> full = level == 10.0f;
  std::printf("some are full: %s\n", sycl::any(full) ? "yes" : "no");
  std::printf("all are full: %s\n", sycl::all(full) ? "yes" : "no");
}
