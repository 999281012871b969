// SYCL does not say whether the centre of pixel i is at i or at i + 0.5. The tests of what it
// demands sample at i + 0.25, which is nearest to pixel i either way.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <limits>
#include <vector>

namespace {

using sycl::addressing_mode;
using values = std::vector<float>;
constexpr auto nearest = sycl::filtering_mode::nearest;
constexpr auto linear = sycl::filtering_mode::linear;
constexpr auto normalized = sycl::coordinate_normalization_mode::normalized;
constexpr auto unnormalized = sycl::coordinate_normalization_mode::unnormalized;
constexpr auto floats = sycl::image_format::r32g32b32a32_sfloat;

/// Samples one channel of a row whose four pixels are 10, 20, 30 and 40.
values samples(sycl::image_sampler sampler, values coordinates, int channel = 3) {
  const std::array row{sycl::float4(10), sycl::float4(20), sycl::float4(30), sycl::float4(40)};
  sycl::sampled_image<1> image(row.data(), floats, sampler, sycl::range(4));
  const auto pixels = image.get_host_access<sycl::float4>();
  for (float& coordinate : coordinates) coordinate = pixels.read(coordinate)[channel];
  return coordinates;
}

/// The same for normalized coordinates, a quarter of a pixel past each of the given indices.
values tiled(addressing_mode mode, values indices) {
  for (float& index : indices) index = (index + 0.25F) / 4;
  return samples({mode, normalized, nearest}, indices);
}

} // namespace

TEST_CASE("A sampler is an aggregate of three modes", "[clause:sampler-members]") {
  STATIC_CHECK(std::is_aggregate_v<sycl::image_sampler>);
  const sycl::image_sampler sampler{addressing_mode::repeat, normalized, linear};
  CHECK(sampler.addressing == addressing_mode::repeat);
  CHECK(sampler.coordinate == normalized);
  CHECK(sampler.filtering == linear);
}

TEST_CASE("The nearest pixel is found from either kind of coordinate",
          "[clause:sampler-nearest][clause:sampler-normalized]") {
  CHECK(samples({addressing_mode::none, unnormalized, nearest}, {0.25F, 1.25F, 3.25F}) ==
        values{10, 20, 40});
  CHECK(tiled(addressing_mode::none, {0, 1, 3}) == values{10, 20, 40});

  // Each axis has a size of its own. Pixel (x, y, z) is x + 2y + 8z.
  std::array<sycl::float4, 64> box{};
  for (std::size_t i = 0; i < box.size(); ++i) box[i] = sycl::float4(static_cast<float>(i));
  sycl::sampled_image<3> image(box.data(), floats, {addressing_mode::none, normalized, nearest},
                               sycl::range(2, 4, 8));
  const auto pixels = image.get_host_access<sycl::float4>();
  CHECK(pixels.read(sycl::float4(1.25F / 2, 2.25F / 4, 5.25F / 8, 0))[0] == 45);
}

TEST_CASE("Linear filtering follows the slope along each axis", "[clause:sampler-linear]") {
  // Pixel (x, y) is 4x + 8y.
  const std::array corners{sycl::float4(0), sycl::float4(4), sycl::float4(8), sycl::float4(12)};
  sycl::sampled_image<2> image(corners.data(), floats,
                               {addressing_mode::clamp_to_edge, unnormalized, linear},
                               sycl::range(2, 2));
  const auto pixels = image.get_host_access<sycl::float4>();
  const auto at = [&](float x, float y) { return pixels.read(sycl::float2(x, y))[0]; };
  CHECK(at(1, 0.75F) - at(0.75F, 0.75F) == 1);
  CHECK(at(0.75F, 1) - at(0.75F, 0.75F) == 2);

  // Pixel (x, y, z) is 4x + 8y + 16z, in every channel.
  std::array<sycl::float4, 8> cube{};
  for (std::size_t i = 0; i < cube.size(); ++i) cube[i] = sycl::float4(4 * static_cast<float>(i));
  sycl::sampled_image<3> solid(cube.data(), floats,
                               {addressing_mode::clamp_to_edge, unnormalized, linear},
                               sycl::range(2, 2, 2));
  const auto inside = solid.get_host_access<sycl::float4>();
  const sycl::float4 rise =
      inside.read(sycl::float4(1, 1, 1, 0)) - inside.read(sycl::float4(0.75F));
  for (int channel = 0; channel < 4; ++channel) CHECK(rise[channel] == 7);
}

