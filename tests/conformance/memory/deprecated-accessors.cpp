#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

using namespace support;
using std::is_constructible_v;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::id;
using sycl::range;
using sycl::target;
using mode = sycl::access_mode;
using space = sycl::access::address_space;

namespace {

template <int Dimensions>
using constant = accessor<int, Dimensions, mode::read, target::constant_buffer>;
template <int Dimensions, mode Mode = mode::read_write>
using on_host = accessor<int, Dimensions, Mode, target::host_buffer>;
template <int Dimensions, mode Mode = mode::read_write>
using local = accessor<int, Dimensions, Mode, target::local>;

template <typename Accessor>
concept has_range = requires(Accessor a) { a.get_range(); };

/// A buffer of 4 by 5 elements that count up from 0.
buffer<int, 2> numbered_matrix() { return buffer_of(sequence(20)).reinterpret<int>(range(4, 5)); }

} // namespace

TEST_CASE("the old names are aliases", "[clause:accessor-deprecated-aliases]") {
  STATIC_CHECK(is_same_v<sycl::access::mode, mode>);
  STATIC_CHECK(is_same_v<sycl::access::target, target>);
  STATIC_CHECK(target::global_buffer == target::device);
}

TEST_CASE("the discard modes write their range only", "[clause:accessor-discard-modes]") {
  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(4));
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  const sycl::event written = queue.submit([&](sycl::handler& cgh) {
    const auto first = data.get_access<mode::discard_write>(cgh, range(1), id(1));
    const auto second = data.get_access<mode::discard_read_write>(cgh, range(1), id(2));
    cgh.single_task([=] {
      second[0] = 8;
      first[0] = second[0] + 1;
    });
  });
  CHECK(stays_pending(written));
  held.open();
  CHECK(contents(data) == vector{0, 9, 8, 3});
}

TEST_CASE("the placeholder parameter is ignored", "[clause:accessor-placeholder-parameter]") {
  using sycl::access::placeholder;
  STATIC_CHECK(is_same_v<accessor<int>,
                         accessor<int, 1, mode::read_write, target::device, placeholder::false_t>>);
  buffer<int> data(1);
  CHECK(accessor<int, 1, mode::write, target::device, placeholder::false_t>(data).is_placeholder());
  sycl::queue().submit([&](sycl::handler& cgh) {
    CHECK_FALSE(accessor<int, 1, mode::write, target::device, placeholder::true_t>(data, cgh)
                    .is_placeholder());
  });
}

TEST_CASE("the old size queries count elements and bytes", "[clause:accessor-deprecated-sizes]") {
  buffer<int> data = buffer_of(sequence(5));
  const auto check = [](const auto& three) {
    CHECK(three.get_count() == 3);
    CHECK(three.get_size() == 3 * sizeof(int));
  };
  check(accessor(data, range(3)));
  CHECK(accessor(data).get_count() == 5);
  STATIC_CHECK(requires(const constant<1> a, const on_host<1> b, const local<1> c) {
    { a.get_count() + a.get_size() } noexcept -> std::same_as<std::size_t>;
    { b.get_count() + b.get_size() } noexcept -> std::same_as<std::size_t>;
    { c.get_count() + c.get_size() } noexcept -> std::same_as<std::size_t>;
  });
  check(constant<1>(data, range(3)));
  check(data.get_access<mode::read>(range(3), id(1)));
  sycl::queue().submit([&](sycl::handler& cgh) { check(local<1>(range(3), cgh)); });
}

