// The constructors, member types and signatures that the accessor classes share.

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/gate.hpp"

#include <catch2/catch_test_macros.hpp>

#include <iterator>
#include <limits>

using namespace support;
using std::is_constructible_v;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::handler;
using sycl::host_accessor;
using sycl::id;
using sycl::local_accessor;
using sycl::range;
using sycl::target;
using mode = sycl::access_mode;
using space = sycl::access::address_space;
using sycl::access::decorated;

namespace {

/// Calls `check(std::type_identity<A>())` for an accessor type of each class.
template <int Dimensions, typename Check>
void for_each_class(Check check) {
  check(std::type_identity<accessor<int, Dimensions>>());
  check(std::type_identity<host_accessor<int, Dimensions>>());
  check(std::type_identity<local_accessor<int, Dimensions>>());
}

template <typename Accessor>
concept has_range = requires(Accessor a) { a.get_range(); };
template <typename Accessor>
concept has_offset = requires(Accessor a) { a.get_offset(); };
template <typename Accessor>
concept has_multi_ptr = requires(Accessor a) { a.template get_multi_ptr<decorated::no>(); };
template <typename Iterator>
concept writable = requires(Iterator position) { *position = 1; };

/// Checks a copy and a stranger of the accessor that `make()` returns.
template <typename Make>
void check_handle(Make make) {
  const auto original = make(), other = make();
  const auto copy = original; // NOLINT(performance-unnecessary-copy-initialization)
  CHECK((copy == original));
  CHECK((other != original));
}

} // namespace

TEST_CASE("each class of accessor reaches its own memory", "[clause:accessor-kinds]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  const accessor outside(data);
  queue.submit([&](handler& cgh) {
    cgh.require(outside);
    const local_accessor<int> inside(1, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      inside[0] = outside[0] + 1;
      outside[0] = inside[0] * 10;
    });
  });
  CHECK(host_accessor(data)[0] == 20);
}

TEST_CASE("the modes read, write, or do both", "[clause:accessor-modes]") {
  STATIC_CHECK(std::is_enum_v<mode> && !std::is_convertible_v<mode, int>);
  STATIC_CHECK(mode::discard_write != mode::discard_read_write && mode::atomic != mode::read_write);
  sycl::queue queue;
  buffer<int> in = buffer_of({3}), out(1), both = buffer_of({4});
  const int three = 3;
  buffer<const int> constants(&three, 1);
  queue.submit([&](handler& cgh) {
    const accessor<int, 1, mode::read> plain(in, cgh);
    const accessor<const int, 1, mode::read> of_const(constants, cgh);
    const accessor<int, 1, mode::write> written(out, cgh);
    const accessor<int, 1, mode::read_write> changed(both, cgh);
    cgh.single_task([=] { written[0] = plain[0] * of_const[0], changed[0] += 1; });
  });
  CHECK(contents(out) == vector{9});
  CHECK(contents(both) == vector{5});

  const auto follows_reader = [&](auto tag) {
    const host_accessor reader(both, sycl::read_only);
    return stays_pending(queue.submit([&](handler& cgh) {
      [[maybe_unused]] const accessor requirement(both, cgh, tag);
      cgh.host_task([] {});
    }));
  };
  CHECK(follows_reader(sycl::write_only_host_task));
  CHECK(follows_reader(sycl::read_write_host_task));
  queue.wait();
}

TEST_CASE("the target says where the elements are used", "[clause:accessor-targets]") {
  STATIC_CHECK(std::is_enum_v<target> && !std::is_convertible_v<target, int>);
  STATIC_CHECK(target::constant_buffer != target::local &&
               target::host_buffer != target::host_task);
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  add(queue, data, 1);
  queue.submit([&](handler& cgh) {
    const accessor<int, 1, mode::read_write, target::host_task> on_host(data, cgh);
    cgh.host_task([=] { on_host[0] *= 10; });
  });
  add(queue, data, 1);
  CHECK(contents(data) == vector{21});
}

