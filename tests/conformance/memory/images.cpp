#include "support/aspects.hpp"
#include "support/errors.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <mutex>

namespace {

using sycl::access_mode;
using sycl::addressing_mode;
using sycl::filtering_mode;
using sycl::image_format;
using sycl::image_target;
using normalization = sycl::coordinate_normalization_mode;

constexpr image_format integers = image_format::r32b32g32a32_sint;
using pixel = std::array<int, 4>;

template <class T>
std::array<T, 4> channels(const sycl::vec<T, 4>& colour) {
  return {colour[0], colour[1], colour[2], colour[3]};
}

/// What a pixel holds after `colour` is written to it, and what it then reads as.
template <class Channel, class T>
auto stored(image_format format, const sycl::vec<T, 4>& colour) {
  std::pair<std::array<Channel, 4>, std::array<T, 4>> result{};
  {
    sycl::unsampled_image<1> image(result.first.data(), format, sycl::range(1));
    const auto pixels = image.get_host_access<sycl::vec<T, 4>>();
    pixels.write(0, colour);
    result.second = channels(pixels.read(0));
  }
  return result;
}

/// Checks the bytes of a format that keeps the values 1, 2, 3 and 4 as they are.
template <class Channel, class T>
void check_plain_format(image_format format) {
  const auto [bytes, colour] = stored<Channel>(format, sycl::vec<T, 4>(1, 2, 3, 4));
  CHECK(bytes == std::array<Channel, 4>{1, 2, 3, 4});
  CHECK(colour == std::array<T, 4>{1, 2, 3, 4});
}

/// Samples a row whose four pixels are 10, 20, 30 and 40.
std::vector<float> samples(sycl::image_sampler sampler, std::vector<float> coordinates) {
  const std::array row{sycl::float4(10), sycl::float4(20), sycl::float4(30), sycl::float4(40)};
  sycl::sampled_image<1> image(row.data(), image_format::r32g32b32a32_sfloat, sampler,
                               sycl::range(4));
  const auto pixels = image.get_host_access<sycl::float4>();
  for (float& coordinate : coordinates) coordinate = pixels.read(coordinate)[3];
  return coordinates;
}

/// Submits a host task that writes `value` to each channel of the first pixel.
template <class Image>
sycl::event paint(sycl::queue& queue, Image& image, int value) {
  return queue.submit([&](sycl::handler& group) {
    const auto pixels =
        image.template get_access<sycl::int4, access_mode::write, image_target::host_task>(group);
    group.host_task([=] { pixels.write(0, sycl::int4(value)); });
  });
}

template <class Accessor>
concept reads = requires(Accessor pixels) { pixels.read(0); };
template <class Accessor>
concept writes = requires(Accessor pixels) { pixels.write(0, sycl::int4()); };

template <class T>
struct counting_allocator {
  using value_type = T;
  explicit counting_allocator(std::size_t& total) : total(&total) {}
  template <class U>
  counting_allocator(const counting_allocator<U>& other) : total(other.total) {}
  T* allocate(std::size_t count) {
    *total += count * sizeof(T);
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
  std::size_t* total;
};

} // namespace

TEST_CASE("An image is as tight as its range allows",
          "[clause:image-size][clause:image-default-pitch]") {
  std::array<pixel, 24> data{};
  data[1 + 2 * 2 + 3 * 6] = {1, 2, 3, 4};
  sycl::unsampled_image<3> image(data.data(), integers, sycl::range(2, 3, 4));
  CHECK(image.get_range() == sycl::range(2, 3, 4));
  CHECK(image.size() == 24);
  CHECK(image.byte_size() >= sizeof(data));
  CHECK(image.get_pitch() == sycl::range(32, 96));
  CHECK(channels(image.get_host_access<sycl::int4>().read(sycl::int4(1, 2, 3, 99))) ==
        pixel{1, 2, 3, 4});
}

TEST_CASE("A pitch leaves gaps after rows and slices", "[clause:image-pitch]") {
  std::array<pixel, 16> data{};
  {
    sycl::unsampled_image<3> image(data.data(), integers, sycl::range(2, 2, 2),
                                   sycl::range(48, 128));
    CHECK(image.get_pitch() == sycl::range(48, 128));
    image.get_host_access<sycl::int4>().write(sycl::int4(1, 1, 1, 0), sycl::int4(7));
  }
  std::array<pixel, 16> expected{};
  expected[1 + 3 + 8] = {7, 7, 7, 7};
  CHECK(data == expected);
}

TEST_CASE("An impossible layout is refused",
          "[clause:image-invalid-layout][clause:image-too-large]") {
  CHECK_ERRC(invalid, sycl::unsampled_image<2>(integers, sycl::range(2, 2), sycl::range(31)));
  CHECK_ERRC(invalid,
             sycl::unsampled_image<3>(integers, sycl::range(2, 2, 2), sycl::range(48, 95)));
  CHECK_ERRC(invalid, sycl::unsampled_image<1>(static_cast<image_format>(99), sycl::range(1)));
  CHECK_ERRC(memory_allocation,
             sycl::unsampled_image<2>(integers, sycl::range<2>(SIZE_MAX / 16, 2)));
}

TEST_CASE("Copies of an image are the same image", "[clause:image-reference-semantics]") {
  sycl::unsampled_image<1> image(integers, sycl::range(1)), other(integers, sycl::range(1));
  auto copy = image;
  copy.get_host_access<sycl::int4>().write(0, sycl::int4(3));
  CHECK(image.get_host_access<sycl::int4>().read(0)[0] == 3);
  CHECK(copy == image);
  CHECK(other != image);
  CHECK(std::hash<decltype(image)>()(copy) == std::hash<decltype(image)>()(image));
}

TEST_CASE("An image's host memory comes from its allocator", "[clause:image-allocator]") {
  std::size_t total = 0;
  using allocator = counting_allocator<std::byte>;
  sycl::unsampled_image<1, allocator> image(integers, sycl::range(100), allocator(total));
  image.get_host_access<sycl::int4>().write(99, sycl::int4(1));
  CHECK(total >= 1600);
  CHECK(image.get_allocator().total == &total);
}

TEST_CASE("An image shares ownership of its data", "[clause:image-shared-pointer]") {
  std::shared_ptr<void> data = std::make_shared<pixel>(pixel{1, 2, 3, 4});
  const std::weak_ptr<void> observer = data;
  {
    sycl::unsampled_image<1> image(data, integers, sycl::range(1));
    data.reset();
    CHECK_FALSE(observer.expired());
    CHECK(channels(image.get_host_access<sycl::int4>().read(0)) == pixel{1, 2, 3, 4});
  }
}

TEST_CASE("Each format stores four channels of its type", "[clause:image-format-layout]") {
  check_plain_format<std::int8_t, int>(image_format::r8g8b8a8_sint);
  check_plain_format<std::int16_t, int>(image_format::r16g16b16a16_sint);
  check_plain_format<std::int32_t, int>(image_format::r32b32g32a32_sint);
  check_plain_format<std::uint8_t, unsigned>(image_format::r8g8b8a8_uint);
  check_plain_format<std::uint16_t, unsigned>(image_format::r16g16b16a16_uint);
  check_plain_format<std::uint32_t, unsigned>(image_format::r32b32g32a32_uint);
  check_plain_format<float, float>(image_format::r32g32b32a32_sfloat);

  const auto halves =
      stored<std::uint16_t>(image_format::r16b16g16a16_sfloat, sycl::half4(1, 2, -2, 0.5F));
  CHECK(halves.first == std::array<std::uint16_t, 4>{0x3c00, 0x4000, 0xc000, 0x3800});
  CHECK(static_cast<float>(halves.second[2]) == -2);
  const auto swapped =
      stored<std::uint8_t>(image_format::b8g8r8a8_unorm, sycl::float4(1, 0.2F, 0, 1));
  CHECK(swapped.first == std::array<std::uint8_t, 4>{0, 51, 255, 255});
  CHECK(swapped.second == std::array{1.0F, 0.2F, 0.0F, 1.0F});
}

TEST_CASE("A fraction is the nearest step between zero and one", "[clause:image-format-unorm]") {
  const sycl::float4 colour(0, 0.25F, 0.75F, 1);
  const auto narrow = stored<std::uint8_t>(image_format::r8g8b8a8_unorm, colour);
  CHECK(narrow.first == std::array<std::uint8_t, 4>{0, 64, 191, 255});
  CHECK(narrow.second == std::array{0.0F, 64 / 255.0F, 191 / 255.0F, 1.0F});
  const auto wide = stored<std::uint16_t>(image_format::r16g16b16a16_unorm, colour);
  CHECK(wide.first == std::array<std::uint16_t, 4>{0, 16384, 49151, 65535});
  CHECK(wide.second[1] == 16384 / 65535.0F);
}

TEST_CASE("A value that does not fit saturates", "[clause:image-format-saturates]") {
  using limits = std::numeric_limits<float>;
  CHECK(stored<std::uint8_t>(image_format::r8g8b8a8_unorm,
                             sycl::float4(-1, 2, limits::quiet_NaN(), limits::infinity()))
            .second == std::array{0.0F, 1.0F, 0.0F, 1.0F});
  CHECK(stored<std::int8_t>(image_format::r8g8b8a8_sint, sycl::int4(-129, 128, -128, 1 << 30))
            .second == pixel{-128, 127, -128, 127});
  CHECK(stored<std::uint16_t>(image_format::r16g16b16a16_uint, sycl::uint4(65536, -1U, 0, 9))
            .second == std::array{65535U, 65535U, 0U, 9U});
  CHECK(stored<std::uint32_t>(image_format::r32b32g32a32_uint, sycl::uint4(-1U)).second[0] == -1U);
}

TEST_CASE("An image reports its properties and can be bound to a context",
          "[clause:image-properties][clause:image-context-bound]") {
  namespace property = sycl::property::image;
  sycl::queue queue;
  sycl::unsampled_image<1> image(integers, sycl::range(1),
                                 {property::context_bound(queue.get_context())});
  CHECK(image.has_property<property::context_bound>());
  CHECK_FALSE(image.has_property<property::use_host_ptr>());
  CHECK(image.get_property<property::context_bound>().get_context() == queue.get_context());
  paint(queue, image, 3);
  CHECK(image.get_host_access<sycl::int4>().read(0)[0] == 3);
}

TEST_CASE("An image can work in the program's memory", "[clause:image-use-host-ptr]") {
  pixel data{};
  sycl::unsampled_image<1> image(&data, integers, sycl::range(1),
                                 {sycl::property::image::use_host_ptr()});
  const auto pixels = image.get_host_access<sycl::int4>();
  pixels.write(0, sycl::int4(4));
  CHECK(data == pixel{4, 4, 4, 4});
}

TEST_CASE("The holder of an image's mutex sees its contents", "[clause:image-use-mutex]") {
  sycl::queue queue;
  std::mutex mutex;
  pixel data{};
  sycl::unsampled_image<1> image(&data, integers, sycl::range(1),
                                 {sycl::property::image::use_mutex(mutex)});
  paint(queue, image, 6).wait();
  const std::lock_guard lock(mutex);
  CHECK(data == pixel{6, 6, 6, 6});
}

TEST_CASE("An image's contents go where the program asked",
          "[clause:image-write-back][clause:image-final-data][clause:image-no-write-back]") {
  sycl::queue queue;
  pixel own{}, asked{}, cancelled{};
  {
    sycl::unsampled_image<1> backed(&own, integers, sycl::range(1));
    paint(queue, backed, 1);
    for (int variant = 0; variant < 3; ++variant) {
      sycl::unsampled_image<1> image(integers, sycl::range(1));
      image.set_final_data(variant == 0 ? asked.data() : cancelled.data());
      if (variant == 1) image.set_write_back(false);
      if (variant == 2) image.set_final_data(nullptr);
      paint(queue, image, 1000);
    }
  }
  queue.wait();
  CHECK(own == pixel{1, 1, 1, 1});
  CHECK(asked == pixel{1000, 1000, 1000, 1000});
  CHECK(cancelled == pixel{});
}

TEST_CASE("Kernels write, read and sample pixels",
          "[clause:image-accessor-read-write][clause:sampler-linear]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  // The value at the centre of pixel (x, y) is 4x + 8y, so interpolation is exact.
  const std::array corners{sycl::float4(0), sycl::float4(4), sycl::float4(8), sycl::float4(12)};
  sycl::sampled_image<2> source(
      corners.data(), image_format::r32g32b32a32_sfloat,
      {addressing_mode::clamp_to_edge, normalization::unnormalized, filtering_mode::linear},
      sycl::range(2, 2));
  sycl::unsampled_image<2> enlarged(integers, sycl::range(3, 2));
  sycl::buffer<int, 2> result(sycl::range(2, 3));
  queue.submit([&](sycl::handler& group) {
    const auto from = source.get_access<sycl::float4>(group);
    const auto to = enlarged.get_access<sycl::int4, access_mode::write>(group);
    group.parallel_for(sycl::range(2, 3), [=](sycl::id<2> i) {
      const sycl::int2 at(static_cast<int>(i[1]), static_cast<int>(i[0]));
      to.write(at, from.read(at.convert<float>() * 0.25F + 0.5F).convert<int>());
    });
  });
  queue.submit([&](sycl::handler& group) {
    const auto from = enlarged.get_access<const sycl::int4>(group);
    const sycl::accessor to(result, group, sycl::write_only);
    group.parallel_for(sycl::range(2, 3), [=](sycl::id<2> i) {
      to[i] = from.read(sycl::int2(static_cast<int>(i[1]), static_cast<int>(i[0])))[2];
    });
  });
  const sycl::host_accessor found(result);
  CHECK(std::vector(found.begin(), found.end()) == std::vector{0, 1, 2, 2, 3, 4});
}

TEST_CASE("An accessor's mode decides what it can do", "[clause:image-accessor-modes]") {
  using reader = sycl::unsampled_image_accessor<sycl::int4, 1, access_mode::read>;
  using writer = sycl::unsampled_image_accessor<sycl::int4, 1, access_mode::write>;
  using both = sycl::host_unsampled_image_accessor<sycl::int4>;
  CHECK(std::array{reads<reader>, reads<writer>, reads<both>} == std::array{true, false, true});
  CHECK(std::array{writes<reader>, writes<writer>, writes<both>} == std::array{false, true, true});
  CHECK(std::is_same_v<reader::value_type, const sycl::int4>);
  CHECK(std::is_same_v<writer::value_type, sycl::int4>);
}

TEST_CASE("A host accessor sees what host tasks wrote",
          "[clause:image-accessor-host][clause:image-accessor-host-task]") {
  sycl::queue queue;
  sycl::unsampled_image<1> image(integers, sycl::range(1));
  for (int value = 1; value <= 50; ++value) paint(queue, image, value);
  CHECK(image.get_host_access<const sycl::int4>().read(0)[1] == 50);
}

TEST_CASE("An accessor for a kernel needs aspect::image", "[clause:image-accessor-needs-aspect]") {
  sycl::queue queue;
  const pixel data{};
  sycl::unsampled_image<1> unsampled(integers, sycl::range(1));
  sycl::sampled_image<1> sampled(&data, integers, {}, sycl::range(1));
  const auto check = [&](auto& image) {
    const auto ask = [&](sycl::handler& group) {
      image.template get_access<const sycl::int4>(group);
    };
    if (queue.get_device().has(sycl::aspect::image))
      CHECK_NOTHROW(queue.submit(ask));
    else
      CHECK_ERRC(feature_not_supported, queue.submit(ask));
  };
  check(unsampled);
  check(sampled);
}

TEST_CASE("A read-only accessor keeps its identity as const comes and goes",
          "[clause:image-accessor-identity][clause:image-accessor-const-conversion]") {
  std::array<pixel, 2> data{pixel{5, 5, 5, 5}}, copy = data;
  sycl::unsampled_image<1> unsampled(data.data(), integers, sycl::range(2));
  sycl::sampled_image<1> sampled(copy.data(), integers, {}, sycl::range(2));
  const auto check = []<class Plain, class Constant>(auto& image, auto origin) {
    const Plain plain(image);
    const Constant constant = plain;
    const Plain back = constant;
    CHECK(constant.size() == 2);
    CHECK(constant.read(origin)[0] == 5);
    CHECK(back == plain);
    CHECK(Plain(image) != plain);
  };
  check.operator()<sycl::host_unsampled_image_accessor<sycl::int4, 1, access_mode::read>,
                   sycl::host_unsampled_image_accessor<const sycl::int4>>(unsampled, 0);
  check.operator()<sycl::host_sampled_image_accessor<sycl::int4, 1>,
                   sycl::host_sampled_image_accessor<const sycl::int4, 1>>(sampled, 0.25F);
}

TEST_CASE("The nearest pixel is the one that covers the coordinate",
          "[clause:sampler-nearest][clause:sampler-normalized]") {
  using values = std::vector<float>;
  CHECK(samples({addressing_mode::none, normalization::unnormalized, filtering_mode::nearest},
                {0, 0.99F, 1, 3.5F}) == values{10, 10, 20, 40});
  CHECK(samples({addressing_mode::none, normalization::normalized, filtering_mode::nearest},
                {0, 0.24F, 0.25F, 0.9F}) == values{10, 10, 20, 40});
}

TEST_CASE("Linear filtering blends the two nearest centres", "[clause:sampler-linear]") {
  CHECK(samples({addressing_mode::none, normalization::unnormalized, filtering_mode::linear},
                {0.5F, 1, 2.25F, 3.5F}) == std::vector{10.0F, 15.0F, 27.5F, 40.0F});
}

TEST_CASE("Clamping gives the edge or the border",
          "[clause:sampler-clamp-to-edge][clause:sampler-clamp]") {
  using values = std::vector<float>;
  const values at{-1e30F, -0.25F, 0, 4, 1e30F};
  const auto clamped = [&](addressing_mode mode, filtering_mode filter) {
    return samples({mode, normalization::unnormalized, filter}, at);
  };
  CHECK(clamped(addressing_mode::clamp_to_edge, filtering_mode::nearest) ==
        values{10, 10, 10, 40, 40});
  CHECK(clamped(addressing_mode::clamp_to_edge, filtering_mode::linear) ==
        values{10, 10, 10, 40, 40});
  CHECK(clamped(addressing_mode::clamp, filtering_mode::nearest) == values{0, 0, 10, 0, 0});
  CHECK(clamped(addressing_mode::clamp, filtering_mode::linear) == values{0, 2.5F, 5, 20, 0});
}

TEST_CASE("Repeating tiles the image, plain or mirrored",
          "[clause:sampler-repeat][clause:sampler-mirrored-repeat]") {
  using values = std::vector<float>;
  const values at{-1.125F, -0.125F, 1, 1.375F, 2.125F};
  const auto tiled = [&](addressing_mode mode, filtering_mode filter) {
    return samples({mode, normalization::normalized, filter}, at);
  };
  CHECK(tiled(addressing_mode::repeat, filtering_mode::nearest) == values{40, 40, 10, 20, 10});
  CHECK(tiled(addressing_mode::repeat, filtering_mode::linear) == values{40, 40, 25, 20, 10});
  CHECK(tiled(addressing_mode::mirrored_repeat, filtering_mode::nearest) ==
        values{40, 10, 40, 30, 10});
  CHECK(tiled(addressing_mode::mirrored_repeat, filtering_mode::linear) ==
        values{40, 10, 40, 30, 10});
}
