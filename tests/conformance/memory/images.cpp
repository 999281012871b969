// Making an image: its arguments, its shape, its formats and its properties.

#include "image_support.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <cstdint>
#include <limits>
#include <mutex>
#include <thread>
#include <vector>

namespace {

using namespace image_support;
using sycl::image_format;
using sycl::range;
namespace property = sycl::property::image;
using allocator = counting_allocator<>;

/// What a pixel holds after `colour` is written to it, and what it then reads as.
template <class Channel, class T>
auto stored(image_format format, const sycl::vec<T, 4>& colour) {
  std::pair<std::array<Channel, 4>, std::array<T, 4>> result{};
  {
    sycl::unsampled_image<1> image(result.first.data(), format, range(1));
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

/// Constructs an image of 2 by 3 pixels from `arguments`, without and with a property.
template <class Image, class... Arguments>
void check_construction(std::size_t pitch, const auto& check_more, Arguments&&... arguments) {
  const sycl::context context;
  for (const bool is_bound : {false, true}) {
    Image image = is_bound
                      ? Image(arguments..., sycl::property_list{property::context_bound(context)})
                      : Image(arguments...);
    CHECK(image.get_range() == range(2, 3));
    CHECK(image.get_pitch() == range(pitch));
    CHECK(image.template has_property<property::context_bound>() == is_bound);
    check_more(image);
  }
}

template <class Image>
concept has_pitch = requires(const Image& image) { image.get_pitch(); };

} // namespace

TEST_CASE("An image has one dimension and the image allocator by default",
          "[clause:image-template-parameters]") {
  using sycl::image_allocator, sycl::sampled_image, sycl::unsampled_image;
  STATIC_CHECK(std::is_same_v<unsampled_image<>, unsampled_image<1, image_allocator>>);
  STATIC_CHECK(std::is_same_v<sampled_image<>, sampled_image<1, image_allocator>>);
  const pixel data{};
  CHECK(unsampled_image<3, allocator>(integers, range(1, 2, 3)).size() == 6);
  CHECK(sampled_image<2, allocator>(&data, integers, nearest, range(1, 1)).size() == 1);
}

TEST_CASE("An unsampled image takes each combination of its optional arguments",
          "[clause:image-constructors]") {
  using image = sycl::unsampled_image<2, allocator>;
  std::size_t total = 0;
  bool has_data = false;
  const auto check_data = [&](image& made) {
    if (has_data) CHECK(made.get_host_access<sycl::int4>().read(sycl::int2(1, 0))[0] == 2);
  };
  const auto given = [&](image& made) {
    CHECK(made.get_allocator().total == &total);
    check_data(made);
  };
  const auto by_default = [&](image& made) {
    CHECK(made.get_allocator().total == nullptr);
    check_data(made);
  };
  const auto check_with = [&](auto&... data) {
    has_data = sizeof...(data) != 0;
    const range extent(2, 3);
    check_construction<image>(32, by_default, data..., integers, extent);
    check_construction<image>(32, given, data..., integers, extent, allocator(total));
    check_construction<image>(48, by_default, data..., integers, extent, range(48));
    check_construction<image>(48, given, data..., integers, extent, range(48), allocator(total));
  };
  std::shared_ptr<void> shared =
      std::make_shared<std::array<pixel, 9>>(std::array<pixel, 9>{grey(1), grey(2)});
  void* const raw = shared.get();
  check_with();
  check_with(raw);
  check_with(shared);
  STATIC_CHECK_FALSE(
      std::is_constructible_v<sycl::unsampled_image<1>, image_format, range<1>, range<1>>);
}

TEST_CASE("A sampled image takes each combination of its optional arguments",
          "[clause:sampled-image-constructors]") {
  using image = sycl::sampled_image<2>;
  std::array<pixel, 9> pixels{grey(1), grey(2)};
  const auto samples = [](image& made) { // Only the sampler defines a read beyond the edge.
    CHECK(made.get_host_access<sycl::int4>().read(sycl::float2(7.25F, 0.25F))[0] == 2);
  };
  const auto check_with = [&](auto& data) {
    check_construction<image>(32, samples, data, integers, nearest, range(2, 3));
    check_construction<image>(48, samples, data, integers, nearest, range(2, 3), range(48));
  };
  std::shared_ptr<const void> shared = std::make_shared<decltype(pixels)>(pixels);
  const void* const raw = pixels.data();
  check_with(raw);
  check_with(shared);
  CHECK(sycl::sampled_image<1>(raw, integers, nearest, range(1), {}).size() == 1);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::sampled_image<1>, const void*, image_format,
                                             sycl::image_sampler, range<1>, range<1>>);
}

TEST_CASE("A sampled image can be given an allocator", "[clause:sampled-image-allocator]") {
  using image = sycl::sampled_image<2, allocator>;
  std::size_t total = 0;
  const std::array<pixel, 9> pixels{};
  const auto given = [&](image& made) { CHECK(made.get_allocator().total == &total); };
  check_construction<image>(32, given, &pixels, integers, nearest, range(2, 3), allocator(total));
  check_construction<image>(48, given, &pixels, integers, nearest, range(2, 3), range(48),
                            allocator(total));
  CHECK(image(&pixels, integers, nearest, range(2, 3)).get_allocator().total == nullptr);
}

TEST_CASE("An image is as tight as its range allows",
          "[clause:image-size][clause:image-default-pitch]") {
  std::array<pixel, 24> data{};
  data[1 + 2 * 2 + 3 * 6] = grey(5);
  const auto check_shape = [](const auto& image) {
    CHECK(image.get_range() == range(2, 3, 4));
    CHECK(image.size() == 24);
    CHECK(image.byte_size() >= sizeof(data));
    CHECK(image.get_pitch() == range(32, 96));
    STATIC_CHECK(noexcept(image.size()));
    STATIC_CHECK(noexcept(image.byte_size()));
  };
  check_shape(sycl::sampled_image<3>(data.data(), integers, nearest, range(2, 3, 4)));
  sycl::unsampled_image<3> image(data.data(), integers, range(2, 3, 4));
  check_shape(image);
  CHECK(channels(image.get_host_access<sycl::int4>().read(sycl::int4(1, 2, 3, 0))) == grey(5));
  CHECK(sycl::unsampled_image<1>(integers, range(5)).size() == 5);
  CHECK(sycl::unsampled_image<2>(integers, range(2, 3), range(48)).byte_size() >= 2 * 48 + 32);
}

TEST_CASE("A pitch leaves gaps after rows and slices", "[clause:image-pitch]") {
  alignas(128) std::array<pixel, 18> data{}; // The next test has data that is not aligned.
  {
    sycl::unsampled_image<3> image(data.data(), integers, range(2, 2, 2), range(48, 144));
    CHECK(image.get_pitch() == range(48, 144));
    image.get_host_access<sycl::int4>().write(sycl::int4(1, 1, 1, 0), sycl::int4(7));
  }
  std::array<pixel, 18> expected{};
  expected[1 + 3 + 9] = grey(7);
  CHECK(data == expected);
  STATIC_CHECK_FALSE(has_pitch<sycl::unsampled_image<1>>);
  STATIC_CHECK_FALSE(has_pitch<sycl::sampled_image<1>>);
}

TEST_CASE("Host data may be aligned for a channel alone", "[clause:image-host-data-alignment]") {
  struct alignas(128) {
    int gap;
    std::array<pixel, 18> data;
  } storage{};
  auto& data = storage.data;
  const sycl::int4 first(0), last(1, 1, 1, 0);
  for (const range<2> pitch : {range(32, 64), range(48, 144)}) {
    CAPTURE(pitch[0]);
    pixel& last_pixel = data[1 + (pitch[0] + pitch[1]) / sizeof(pixel)];
    data[0] = grey(1), last_pixel = grey(2);
    {
      sycl::unsampled_image<3> image(data.data(), integers, range(2, 2, 2), pitch);
      const auto pixels = image.get_host_access<sycl::int4>();
      CHECK(channels(pixels.read(first)) == grey(1));
      CHECK(channels(pixels.read(last)) == grey(2));
      pixels.write(first, sycl::int4(3));
      pixels.write(last, sycl::int4(4));
    }
    CHECK(data[0] == grey(3));
    CHECK(last_pixel == grey(4));
  }
  data[0] = grey(5);
  sycl::sampled_image<1> sampled(data.data(), integers, nearest, range(1));
  CHECK(channels(sampled.get_host_access<sycl::int4>().read(0.25F)) == grey(5));
}

TEST_CASE("An impossible layout is refused",
          "[clause:image-invalid-layout][clause:image-too-large]") {
  CHECK_ERRC(invalid, sycl::unsampled_image<2>(integers, range(2, 2), range(31)));
  CHECK_ERRC(invalid, sycl::unsampled_image<3>(integers, range(2, 2, 2), range(48, 95)));
  CHECK_NOTHROW(sycl::unsampled_image<3>(integers, range(2, 2, 2), range(32, 64)));
  CHECK_NOTHROW(sycl::unsampled_image<3>(integers, range(2, 2, 2), range(48, 96)));
  CHECK(sycl::unsampled_image<3>(integers, range(2, 2, 2), range(0, 0)).get_pitch() ==
        range(32, 64));
  for (const int format : {-1, static_cast<int>(image_format::b8g8r8a8_unorm) + 1, 99})
    CHECK_ERRC(invalid, sycl::unsampled_image<1>(static_cast<image_format>(format), range(1)));
  CHECK_NOTHROW(sycl::unsampled_image<1>(image_format::b8g8r8a8_unorm, range(1)));
  const pixel data{};
  CHECK_ERRC(invalid, sycl::sampled_image<2>(&data, integers, nearest, range(1, 1), range(15)));
  // These sizes wrap round to nothing, and to one pixel.
  CHECK_ERRC(memory_allocation, sycl::unsampled_image<1>(integers, range<1>(SIZE_MAX / 16 + 1)));
  CHECK_ERRC(memory_allocation,
             sycl::sampled_image<1>(&data, integers, nearest, range<1>(SIZE_MAX / 16 + 2)));
  CHECK_ERRC(memory_allocation, sycl::unsampled_image<2>(integers, range<2>(SIZE_MAX / 16, 2)));
}

TEST_CASE("Copies of an image are the same image", "[clause:image-reference-semantics]") {
  const auto check = []<class Image>(const Image& image, const Image& other) {
    const Image copy = image; // NOLINT(performance-unnecessary-copy-initialization)
    CHECK(copy == image);
    CHECK_FALSE(copy != image);
    CHECK(other != image);
    CHECK_FALSE(other == image);
    CHECK(std::hash<Image>()(copy) == std::hash<Image>()(image));
  };
  const pixel first{}, second{};
  check(sycl::sampled_image<1>(&first, integers, nearest, range(1)),
        sycl::sampled_image<1>(&second, integers, nearest, range(1)));
  sycl::unsampled_image<1> survivor(integers, range(1));
  {
    sycl::unsampled_image<1> original(integers, range(1));
    check(original, survivor);
    survivor = original;
    paint(original, 3);
  }
  CHECK(survivor.get_host_access<sycl::int4>().read(0)[0] == 3);
}

TEST_CASE("An image's host memory comes from its allocator", "[clause:image-allocator]") {
  std::size_t total = 0;
  sycl::unsampled_image<1, allocator> image(integers, range(100), allocator(total));
  paint(image, 1);
  CHECK(total >= 1600);
  CHECK(image.get_allocator().total == &total);
}

TEST_CASE("The format decides the size of a pixel", "[clause:image-format-size]") {
  using enum image_format;
  const auto check = [](std::size_t bytes, const std::vector<image_format>& formats) {
    for (const image_format format : formats)
      CHECK(sycl::unsampled_image<2>(format, range(3, 2)).get_pitch()[0] == 3 * bytes);
  };
  check(4, {r8g8b8a8_unorm, b8g8r8a8_unorm, r8g8b8a8_sint, r8g8b8a8_uint});
  check(8, {r16g16b16a16_unorm, r16g16b16a16_sint, r16g16b16a16_uint, r16b16g16a16_sfloat});
  check(16, {r32b32g32a32_sint, r32b32g32a32_uint, r32g32b32a32_sfloat});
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
  CHECK(stored<std::uint16_t>(image_format::r16g16b16a16_unorm,
                              sycl::float4(-0.001F, 1.001F, -limits::quiet_NaN(), 1))
            .first == std::array<std::uint16_t, 4>{0, 65535, 0, 65535});
  CHECK(stored<std::int32_t>(image_format::r32b32g32a32_sint, sycl::float4(limits::quiet_NaN()))
            .first == pixel{});
  CHECK(stored<std::uint32_t>(image_format::r32b32g32a32_uint, sycl::uint4(-1U)).second[0] == -1U);
}

TEST_CASE("Both kinds of image report their properties", "[clause:image-properties]") {
  const auto check_kind = []<class Image>(const Image& image, std::mutex& mutex) {
    STATIC_CHECK(sycl::is_property_of_v<property::use_host_ptr, Image>);
    STATIC_CHECK(sycl::is_property_of_v<property::use_mutex, Image>);
    STATIC_CHECK(sycl::is_property_of_v<property::context_bound, Image>);
    CHECK(image.template has_property<property::use_host_ptr>());
    CHECK_FALSE(image.template has_property<property::context_bound>());
    CHECK(image.template get_property<property::use_mutex>().get_mutex_ptr() == &mutex);
  };
  std::mutex mutex;
  pixel data{};
  const sycl::property_list both{property::use_host_ptr(), property::use_mutex(mutex)};
  check_kind(sycl::unsampled_image<1>(&data, integers, range(1), both), mutex);
  check_kind(sycl::sampled_image<1>(&data, integers, nearest, range(1), both), mutex);
}

TEST_CASE("The properties of images keep their arguments", "[clause:image-property-classes]") {
  std::mutex mutex;
  const sycl::context context;
  STATIC_CHECK(std::is_default_constructible_v<property::use_host_ptr>);
  CHECK(property::use_mutex(mutex).get_mutex_ptr() == &mutex);
  CHECK(property::context_bound(context).get_context() == context);
}

TEST_CASE("An image can be bound to a context", "[clause:image-context-bound]") {
  sycl::queue queue;
  sycl::unsampled_image<1> image(integers, range(1),
                                 {property::context_bound(queue.get_context())});
  CHECK(image.get_property<property::context_bound>().get_context() == queue.get_context());
  paint_later(queue, image, 3, [] {});
  CHECK(image.get_host_access<sycl::int4>().read(0)[0] == 3);
}

TEST_CASE("An image can work in the program's memory", "[clause:image-use-host-ptr]") {
  for (const bool writes_back : {true, false}) {
    CAPTURE(writes_back);
    pixel data{};
    std::size_t total = 0;
    sycl::unsampled_image<1, allocator> image(&data, integers, range(1), allocator(total),
                                              {property::use_host_ptr()});
    image.set_write_back(writes_back);
    const auto pixels = image.get_host_access<sycl::int4>();
    pixels.write(0, sycl::int4(4));
    CHECK(data == grey(4));
    CHECK(total == 0);
  }
}

TEST_CASE("The holder of an image's mutex sees its contents", "[clause:image-use-mutex]") {
  sycl::queue queue;
  std::mutex mutex;
  alignas(128) std::array<int, 5> storage{};
  for (const int offset : {0, 1}) // SYCL asks for no alignment.
    for (const bool writes_back : {true, false}) {
      CAPTURE(offset, writes_back);
      storage = {};
      int* const data = storage.data() + offset;
      sycl::unsampled_image<1> image(data, integers, range(1), {property::use_mutex(mutex)});
      image.set_write_back(writes_back);
      const auto check_holds = [&](int value) {
        const std::lock_guard lock(mutex);
        CHECK(std::vector(data, data + 4) == std::vector(4, value));
      };
      paint_later(queue, image, 6, [] {}).wait();
      check_holds(6);
      if (!queue.get_device().has(sycl::aspect::image)) continue;
      queue.submit([&](sycl::handler& group) {
        const auto pixels = image.get_access<sycl::int4, sycl::access_mode::write>(group);
        group.single_task([=] { pixels.write(0, sycl::int4(7)); });
      });
      queue.wait();
      check_holds(7);
    }
}

TEST_CASE("The host data of an image stays as it is while the program holds its mutex",
          "[clause:image-use-mutex-held]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto data = std::make_shared<pixel>(grey(1));
  sycl::unsampled_image<1> image(data->data(), integers, range(1), {property::use_mutex(mutex)});
  paint_later(queue, image, 1, [] {}).wait();

  std::unique_lock lock(mutex);
  // On a thread of its own, since an implementation may take the mutex within submit.
  std::jthread user([&] { paint_later(queue, image, 6, [] {}).wait(); });
  support::let_others_run();
  CHECK(*data == grey(1));
  lock.unlock();
  user.join();
  CHECK(support::eventually([&] { return lock.owns_lock() || lock.try_lock(); }));
}

TEST_CASE("The runtime holds an image's mutex while a command runs",
          "[clause:image-use-mutex-whole-command]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto is_free = [&] { return std::unique_lock(mutex, std::try_to_lock).owns_lock(); };
  pixel data{};
  std::atomic<bool> is_running{false};
  sycl::unsampled_image<1> image(&data, integers, range(1), {property::use_mutex(mutex)});
  support::gate held;
  CHECK(support::eventually(is_free));
  sycl::event painted = paint_later(queue, image, 6, [&, wait = held.waiter()] {
    is_running = true;
    wait();
  });
  REQUIRE(support::eventually([&] { return is_running.load(); }));
  CHECK_FALSE(is_free());
  held.open();
  painted.wait();
  CHECK(support::eventually(is_free));
}