TEST_CASE("The centre of a pixel is half way across it", "[clause:sampler-pixel-centres]") {
  CHECK(samples({addressing_mode::none, unnormalized, nearest}, {0, 0.99F, 1, 3.5F}) ==
        values{10, 10, 20, 40});
  CHECK(samples({addressing_mode::none, unnormalized, linear}, {0.5F, 1, 2.25F, 3.5F}) ==
        values{10, 15, 27.5F, 40});
  const values at{-1.125F, -0.125F, 1, 1.375F, 2.125F};
  CHECK(samples({addressing_mode::repeat, normalized, linear}, at) == values{40, 40, 25, 20, 10});
  CHECK(samples({addressing_mode::mirrored_repeat, normalized, linear}, at) ==
        values{40, 10, 40, 30, 10});
  CHECK(samples({addressing_mode::clamp, unnormalized, linear}, {-0.25F, 0, 4}) ==
        values{2.5F, 5, 20});
  CHECK(samples({addressing_mode::clamp_to_edge, unnormalized, linear}, {0, 0.75F, 3.25F, 4}) ==
        values{10, 12.5F, 37.5F, 40});

  constexpr float infinity = std::numeric_limits<float>::infinity();
  CHECK(samples({addressing_mode::clamp_to_edge, unnormalized, linear}, {-infinity, infinity}) ==
        values{10, 40});

  // At its centre a pixel has all the weight, whatever its neighbour holds.
  const std::array row{sycl::float4(1), sycl::float4(infinity)};
  sycl::sampled_image<1> image(row.data(), floats, {addressing_mode::none, unnormalized, linear},
                               sycl::range(2));
  CHECK(image.get_host_access<sycl::float4>().read(0.5F)[0] == 1);
}

TEST_CASE("Clamping to the edge gives the outermost pixel", "[clause:sampler-clamp-to-edge]") {
  for (const auto filter : {nearest, linear})
    CHECK(samples({addressing_mode::clamp_to_edge, unnormalized, filter}, {-1e30F, -2, 5, 1e30F}) ==
          values{10, 10, 40, 40});
  CHECK(samples({addressing_mode::clamp_to_edge, unnormalized, nearest},
                {-0.75F, 0.25F, 1.25F, 2.25F, 3.25F, 4.25F}) == values{10, 10, 20, 30, 40, 40});
}

TEST_CASE("Clamping gives one colour all round the image", "[clause:sampler-clamp]") {
  for (const auto filter : {nearest, linear}) {
    const values seen = samples({addressing_mode::clamp, unnormalized, filter}, {-9, -2, 6, 99});
    CHECK(seen == values(4, seen[0]));
  }

  // The border starts right at each edge, and owes nothing to the pixels there.
  const sycl::image_sampler sampler{addressing_mode::clamp, unnormalized, nearest};
  const std::array square{sycl::float4(1), sycl::float4(2), sycl::float4(3), sycl::float4(4)};
  sycl::sampled_image<2> image(square.data(), floats, sampler, sycl::range(2, 2));
  const auto pixels = image.get_host_access<sycl::float4>();
  const auto at = [&](float x, float y) { return pixels.read(sycl::float2(x, y))[3]; };
  const float border = at(-9, -9);
  CHECK(values{at(-0.75F, 1.25F), at(2.25F, 0.25F), at(1.25F, -0.75F), at(0.25F, 2.25F)} ==
        values(4, border));
  CHECK(samples(sampler, {-0.75F, 0.25F, 3.25F, 4.25F}) == values{border, 10, 40, border});
}

TEST_CASE("The border is zero", "[clause:sampler-border-colour]") {
  for (int channel = 0; channel < 4; ++channel)
    CHECK(samples({addressing_mode::clamp, unnormalized, nearest}, {-1e30F, -0.25F, 4, 1e30F},
                  channel) == values(4, 0));
  CHECK(samples({addressing_mode::clamp, unnormalized, nearest}, {0, 3.99F}) == values{10, 40});
}

TEST_CASE("Repeating tiles the image", "[clause:sampler-repeat]") {
  CHECK(tiled(addressing_mode::repeat, {-5, -4, -1, 0, 3, 4, 5, 7, 8}) ==
        values{40, 10, 40, 10, 40, 10, 20, 40, 10});
}

TEST_CASE("Mirrored repeating turns each other tile round", "[clause:sampler-mirrored-repeat]") {
  CHECK(tiled(addressing_mode::mirrored_repeat, {-8, -5, -4, -2, -1, 0, 3, 4, 5, 7, 8, 9}) ==
        values{10, 40, 40, 20, 10, 10, 40, 40, 30, 10, 10, 20});
}