TEST_CASE("an accessor has its buffer's dimensions, or none", "[clause:accessor-dimensions]") {
  STATIC_CHECK(is_constructible_v<accessor<int, 3>, buffer<int, 3>&>);
  STATIC_CHECK(is_constructible_v<accessor<int, 0>, buffer<int, 1>&>);
  STATIC_CHECK(is_constructible_v<host_accessor<int, 0>, buffer<int, 1>&>);
  STATIC_CHECK(is_constructible_v<local_accessor<int, 3>, range<3>, handler&>);
  STATIC_CHECK_FALSE(is_constructible_v<accessor<int, 0>, buffer<int, 2>&>);
  STATIC_CHECK_FALSE(is_constructible_v<accessor<int, 1>, buffer<int, 2>&>);
  STATIC_CHECK_FALSE(is_constructible_v<host_accessor<int, 0>, buffer<int, 2>&>);
  STATIC_CHECK_FALSE(is_constructible_v<host_accessor<int, 2>, buffer<int, 1>&>);
  buffer<int, 3> box(range(2, 3, 4));
  CHECK(accessor(box).get_range() == range(2, 3, 4));
  CHECK(host_accessor(box).get_range() == range(2, 3, 4));
}

TEST_CASE("an accessor's optional arguments come in every combination",
          "[clause:accessor-constructors]") {
  buffer<int, 2, std::allocator<int>> matrix(range(4, 5));
  buffer<int> line(range(3));
  const sycl::property_list discard{sycl::no_init};
  sycl::queue queue;
  queue.submit([&](handler& cgh) {
    const auto check = [&](range<2> extent, id<2> offset, auto... part) {
      const auto expect = [&](const accessor<int, 2>& made, bool is_bound, bool discards) {
        CHECK(made.get_range() == extent);
        CHECK(made.get_offset() == offset);
        CHECK(made.is_placeholder() != is_bound);
        CHECK(made.has_property<sycl::property::no_init>() == discards);
      };
      using made = accessor<int, 2>;
      expect(made(matrix, part...), false, false);
      expect(made(matrix, part..., discard), false, true);
      expect(made(matrix, part..., sycl::read_write), false, false);
      expect(made(matrix, part..., sycl::read_write, discard), false, true);
      expect(made(matrix, cgh, part...), true, false);
      expect(made(matrix, cgh, part..., discard), true, true);
      expect(made(matrix, cgh, part..., sycl::read_write), true, false);
      expect(made(matrix, cgh, part..., sycl::read_write, discard), true, true);
    };
    check({4, 5}, {0, 0});
    check({2, 3}, {0, 0}, range(2, 3));
    check({2, 3}, {1, 2}, range(2, 3), id(1, 2));

    CHECK(accessor<int, 0>(line).is_placeholder());
    CHECK(accessor<int, 0>(line, discard).has_property<sycl::property::no_init>());
    CHECK_FALSE(accessor<int, 0>(line, cgh).is_placeholder());
    CHECK(accessor<int, 0>(line, cgh, discard).has_property<sycl::property::no_init>());
    cgh.host_task([] {});
  });
  queue.wait();
  STATIC_CHECK_FALSE(is_constructible_v<accessor<int, 0>, buffer<int>&, range<1>>);
}

TEST_CASE("an empty buffer or range gives an empty accessor", "[clause:accessor-zero-size]") {
  buffer<int> nothing(range(0));
  buffer<int, 2> matrix(range(2, 2));
  CHECK(accessor(nothing).empty());
  CHECK(host_accessor(nothing).empty());
  CHECK(accessor<int, 0>(nothing).empty());
  CHECK(host_accessor<int, 0>(nothing).empty());
  CHECK(accessor(matrix, range(2, 0)).empty());
  CHECK(host_accessor(matrix, range(0, 2)).empty());
  sycl::queue queue;
  queue.submit([&](handler& cgh) {
    CHECK(accessor(nothing, cgh).empty());
    CHECK(accessor(matrix, cgh, range(2, 0)).empty());
    cgh.host_task([] {});
  });
  queue.wait_and_throw();
}