TEST_CASE("the atomic mode gives atomic elements", "[clause:accessor-atomic-mode]") {
  using global_atomic = sycl::atomic<int, space::global_space>;
  buffer<int> data = buffer_of({0, 0, 0});
  sycl::queue().submit([&](sycl::handler& cgh) {
    const accessor<int, 1, mode::atomic> tail(data, cgh, range(2), id(1));
    const accessor<int, 0, mode::atomic> head(data, cgh);
    STATIC_CHECK(is_same_v<decltype(tail[0]), global_atomic>);
    STATIC_CHECK(is_same_v<decltype(tail[id(0)]), global_atomic>);
    STATIC_CHECK(is_same_v<decltype(std::declval<accessor<int, 2, mode::atomic>>()[id(0, 0)]),
                           global_atomic>);
    cgh.parallel_for(range(1000), [=](id<1> i) {
      tail[i % 2].fetch_add(1);
      global_atomic first = head;
      first.fetch_add(2);
    });
  });
  CHECK(contents(data) == vector{2000, 500, 500});
}

TEST_CASE("the old targets have the same members", "[clause:accessor-deprecated-members]") {
  STATIC_CHECK(is_same_v<constant<1>::value_type, const int>);
  STATIC_CHECK(is_same_v<constant<1>::reference, const int&>);
  STATIC_CHECK(is_same_v<on_host<1, mode::read>::value_type, const int>);
  STATIC_CHECK(is_same_v<on_host<1>::reference, int&>);
  STATIC_CHECK(is_same_v<on_host<1>::const_reference, const int&>);
  STATIC_CHECK(is_same_v<local<1>::value_type, int>);
  STATIC_CHECK(is_same_v<local<1>::const_reference, const int&>);
  STATIC_CHECK_FALSE(has_range<constant<0>> || has_range<on_host<0>> || has_range<local<0>>);
  STATIC_CHECK_FALSE(std::is_convertible_v<on_host<1>, int&>);
  STATIC_CHECK_FALSE(std::is_convertible_v<local<0, mode::atomic>, int&>);

  sycl::queue queue;
  buffer<int, 2> matrix = numbered_matrix();
  buffer<int> line = buffer_of({30, 31}), seen(6);
  queue.submit([&](sycl::handler& cgh) {
    const constant<2> part(matrix, cgh, range(2, 2), id(1, 2));
    const constant<0> first(line, cgh);
    const local<2> tile(range(2, 3), cgh);
    const local<0> scalar(cgh);
    CHECK(part.get_range() == range(2, 2));
    CHECK(tile.get_range() == range(2, 3));
    const accessor out(seen, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      int& element = scalar;
      element = 50, tile[1][2] = 40, tile[id(0, 1)] = 41;
      out[0] = part[id(0, 1)], out[1] = part[1][1], out[2] = first;
      out[3] = tile[id(1, 2)], out[4] = tile[0][1], out[5] = scalar;
    });
  });
  CHECK(contents(seen) == vector{8, 13, 30, 40, 41, 50});

  const on_host<2> part(matrix, range(2, 2), id(1, 2));
  CHECK(part[id(0, 1)] == 8);
  CHECK(part[1][1] == 13);
  CHECK(static_cast<int&>(on_host<0>(line)) == 30);
  CHECK(on_host<1>(line, range(1), id(1))[0] == 31);
  CHECK(on_host<1>(line).get_range() == range(2));
}

TEST_CASE("a constant accessor reads a buffer", "[clause:accessor-constant-buffer]") {
  STATIC_CHECK(is_constructible_v<constant<0>, buffer<int>&>);
  STATIC_CHECK_FALSE(is_constructible_v<constant<0>, buffer<int, 2>&>);
  STATIC_CHECK_FALSE(is_constructible_v<constant<1>, buffer<int, 2>&>);
  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(4, 10));
  device_array<int> seen(queue, 2);
  const constant<1> placeholder(data, range(2), id(2));
  STATIC_CHECK(is_same_v<decltype(placeholder[0]), const int&>);
  CHECK(placeholder.is_placeholder());
  add(queue, data, 10);
  queue.submit([&](sycl::handler& cgh) {
    const constant<1> bound(data, cgh);
    cgh.require(placeholder);
    cgh.single_task([=, out = seen.data()] { out[0] = bound[1], out[1] = placeholder[1]; });
  });
  CHECK(seen.read() == vector{21, 23});
}

