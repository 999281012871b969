// Host accessors, and the deprecated forms of accessor.

#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <optional>

using namespace support;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::host_accessor;
using sycl::id;
using sycl::range;
using sycl::target;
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

TEST_CASE("read-only host accessors coexist", "[clause:host-accessor-several-readers]") {
  buffer<int> data = buffer_of({4});
  const host_accessor first(data, sycl::read_only), second(data, sycl::read_only);
  CHECK(first[0] + second[0] == 8);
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
  STATIC_CHECK_FALSE(std::is_convertible_v<host_accessor<const int>, host_accessor<int>>);
  buffer<int> data = buffer_of({1, 2});
  const host_accessor writer(data, range(1), id(1));
  const host_accessor<int, 1, mode::read> reader = writer;
  const host_accessor<const int> of_const = reader;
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
  CHECK(contents(data) == vector{2});
}

TEST_CASE("a host accessor's pointer ignores its offset", "[clause:host-accessor-pointer]") {
  buffer<int> data = buffer_of(sequence(5));
  const host_accessor part(data, range(2), id(3), sycl::read_only);
  STATIC_CHECK(is_same_v<decltype(part.get_pointer()), const int*>);
  CHECK(part.get_pointer() + 3 == &part[0]);
}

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
  check(accessor<int, 1, mode::read, target::constant_buffer>(data, range(3)));
  check(data.get_access<mode::read>(range(3), id(1)));
  sycl::queue().submit([&](sycl::handler& cgh) {
    check(accessor<int, 1, mode::read_write, target::local>(range(3), cgh));
  });
}

TEST_CASE("the atomic mode gives atomic elements", "[clause:accessor-atomic-mode]") {
  using global_atomic = sycl::atomic<int, sycl::access::address_space::global_space>;
  buffer<int> data = buffer_of({0, 0, 0});
  sycl::queue().submit([&](sycl::handler& cgh) {
    const accessor<int, 1, mode::atomic> tail(data, cgh, range(2), id(1));
    const accessor<int, 0, mode::atomic> head(data, cgh);
    STATIC_CHECK(is_same_v<decltype(tail[0]), global_atomic>);
    cgh.parallel_for(range(1000), [=](id<1> i) {
      tail[i % 2].fetch_add(1);
      global_atomic first = head;
      first.fetch_add(2);
    });
  });
  CHECK(contents(data) == vector{2000, 500, 500});
}

TEST_CASE("a constant accessor reads a buffer", "[clause:accessor-constant-buffer]") {
  using constant = accessor<int, 1, mode::read, target::constant_buffer>;
  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(4, 10));
  device_array<int> seen(queue, 3);
  const constant placeholder(data, range(2), id(2));
  STATIC_CHECK(is_same_v<decltype(placeholder[0]), const int&>);
  CHECK(placeholder.is_placeholder());
  add(queue, data, 10);
  queue.submit([&](sycl::handler& cgh) {
    const constant bound(data, cgh);
    cgh.require(placeholder);
    cgh.single_task([=, out = seen.data()] {
      out[0] = bound[1], out[1] = placeholder[1], out[2] = placeholder.get_pointer()[2];
    });
  });
  CHECK(seen.read() == vector{21, 23, 22});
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

TEST_CASE("the local target is work-group memory", "[clause:accessor-local-target]") {
  using local = accessor<int, 1, mode::read_write, target::local>;
  sycl::queue queue;
  device_array<int> seen(queue, 8);
  queue.submit([&](sycl::handler& cgh) {
    const local tile(range(4), cgh);
    const accessor<int, 1, mode::atomic, target::local> count(range(1), cgh);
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
    cgh.single_task([tile = local(range(1), cgh)] { tile[0] = 1; });
  }));
}
