#include "image_support.hpp"
#include "support/aspects.hpp"
#include "support/blocking.hpp"
#include "support/errors.hpp"

#include <vector>

namespace {

using namespace image_support;
using sycl::access_mode;
using sycl::host_sampled_image_accessor;
using sycl::host_unsampled_image_accessor;
using sycl::image_target;
using sycl::int4;
using sycl::range;
using sycl::sampled_image_accessor;
using sycl::unsampled_image_accessor;

template <class Accessor>
concept reads = requires(Accessor pixels) { pixels.read(0); };
template <class Accessor>
concept writes = requires(Accessor pixels) { pixels.write(0, int4()); };

template <class Accessor, class Value>
constexpr bool has_types = std::is_same_v<typename Accessor::value_type, Value> &&
                           std::is_same_v<typename Accessor::reference, Value&> &&
                           std::is_same_v<typename Accessor::const_reference, const Value&>;

template <class Image, class T, auto... More>
using access_to = decltype(std::declval<Image&>().template get_access<T, More...>(
    std::declval<sycl::handler&>()));
template <class Image, class T, auto... More>
using host_access_to = decltype(std::declval<Image&>().template get_host_access<T, More...>());

/// Checks that `Plain` and `Constant` convert to each other, and still read the value 5.
template <class Plain, class Constant>
void check_conversions(auto& image, auto origin) {
  const Plain plain(image);
  const Constant constant = plain;
  const Plain back = constant;
  CHECK(constant.read(origin)[0] == 5);
  CHECK(back.read(origin)[0] == 5);
}

} // namespace

TEST_CASE("An image accessor is made from an image of its own dimensions",
          "[clause:image-accessor-classes]") {
  const auto check = []<class Accessor, template <int, class> class Image, class... More> {
    using fitting = Image<2, counting_allocator<>>;
    STATIC_CHECK(std::is_constructible_v<Accessor, fitting&, More...>);
    STATIC_CHECK(std::is_constructible_v<Accessor, fitting&, More..., sycl::property_list>);
    STATIC_CHECK_FALSE(
        std::is_constructible_v<Accessor, Image<3, sycl::image_allocator>&, More...>);
  };
  using writer = unsampled_image_accessor<int4, 2, access_mode::write>;
  check.operator()<writer, sycl::unsampled_image, sycl::handler&>();
  check.operator()<host_unsampled_image_accessor<int4, 2>, sycl::unsampled_image>();
  check.operator()<sampled_image_accessor<int4, 2>, sycl::sampled_image, sycl::handler&>();
  check.operator()<host_sampled_image_accessor<int4, 2>, sycl::sampled_image>();

  using std::is_same_v;
  STATIC_CHECK(
      is_same_v<writer,
                unsampled_image_accessor<int4, 2, access_mode::write, image_target::device>>);
  STATIC_CHECK(is_same_v<sampled_image_accessor<int4, 2>,
                         sampled_image_accessor<int4, 2, image_target::device>>);
  STATIC_CHECK(is_same_v<host_unsampled_image_accessor<int4>,
                         host_unsampled_image_accessor<int4, 1, access_mode::read_write>>);
  STATIC_CHECK(is_same_v<host_unsampled_image_accessor<const int4>,
                         host_unsampled_image_accessor<const int4, 1, access_mode::read>>);
}

TEST_CASE("An unsampled image gives the accessor that is asked for", "[clause:image-get-access]") {
  using image = sycl::unsampled_image<2>;
  using enum access_mode;
  using std::is_same_v;
  constexpr auto task = image_target::host_task;
  STATIC_CHECK(is_same_v<access_to<image, int4>, unsampled_image_accessor<int4, 2, read_write>>);
  STATIC_CHECK(
      is_same_v<access_to<image, const int4>, unsampled_image_accessor<const int4, 2, read>>);
  STATIC_CHECK(is_same_v<access_to<image, int4, write, task>,
                         unsampled_image_accessor<int4, 2, write, task>>);
  STATIC_CHECK(
      is_same_v<host_access_to<image, int4>, host_unsampled_image_accessor<int4, 2, read_write>>);
  STATIC_CHECK(is_same_v<host_access_to<image, const int4>,
                         host_unsampled_image_accessor<const int4, 2, read>>);
  image subject(integers, range(2, 3));
  CHECK(subject.get_host_access<int4, write>(sycl::property_list()).size() == 6);
  CHECK(subject.get_host_access<int4, write>({sycl::no_init})
            .has_property<sycl::property::no_init>());
  sycl::queue().submit([&](sycl::handler& group) {
    const auto pixels = subject.get_access<int4, write, task>(group, {sycl::no_init});
    CHECK(pixels.size() == 6);
    CHECK(pixels.has_property<sycl::property::no_init>());
    group.host_task([] {});
  });
}