TEST_CASE("a constant accessor's pointer ignores its offset",
          "[clause:accessor-constant-buffer-pointer]") {
  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(4, 10)), seen(1);
  queue.submit([&](sycl::handler& cgh) {
    const constant<1> part(data, cgh, range(2), id(2));
    STATIC_CHECK(is_same_v<decltype(part.get_pointer()), sycl::constant_ptr<int>>);
    STATIC_CHECK(noexcept(part.get_pointer()));
    const accessor out(seen, cgh, sycl::write_only);
    cgh.single_task([=] { out[0] = part.get_pointer()[2]; });
  });
  CHECK(contents(seen) == vector{12});
}

TEST_CASE("a constant accessor may be bound, ranged, both or neither",
          "[clause:accessor-constant-buffer-constructors]") {
  sycl::queue queue;
  buffer<int, 2> matrix = numbered_matrix();
  buffer<int> line = buffer_of({1});
  const sycl::property_list none;
  queue.submit([&](sycl::handler& cgh) {
    const auto check = [&](range<2> extent, id<2> offset, auto... part) {
      const auto expect = [&](const constant<2>& made, bool is_bound) {
        CHECK(made.get_range() == extent);
        CHECK(made.get_offset() == offset);
        CHECK(made.is_placeholder() != is_bound);
      };
      expect(constant<2>(matrix, part...), false);
      expect(constant<2>(matrix, part..., none), false);
      expect(constant<2>(matrix, cgh, part...), true);
      expect(constant<2>(matrix, cgh, part..., none), true);
    };
    check({4, 5}, {0, 0});
    check({2, 3}, {0, 0}, range(2, 3));
    check({2, 3}, {1, 2}, range(2, 3), id(1, 2));
    CHECK(constant<0>(line, none).is_placeholder());
    CHECK_FALSE(constant<0>(line, cgh, none).is_placeholder());
    CHECK_ERRC(invalid, constant<2>(matrix, range(5, 1)));
    CHECK_ERRC(invalid, constant<2>(matrix, range(1, 2), id(0, 4)));
    CHECK_ERRC(invalid, constant<2>(matrix, cgh, range(5, 1)));
    CHECK_ERRC(invalid, constant<2>(matrix, cgh, range(1, 2), id(0, 4)));
  });
  STATIC_CHECK_FALSE(is_constructible_v<constant<0>, buffer<int>&, range<1>>);
}

TEST_CASE("a host_buffer accessor waits and holds", "[clause:accessor-host-buffer]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  add(queue, data, 1);
  {
    const accessor<int, 1, mode::read_write, target::host_buffer> old =
        data.get_access<mode::read_write>();
    CHECK_FALSE(old.is_placeholder());
    CHECK(stays_pending(add(queue, data, 1)));
    old[0] *= 10;
  }
  CHECK(contents(data) == vector{21});
}

TEST_CASE("a host_buffer accessor may be ranged, in five modes",
          "[clause:accessor-host-buffer-constructors][clause:accessor-host-buffer-pointer]") {
  buffer<int, 2> matrix = numbered_matrix();
  buffer<int> line = buffer_of({1});
  const sycl::property_list none;
  CHECK(on_host<2>(matrix, none)[3][4] == 19);
  CHECK(on_host<2>(matrix, range(2, 3), none).get_offset() == id(0, 0));
  CHECK_ERRC(invalid, on_host<2>(matrix, range(5, 1)));
  CHECK_ERRC(invalid, on_host<2>(matrix, range(1, 2), id(0, 4)));
  STATIC_CHECK_FALSE(is_constructible_v<on_host<0>, buffer<int, 2>&>);
  STATIC_CHECK_FALSE(is_constructible_v<on_host<1>, buffer<int, 2>&>);

  on_host<1, mode::discard_write>{line}[0] = 2;
  on_host<1, mode::discard_read_write>{line}[0] = 3;
  on_host<1, mode::write>{line}[0] = 4;
  CHECK(static_cast<const int&>(on_host<0, mode::read>(line, none)) == 4);

  const on_host<2, mode::read> part(matrix, range(2, 3), id(1, 2), none);
  STATIC_CHECK(is_same_v<decltype(part.get_pointer()), const int*>);
  STATIC_CHECK(noexcept(part.get_pointer()));
  CHECK(part.get_offset() == id(1, 2));
  CHECK(part.get_pointer() + 7 == &part[0][0]);
}

