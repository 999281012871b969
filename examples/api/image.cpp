// A kernel stretches an image of two pixels to four, by linear sampling.
#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>

int main() {
  sycl::queue queue;
  if (!queue.get_device().has(sycl::aspect::image)) return 77;

  constexpr auto format = sycl::image_format::r32g32b32a32_sfloat;
  const std::array pixels{sycl::float4{0, 0, 0, 1}, sycl::float4{1, 0, 0, 1}};
  const sycl::image_sampler sampler{
      sycl::addressing_mode::clamp_to_edge,
      sycl::coordinate_normalization_mode::normalized,
      sycl::filtering_mode::linear};
  sycl::sampled_image<1> narrow{pixels.data(), format, sampler, sycl::range{2}};
  sycl::unsampled_image<1> wide{format, sycl::range{4}};

  queue.submit([&](sycl::handler& cgh) {
    const auto in = narrow.get_access<sycl::float4>(cgh);
    const auto out =
        wide.get_access<sycl::float4, sycl::access_mode::write>(cgh);
    cgh.parallel_for(wide.get_range(), [=](sycl::id<1> i) {
      const int x = static_cast<int>(i);
      const float centre = (static_cast<float>(x) + 0.5F) / 4;
      out.write(x, in.read(centre));
    });
  });

  const auto result = wide.get_host_access<const sycl::float4>();
  for (int x = 0; x < 4; ++x) std::printf("red %.2f\n", result.read(x).x());
}