TEST_CASE("accessors of every class and target are handles", "[clause:accessor-handles]") {
  buffer<int> data = buffer_of({1});
  check_handle([&] { return host_accessor(data, sycl::read_only); });
  check_handle([&] { return data.get_access<mode::read>(); });
  sycl::queue().submit([&](handler& cgh) {
    check_handle([&] { return accessor(data, cgh, sycl::read_only); });
    check_handle([&] { return accessor(data, cgh, sycl::read_only_host_task); });
    check_handle([&] { return accessor<int, 1, mode::read, target::constant_buffer>(data, cgh); });
    check_handle([&] { return local_accessor<int>(1, cgh); });
    check_handle([&] { return accessor<int, 1, mode::read_write, target::local>(1, cgh); });
  });
}

TEST_CASE("the size queries have the same form in each class", "[clause:accessor-sizes]") {
  for_each_class<2>([]<typename A>(std::type_identity<A>) {
    const A a;
    STATIC_CHECK(is_same_v<typename A::size_type, std::size_t>);
    STATIC_CHECK(is_same_v<decltype(a.get_range()), range<2>>);
    STATIC_CHECK(is_same_v<decltype(a.size()), std::size_t>);
    STATIC_CHECK(is_same_v<decltype(a.byte_size()), std::size_t>);
    STATIC_CHECK(noexcept(a.size() + a.byte_size() + a.empty()));
  });
  for_each_class<0>([]<typename A>(std::type_identity<A>) { STATIC_CHECK_FALSE(has_range<A>); });

  buffer<int, 2> matrix(range(3, 4));
  const host_accessor part(matrix, range(2, 3), id(1, 1));
  CHECK(part.size() == 6);
  CHECK(part.byte_size() == 6 * sizeof(int));
  sycl::queue().submit([](handler& cgh) {
    const local_accessor<int, 2> tile(range(2, 5), cgh);
    CHECK(tile.get_range() == range(2, 5));
    CHECK(tile.byte_size() == 10 * sizeof(int));
  });
}

TEST_CASE("max_size belongs to the type", "[clause:accessor-max-size]") {
  // The distance from begin() to end() is a difference_type.
  static constexpr std::size_t longest = std::numeric_limits<accessor<int>::difference_type>::max();
  for_each_class<2>([]<typename A>(std::type_identity<A>) {
    const A a;
    STATIC_CHECK(is_same_v<decltype(a.max_size()), typename A::size_type>);
    STATIC_CHECK(noexcept(a.max_size()));
    CHECK(a.max_size() > 1);
    CHECK(a.max_size() <= longest);
  });
  CHECK(host_accessor<char>().max_size() <= longest);
  buffer<int> data(range(12));
  CHECK(accessor(data).max_size() >= 12);
  CHECK(accessor(data, range(1)).max_size() == accessor(data).max_size());
}

TEST_CASE("a local accessor has the subscripts and iterators of the others",
          "[clause:accessor-subscript][clause:accessor-iterators]") {
  sycl::queue queue;
  buffer<int> seen(8);
  queue.submit([&](handler& cgh) {
    const accessor out(seen, cgh, sycl::write_only);
    const local_accessor<int, 2> tile(range(2, 2), cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      tile[0][0] = 1, tile[0][1] = 2, tile[id(1, 0)] = 3, tile[id(1, 1)] = 4;
      std::size_t next = 0;
      for (const int element : tile) out[next++] = element;
      for (auto it = tile.crbegin(); it != tile.crend(); ++it) out[next++] = *it;
    });
  });
  CHECK(contents(seen) == vector{1, 2, 3, 4, 4, 3, 2, 1});
}