TEST_CASE("the local target is work-group memory", "[clause:accessor-local-target]") {
  sycl::queue queue;
  device_array<int> seen(queue, 8);
  queue.submit([&](sycl::handler& cgh) {
    const local<1> tile(range(4), cgh);
    const local<1, mode::atomic> count(range(1), cgh);
    cgh.parallel_for(sycl::nd_range<1>(8, 4), [=, out = seen.data()](sycl::nd_item<1> item) {
      const std::size_t i = item.get_local_id(0);
      tile[i] = static_cast<int>(item.get_global_id(0));
      if (i == 0) count[0].store(0);
      sycl::group_barrier(item.get_group());
      count[0].fetch_add(25);
      sycl::group_barrier(item.get_group());
      out[item.get_global_id(0)] = tile[3 - i] + count[0].load();
    });
  });
  CHECK(seen.read() == vector{103, 102, 101, 100, 107, 106, 105, 104});
  CHECK_ERRC(kernel_argument, queue.submit([](sycl::handler& cgh) {
    cgh.single_task([tile = local<1>(range(1), cgh)] { tile[0] = 1; });
  }));
}

TEST_CASE("the local target allocates an array or one element",
          "[clause:accessor-local-target-constructors]") {
  STATIC_CHECK_FALSE(is_constructible_v<local<1>, sycl::handler&>);
  STATIC_CHECK_FALSE(is_constructible_v<local<0>, range<1>, sycl::handler&>);
  sycl::queue queue;
  buffer<int> seen(2);
  queue.submit([&](sycl::handler& cgh) {
    const local<0> scalar(cgh, sycl::property_list());
    const local<2> tile(range(2, 3), cgh, sycl::property_list());
    STATIC_CHECK(is_same_v<decltype(tile.get_pointer()), sycl::local_ptr<int>>);
    STATIC_CHECK(noexcept(tile.get_pointer()));
    CHECK(scalar.get_count() == 1);
    CHECK(tile.get_count() == 6);
    const accessor out(seen, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      static_cast<int&>(scalar) = 1, tile[1][2] = 2;
      out[0] = *scalar.get_pointer(), out[1] = tile.get_pointer()[5];
    });
  });
  CHECK(contents(seen) == vector{1, 2});
}

TEST_CASE("the atomic mode gives atomics in local memory",
          "[clause:accessor-local-target-atomic]") {
  using local_atomic = sycl::atomic<int, space::local_space>;
  sycl::queue queue;
  buffer<int> seen(8);
  queue.submit([&](sycl::handler& cgh) {
    const local<0, mode::atomic> scalar(cgh);
    const local<1, mode::atomic> line(range(2), cgh);
    const local<2, mode::atomic> tile(range(2, 2), cgh);
    STATIC_CHECK(is_same_v<decltype(line[std::size_t{1}]), local_atomic>);
    STATIC_CHECK(is_same_v<decltype(tile[id(1, 1)]), local_atomic>);
    const accessor out(seen, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(8, 4), [=](sycl::nd_item<1> item) {
      local_atomic ones = scalar, tens = line[std::size_t{1}], hundreds = tile[id(1, 1)];
      if (item.get_local_id(0) == 0) ones.store(0), tens.store(0), hundreds.store(0);
      sycl::group_barrier(item.get_group());
      ones.fetch_add(1), tens.fetch_add(10), hundreds.fetch_add(100);
      sycl::group_barrier(item.get_group());
      out[item.get_global_id()] = ones.load() + tens.load() + hundreds.load();
    });
  });
  CHECK(contents(seen) == vector(8, 444));
}
