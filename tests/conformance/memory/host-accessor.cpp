#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <optional>

using namespace support;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::host_accessor;
using sycl::id;
using sycl::range;
using mode = sycl::access_mode;

TEST_CASE("a host accessor waits for the writers", "[clause:host-accessor-waits]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  add(queue, data, 10);
  int seen = 0;
  CHECK(blocks_until_open(held, [&] { seen = host_accessor(data, sycl::read_only)[0]; }));
  CHECK(seen == 11);
}

TEST_CASE("a writing host accessor waits for the readers",
          "[clause:host-accessor-waits-for-readers]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  CHECK(blocks_until_open(held, [&] { data.get_host_access(sycl::write_only, sycl::no_init); }));
}

TEST_CASE("commands wait for the last copy of a host accessor",
          "[clause:host-accessor-holds-commands]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  int copied = 0;
  {
    std::optional<host_accessor<int>> original(std::in_place, data);
    const host_accessor<int> copy = *original;
    const sycl::event reader = queue.copy(accessor(data, sycl::read_only), &copied);
    original.reset();
    CHECK(stays_pending(reader));
    copy[0] = 3;
  }
  queue.wait();
  CHECK(copied == 3);
  {
    const host_accessor reader(data, sycl::read_only);
    CHECK(stays_pending(add(queue, data, 4)));
    CHECK(reader[0] == 3);
  }
  CHECK(contents(data) == vector{7});
}

TEST_CASE("readers run beside a read-only host accessor", "[clause:host-accessor-admits-readers]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({4});
  int copied = 0;
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  {
    const host_accessor reader(data, sycl::read_only);
    CHECK(reader[0] == 4);
    held.open();
    CHECK(completes(queue.copy(accessor(data, sycl::read_only), &copied)));
  }
  queue.wait();
  CHECK(copied == 4);
}

TEST_CASE("read-only host accessors coexist", "[clause:host-accessor-several-readers]") {
  buffer<int> data = buffer_of({4});
  const host_accessor first(data, sycl::read_only), second(data, sycl::read_only);
  CHECK(first[0] + second[0] == 8);
}

TEST_CASE("a host accessor's optional arguments come in every combination",
          "[clause:host-accessor-constructors]") {
  buffer<int, 2, std::allocator<int>> matrix(range(4, 5));
  const sycl::property_list discard{sycl::no_init};
  const auto check = [&](range<2> extent, id<2> offset, auto... part) {
    const auto expect = [&](const auto& made, bool discards) {
      CHECK(made.get_range() == extent);
      CHECK(made.get_offset() == offset);
      CHECK(made.template has_property<sycl::property::no_init>() == discards);
    };
    expect(host_accessor<int, 2>(matrix, part...), false);
    expect(host_accessor<int, 2>(matrix, part..., discard), true);
    expect(host_accessor(matrix, part..., sycl::read_only), false);
    expect(host_accessor(matrix, part..., sycl::write_only, discard), true);
  };
  check({4, 5}, {0, 0});
  check({2, 3}, {0, 0}, range(2, 3));
  check({2, 3}, {1, 2}, range(2, 3), id(1, 2));

  buffer<int> line = buffer_of({6, 7});
  CHECK(static_cast<int&>(host_accessor<int, 0>(line)) == 6);
  CHECK(host_accessor<int, 0>(line, discard).has_property<sycl::property::no_init>());
  STATIC_CHECK_FALSE(std::is_constructible_v<host_accessor<int, 0>, buffer<int>&, range<1>>);
}

TEST_CASE("a tag deduces a host accessor's mode", "[clause:host-accessor-tags]") {
  buffer<int, 2> data(range(1, 1));
  STATIC_CHECK(is_same_v<decltype(host_accessor(data)), host_accessor<int, 2, mode::read_write>>);
  STATIC_CHECK(is_same_v<decltype(host_accessor(data, sycl::read_write)), host_accessor<int, 2>>);
  STATIC_CHECK(
      is_same_v<decltype(host_accessor(data, sycl::read_only)), host_accessor<int, 2, mode::read>>);
  STATIC_CHECK(
      is_same_v<decltype(host_accessor(data, range(1, 1), sycl::write_only, sycl::no_init)),
                host_accessor<int, 2, mode::write>>);
}

TEST_CASE("host accessors convert to read-only ones", "[clause:host-accessor-conversions]") {
  using const_reader = host_accessor<const int, 1, mode::read>;
  STATIC_CHECK(std::is_convertible_v<host_accessor<int>, const_reader>);
  STATIC_CHECK(std::is_convertible_v<const_reader, host_accessor<int, 1, mode::read>>);
  STATIC_CHECK_FALSE(std::is_convertible_v<const_reader, host_accessor<int>>);
  buffer<int> data = buffer_of({1, 2});
  const host_accessor writer(data, range(1), id(1));
  const host_accessor<int, 1, mode::read> reader = writer;
  const const_reader of_const = reader;
  CHECK(&of_const[0] == &writer[0]);
}

TEST_CASE("assigning an empty host accessor releases the buffer",
          "[clause:host-accessor-default]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  host_accessor lock(data);
  sycl::event added = add(queue, data, 1);
  lock = host_accessor<int>();
  added.wait();
  CHECK(lock.empty());
  CHECK(lock.byte_size() == 0);
  CHECK(lock.get_range() == range(0));
  CHECK(contents(data) == vector{2});
}

TEST_CASE("a host accessor's pointer ignores its offset", "[clause:host-accessor-pointer]") {
  buffer<int> data = buffer_of(sequence(5));
  const host_accessor part(data, range(2), id(3), sycl::read_only);
  STATIC_CHECK(is_same_v<decltype(part.get_pointer()), const int*>);
  STATIC_CHECK(noexcept(part.get_pointer()));
  CHECK(part.get_pointer() + 3 == &part[0]);
}