TEST_CASE("a placeholder is no requirement until it is bound", "[clause:accessor-placeholder]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  const auto submit = [&](bool binds) {
    return queue.submit([&](handler& cgh) {
      const accessor placeholder(data, sycl::read_write_host_task);
      if (binds) cgh.require(placeholder);
      cgh.host_task([] {});
    });
  };
  {
    const host_accessor lock(data);
    CHECK(completes(submit(false)));
    CHECK(stays_pending(submit(true)));
  }
  queue.wait();
}

TEST_CASE("some forms beyond SYCL are accepted", "[clause:accessor-extra-forms]") {
  buffer<int> data = buffer_of({1});
  CHECK(accessor<int, 0>(data, sycl::read_write).size() == 1);
  CHECK(host_accessor<int, 0>(data, sycl::read_write).size() == 1);
  host_accessor<int, 1, mode::discard_write>{data}[0] = 2;
  host_accessor<int, 1, mode::discard_read_write>{data}[0] = 3;
  CHECK(host_accessor<int, 1, mode::atomic>(data)[0].fetch_add(1) == 3);
  CHECK(accessor<int, 1, mode::atomic, target::host_buffer>(data)[0].load() == 4);
  sycl::queue().submit([](handler& cgh) {
    CHECK(accessor<int, 1, mode::read, target::local>(range(2), cgh).get_count() == 2);
    CHECK(accessor<int, 1, mode::write, target::local>(range(2), cgh).get_count() == 2);
  });
}

TEST_CASE("only an accessor with dimensions has an offset", "[clause:accessor-ranged-index]") {
  STATIC_CHECK(is_same_v<decltype(accessor<int, 2>().get_offset()), id<2>>);
  STATIC_CHECK_FALSE(has_offset<accessor<int, 0>>);
  STATIC_CHECK_FALSE(has_offset<host_accessor<int, 0>>);
}

TEST_CASE("the target decides an accessor's pointer types", "[clause:accessor-pointer-types]") {
  using reader = accessor<int, 1, mode::read>;
  using for_task = accessor<int, 1, mode::read, target::host_task>;
  using pointer = sycl::multi_ptr<const int, space::global_space, decorated::yes>;
  const reader on_device;
  STATIC_CHECK(is_same_v<reader::accessor_ptr<decorated::yes>, pointer>);
  STATIC_CHECK(is_same_v<decltype(on_device.get_multi_ptr<decorated::yes>()), pointer>);
  STATIC_CHECK(is_same_v<decltype(on_device.get_pointer()), sycl::global_ptr<const int>>);
  STATIC_CHECK(noexcept(on_device.get_multi_ptr<decorated::no>()));
  STATIC_CHECK(noexcept(on_device.get_pointer()));
  STATIC_CHECK(has_multi_ptr<reader>);
  STATIC_CHECK_FALSE(has_multi_ptr<for_task>);

  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(4));
  int seen = 0;
  queue.submit([&](handler& cgh) {
    const for_task part(data, cgh, range(1), id(2));
    STATIC_CHECK(is_same_v<decltype(part.get_pointer()), const int*>);
    STATIC_CHECK(noexcept(part.get_pointer()));
    cgh.host_task([part, &seen] { seen = part.get_pointer()[2]; });
  });
  queue.wait();
  CHECK(seen == 2);
  queue.submit([&](handler& cgh) {
    const accessor part(data, cgh, range(1), id(2));
    cgh.single_task([=] { part[0] = 10 * part.get_pointer().get()[2]; });
  });
  CHECK(contents(data) == vector{0, 1, 20, 3});
}