TEST_CASE("A sampled image gives the accessor that is asked for",
          "[clause:sampled-image-get-access]") {
  using image = sycl::sampled_image<2>;
  constexpr auto task = image_target::host_task;
  STATIC_CHECK(std::is_same_v<access_to<image, int4>, sampled_image_accessor<int4, 2>>);
  STATIC_CHECK(std::is_same_v<access_to<image, int4, task>, sampled_image_accessor<int4, 2, task>>);
  STATIC_CHECK(std::is_same_v<host_access_to<image, int4>, host_sampled_image_accessor<int4, 2>>);
  const std::array<pixel, 6> data{};
  image subject(&data, integers, nearest, range(2, 3));
  CHECK(subject.get_host_access<int4>(sycl::property_list()).size() == 6);
  sycl::queue().submit([&](sycl::handler& group) {
    CHECK(subject.get_access<int4, task>(group, sycl::property_list()).size() == 6);
    group.host_task([] {});
  });
}

TEST_CASE("An accessor's mode decides what it can do", "[clause:image-accessor-modes]") {
  const auto abilities = []<class... Accessors> {
    return std::vector{(int{reads<Accessors>} + 2 * int{writes<Accessors>})...};
  };
  CHECK(abilities.operator()<unsampled_image_accessor<int4, 1, access_mode::read>,
                             unsampled_image_accessor<int4, 1, access_mode::write>,
                             host_unsampled_image_accessor<int4, 1, access_mode::read>,
                             host_unsampled_image_accessor<int4, 1, access_mode::write>,
                             host_unsampled_image_accessor<int4, 1, access_mode::read_write>>() ==
        std::vector{1, 2, 1, 2, 3});
}

TEST_CASE("A command can read and write through one image accessor",
          "[clause:image-accessor-command-read-write]") {
  pixel data = grey(2);
  sycl::unsampled_image<1> image(&data, integers, range(1));
  sycl::queue().submit([&](sycl::handler& group) {
    const auto pixels =
        image.get_access<int4, access_mode::read_write, image_target::host_task>(group);
    group.host_task([=] { pixels.write(0, pixels.read(0) * 3); });
  });
  CHECK(channels(image.get_host_access<int4>().read(0)) == grey(6));
}

TEST_CASE("An unsampled accessor that only reads has a const value type",
          "[clause:image-accessor-member-types]") {
  STATIC_CHECK(has_types<unsampled_image_accessor<int4, 1, access_mode::read>, const int4>);
  STATIC_CHECK(has_types<unsampled_image_accessor<int4, 1, access_mode::write>, int4>);
  STATIC_CHECK(has_types<host_unsampled_image_accessor<int4, 1, access_mode::read>, const int4>);
  STATIC_CHECK(has_types<host_unsampled_image_accessor<int4>, int4>);
}

TEST_CASE("A sampled accessor only reads", "[clause:sampled-accessor-member-types]") {
  STATIC_CHECK(has_types<sampled_image_accessor<int4, 1>, const int4>);
  STATIC_CHECK(has_types<host_sampled_image_accessor<int4, 1>, const int4>);
  STATIC_CHECK_FALSE(writes<sampled_image_accessor<int4, 1>>);
  STATIC_CHECK_FALSE(writes<host_sampled_image_accessor<int4, 1>>);
}

TEST_CASE("A position has as many elements as the image needs",
          "[clause:image-accessor-read-write]") {
  const auto check = []<int Dimensions>(range<Dimensions> extent, auto at, auto same, auto other) {
    sycl::unsampled_image<Dimensions> image(integers, extent);
    const auto pixels = image.template get_host_access<int4>();
    pixels.write(other, int4(9));
    pixels.write(at, int4(1, 2, 3, 4));
    CHECK(channels(pixels.read(same)) == pixel{1, 2, 3, 4});
    CHECK(channels(pixels.read(other)) == grey(9));
    STATIC_CHECK(std::is_same_v<decltype(pixels.read(at)), int4>);
    STATIC_CHECK(noexcept(pixels.read(at)));
  };
  check(range(2), 1, 1, 0);
  check(range(2, 2), sycl::int2(1, 0), sycl::int2(1, 0), sycl::int2(0, 1));
  check(range(2, 2, 2), int4(1, 0, 1, 0), int4(1, 0, 1, 99), int4(1, 0, 0, 0));
}