TEST_CASE("accessors are reversible containers", "[clause:accessor-container]") {
  for_each_class<2>([]<typename A>(std::type_identity<A>) {
    STATIC_CHECK(std::regular<A>);
    STATIC_CHECK(std::is_swappable_v<A>);
    STATIC_CHECK(std::is_convertible_v<typename A::iterator, typename A::const_iterator>);
    STATIC_CHECK(std::is_signed_v<typename A::difference_type>);
  });
  buffer<int> data = buffer_of({1, 2});
  {
    const host_accessor elements(data);
    CHECK(std::distance(elements.begin(), elements.end()) == 2);
    CHECK(elements.begin() == elements.cbegin());
  }
  CHECK(contents(data) == vector{1, 2});
}

TEST_CASE("iterators have random access, within their address space",
          "[clause:accessor-iterator-types]") {
  for_each_class<2>([]<typename A>(std::type_identity<A>) {
    using traits = std::iterator_traits<typename A::iterator>;
    using const_traits = std::iterator_traits<typename A::const_iterator>;
    using random_access = std::random_access_iterator_tag;
    STATIC_CHECK(std::derived_from<typename traits::iterator_category, random_access>);
    STATIC_CHECK(std::derived_from<typename const_traits::iterator_category, random_access>);
    STATIC_CHECK(writable<typename A::iterator>);
    STATIC_CHECK_FALSE(writable<typename A::const_iterator>);
    STATIC_CHECK(
        is_same_v<typename A::reverse_iterator, std::reverse_iterator<typename A::iterator>>);
    STATIC_CHECK(is_same_v<typename A::const_reverse_iterator,
                           std::reverse_iterator<typename A::const_iterator>>);
    STATIC_CHECK(is_same_v<typename A::difference_type, typename traits::difference_type>);
  });
  STATIC_CHECK_FALSE(writable<accessor<int, 2, mode::read>::iterator>);

  sycl::queue queue;
  buffer<int> data(2);
  queue.submit([&](handler& cgh) {
    const accessor out(data, cgh, sycl::write_only);
    const local_accessor<int> tile(1, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      out[0] = &*out.begin() == out.get_multi_ptr<decorated::no>().get();
      out[1] = &*tile.begin() == tile.get_multi_ptr<decorated::no>().get();
    });
  });
  CHECK(contents(data) == vector{1, 1});
}

TEST_CASE("each way to iterate has its type", "[clause:accessor-iterators]") {
  for_each_class<2>([]<typename A>(std::type_identity<A>) {
    STATIC_CHECK(requires(const A a) {
      { a.begin() } noexcept -> std::same_as<typename A::iterator>;
      { a.end() } noexcept -> std::same_as<typename A::iterator>;
      { a.cbegin() } noexcept -> std::same_as<typename A::const_iterator>;
      { a.cend() } noexcept -> std::same_as<typename A::const_iterator>;
      { a.rbegin() } noexcept -> std::same_as<typename A::reverse_iterator>;
      { a.rend() } noexcept -> std::same_as<typename A::reverse_iterator>;
      { a.crbegin() } noexcept -> std::same_as<typename A::const_reverse_iterator>;
      { a.crend() } noexcept -> std::same_as<typename A::const_reverse_iterator>;
    });
  });
}

TEST_CASE("no_init is a property of the accessors that may write",
          "[clause:accessor-no-init-property]") {
  using sycl::property::no_init;
  STATIC_CHECK(is_same_v<decltype(sycl::no_init), const no_init>);
  STATIC_CHECK(sycl::is_property_of_v<no_init, accessor<int>>);
  STATIC_CHECK(sycl::is_property_of_v<no_init, host_accessor<int>>);
  STATIC_CHECK(
      sycl::is_property_of_v<no_init, sycl::unsampled_image_accessor<sycl::int4, 1, mode::write>>);
  STATIC_CHECK(
      sycl::is_property_of_v<no_init,
                             sycl::host_unsampled_image_accessor<sycl::int4, 1, mode::write>>);
  buffer<int> data(1);
  CHECK(accessor(data, sycl::write_only, no_init()).has_property<no_init>());
  CHECK(host_accessor(data, sycl::read_write, sycl::no_init).has_property<no_init>());
}