TEST_CASE("Each pixel from the first to the last is one of its own",
          "[clause:image-accessor-read-write][clause:image-accessor-identity]") {
  sycl::unsampled_image<3> image(integers, range(3, 4, 5));
  const auto pixels = image.get_host_access<int4>();
  CHECK(pixels.size() == 60);
  const auto position = [](int index) { return int4(index % 3, index / 3 % 4, index / 12, 0); };
  for (int index = 0; index < 60; ++index) pixels.write(position(index), int4(index + 1));
  for (int index = 0; index < 60; ++index)
    CHECK(channels(pixels.read(position(index))) == grey(index + 1));
}

TEST_CASE("Coordinates have as many elements as the image needs",
          "[clause:sampled-accessor-read]") {
  std::array<pixel, 8> data{};
  for (int i = 0; i < 8; ++i) data[i] = grey(i);
  const auto sample = [&]<int Dimensions>(range<Dimensions> extent, auto at) {
    sycl::sampled_image<Dimensions> image(&data, integers, nearest, extent);
    const auto pixels = image.template get_host_access<int4>();
    STATIC_CHECK(std::is_same_v<decltype(pixels.read(at)), int4>);
    return channels(pixels.read(at));
  };
  CHECK(sample(range(8), 3.25F) == grey(3));
  CHECK(sample(range(4, 2), sycl::float2(2.25F, 1.25F)) == grey(6));
  CHECK(sample(range(2, 2, 2), sycl::float4(1.25F, 0.25F, 1.25F, 99)) == grey(5));
}

TEST_CASE("The pixel that is read is never const", "[clause:image-accessor-read-plain]") {
  const host_unsampled_image_accessor<const int4>* const unsampled = nullptr;
  const host_sampled_image_accessor<const int4, 1>* const sampled = nullptr;
  STATIC_CHECK(std::is_same_v<decltype(unsampled->read(0)), int4>);
  STATIC_CHECK(std::is_same_v<decltype(sampled->read(0.0F)), int4>);
}

TEST_CASE("Sampling throws nothing", "[clause:sampled-accessor-read-noexcept]") {
  STATIC_CHECK(noexcept(std::declval<const sampled_image_accessor<int4, 1>&>().read(0.0F)));
  STATIC_CHECK(noexcept(std::declval<const host_sampled_image_accessor<int4, 1>&>().read(0.0F)));
}

TEST_CASE("A kernel compares image accessors", "[clause:image-accessor-compare-in-kernel]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  pixel data{}, more{};
  sycl::unsampled_image<1> unsampled(&data, integers, range(1));
  sycl::sampled_image<1> sampled(&more, integers, nearest, range(1));
  sycl::buffer<int> result(4);
  queue.submit([&](sycl::handler& group) {
    const unsampled_image_accessor<int4, 1, access_mode::read> a(unsampled, group),
        b(unsampled, group);
    const sampled_image_accessor<int4, 1> c(sampled, group), d(sampled, group);
    const sycl::accessor equal(result, group, sycl::write_only);
    group.single_task([=, same_a = a, same_c = c] {
      equal[0] = a == same_a, equal[1] = a == b, equal[2] = c == same_c, equal[3] = c == d;
    });
  });
  const sycl::host_accessor found(result);
  CHECK(std::vector(found.begin(), found.end()) == std::vector{1, 0, 1, 0});
}

TEST_CASE("Kernels write, read and sample pixels",
          "[clause:image-accessor-read-write][clause:image-accessor-host-task]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  const std::array corners{grey(0), grey(4), grey(8), grey(12)};
  sycl::sampled_image<2> source(corners.data(), integers, nearest, range(2, 2));
  sycl::unsampled_image<2> widened(integers, range(3, 2));
  sycl::buffer<int, 2> result(range(2, 3));
  queue.submit([&](sycl::handler& group) {
    const auto from = source.get_access<int4>(group);
    const auto to = widened.get_access<int4, access_mode::write>(group);
    group.parallel_for(range(2, 3), [=](sycl::id<2> i) {
      const sycl::int2 at(static_cast<int>(i[1]), static_cast<int>(i[0]));
      to.write(at, from.read(at.convert<float>() + 0.25F));
    });
  });
  queue.submit([&](sycl::handler& group) {
    const auto from = widened.get_access<int4, access_mode::read>(group);
    const sycl::accessor to(result, group, sycl::write_only);
    group.parallel_for(range(2, 3), [=](sycl::id<2> i) {
      to[i] = from.read(sycl::int2(static_cast<int>(i[1]), static_cast<int>(i[0])))[2];
    });
  });
  const sycl::host_accessor found(result);
  CHECK(std::vector(found.begin(), found.end()) == std::vector{0, 4, 4, 8, 12, 12});
}

TEST_CASE("A host accessor waits for a host task, and sees what it wrote",
          "[clause:image-accessor-host][clause:image-accessor-host-task]") {
  sycl::queue queue;
  sycl::unsampled_image<1> image(integers, range(1));
  support::gate held;
  paint_later(queue, image, 50, held.waiter());
  int seen = 0;
  CHECK(support::blocks_until_open(
      held, [&] { seen = image.get_host_access<int4, access_mode::read>().read(0)[1]; }));
  CHECK(seen == 50);
}

TEST_CASE("An accessor for a kernel needs aspect::image", "[clause:image-accessor-needs-aspect]") {
  sycl::queue queue;
  const pixel data{};
  sycl::unsampled_image<1> unsampled(integers, range(1));
  sycl::sampled_image<1> sampled(&data, integers, nearest, range(1));
  const auto check = [&](auto ask) {
    if (queue.get_device().has(sycl::aspect::image))
      CHECK_NOTHROW(queue.submit(ask));
    else
      CHECK_ERRC(feature_not_supported, queue.submit(ask));
  };
  check([&](sycl::handler& group) { unsampled.get_access<int4, access_mode::write>(group); });
  check([&](sycl::handler& group) { sampled.get_access<int4>(group); });
  CHECK_NOTHROW(paint_later(queue, unsampled, 1, [] {}));
}

TEST_CASE("An image accessor equals its copies", "[clause:image-accessor-identity]") {
  std::array<pixel, 2> data{}, more{};
  sycl::unsampled_image<1> unsampled(&data, integers, range(2));
  sycl::sampled_image<1> sampled(&more, integers, nearest, range(2));
  const auto check = []<class Accessor>(auto&... arguments) {
    const Accessor original(arguments...), apart(arguments...);
    const Accessor copy = original; // NOLINT(performance-unnecessary-copy-initialization)
    CHECK(original.size() == 2);
    STATIC_CHECK(noexcept(original.size()));
    CHECK(copy == original);
    CHECK_FALSE(copy != original);
    CHECK(apart != original);
    CHECK_FALSE(apart == original);
    CHECK(std::hash<Accessor>()(copy) == std::hash<Accessor>()(original));
  };
  check.operator()<host_unsampled_image_accessor<int4, 1, access_mode::read>>(unsampled);
  check.operator()<host_sampled_image_accessor<int4, 1>>(sampled);
  sycl::queue().submit([&](sycl::handler& group) {
    constexpr auto task = image_target::host_task;
    check.operator()<unsampled_image_accessor<int4, 1, access_mode::read, task>>(unsampled, group);
    check.operator()<sampled_image_accessor<int4, 1, task>>(sampled, group);
    group.host_task([] {});
  });
}

TEST_CASE("An image accessor that writes can have no_init", "[clause:image-accessor-properties]") {
  using no_init = sycl::property::no_init;
  sycl::unsampled_image<1> image(integers, range(1));
  CHECK(image.get_host_access<int4>({sycl::no_init}).has_property<no_init>());
  CHECK_FALSE(image.get_host_access<int4>().has_property<no_init>());
  const pixel data{};
  sycl::sampled_image<1> sampled(&data, integers, nearest, range(1));
  CHECK_FALSE(sampled.get_host_access<int4>().has_property<no_init>());
  CHECK_ERRC(invalid, image.get_host_access<int4, access_mode::read>({sycl::no_init}));
  sycl::queue().submit([&](sycl::handler& group) {
    constexpr auto task = image_target::host_task;
    CHECK(image.get_access<int4, access_mode::write, task>(group, {sycl::no_init})
              .has_property<no_init>());
    CHECK_ERRC(invalid, image.get_access<int4, access_mode::read, task>(group, {sycl::no_init}));
    group.host_task([] {});
  });
}

TEST_CASE("A read-only accessor reads the same image as const comes and goes",
          "[clause:image-accessor-const-conversion]") {
  pixel data = grey(5), copy = data;
  sycl::unsampled_image<1> unsampled(&data, integers, range(1));
  sycl::sampled_image<1> sampled(&copy, integers, nearest, range(1));
  check_conversions<host_unsampled_image_accessor<int4, 1, access_mode::read>,
                    host_unsampled_image_accessor<const int4>>(unsampled, 0);
  check_conversions<host_sampled_image_accessor<int4, 1>,
                    host_sampled_image_accessor<const int4, 1>>(sampled, 0.25F);

  const auto interconvert = []<class A, class B> {
    return std::is_convertible_v<A, B> && std::is_convertible_v<B, A>;
  };
  CHECK(interconvert.operator()<unsampled_image_accessor<int4, 1, access_mode::read>,
                                unsampled_image_accessor<const int4, 1, access_mode::read>>());
  CHECK(interconvert
            .operator()<sampled_image_accessor<int4, 1>, sampled_image_accessor<const int4, 1>>());
}
