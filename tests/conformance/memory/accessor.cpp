#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <iterator>

using namespace support;
using std::is_convertible_v;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::id;
using sycl::range;
using sycl::target;
using mode = sycl::access_mode;

namespace {

using const_reader = accessor<const int, 1, mode::read>;

/// A buffer of the given shape whose elements count up from 0.
template <int Dimensions>
buffer<int, Dimensions> numbered(range<Dimensions> shape) {
  return buffer_of(sequence(shape.size())).template reinterpret<int>(shape);
}

/// Runs `probe(out)` in a kernel, with the placeholders required, and returns what it stored.
template <typename Probe, typename... Placeholders>
vector<int> observe(std::size_t count, Probe probe, const Placeholders&... placeholders) {
  sycl::queue queue;
  device_array<int> seen(queue, count, -1);
  queue.submit([&](sycl::handler& cgh) {
    (cgh.require(placeholders), ...);
    cgh.single_task([probe, out = seen.data()] { probe(out); });
  });
  return seen.read();
}

/// Sets `count` elements from `first` to 5, through an accessor that discards their old values.
sycl::event overwrite(sycl::queue& queue, buffer<int>& data, std::size_t first, std::size_t count) {
  return queue.submit([&](sycl::handler& cgh) {
    const accessor part(data, cgh, range(count), id(first), sycl::write_only, sycl::no_init);
    cgh.parallel_for(range(count), [=](id<1> i) { part[i] = 5; });
  });
}

template <typename Tag>
using deduced = decltype(accessor(std::declval<buffer<int, 2>&>(), std::declval<sycl::handler&>(),
                                  range(1, 1), Tag()));

template <typename Accessor>
concept element_assignable =
    requires(Accessor a) { a[0] = 1; } || requires(Accessor a) { *a.begin() = 1; };

} // namespace

TEST_CASE("the default mode follows the element type", "[clause:accessor-default-mode]") {
  STATIC_CHECK(is_same_v<accessor<int>, accessor<int, 1, mode::read_write, target::device>>);
  STATIC_CHECK(is_same_v<accessor<const int>, accessor<const int, 1, mode::read, target::device>>);
  using sycl::host_accessor;
  STATIC_CHECK(is_same_v<host_accessor<int>, host_accessor<int, 1, mode::read_write>>);
  STATIC_CHECK(is_same_v<host_accessor<const int>, host_accessor<const int, 1, mode::read>>);
}

TEST_CASE("the element type matches the buffer's", "[clause:accessor-element-type]") {
  STATIC_CHECK(std::is_constructible_v<accessor<int>, buffer<int>&>);
  STATIC_CHECK(std::is_constructible_v<const_reader, buffer<int>&>);
  STATIC_CHECK(std::is_constructible_v<const_reader, buffer<const int>&>);
  STATIC_CHECK(
      std::is_constructible_v<sycl::host_accessor<const int, 1, mode::read>, buffer<int>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<accessor<int>, buffer<const int>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<accessor<unsigned>, buffer<int>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::host_accessor<float>, buffer<int>&>);
}

TEST_CASE("a read-only accessor gives const elements", "[clause:accessor-read-only-reference]") {
  using reader = accessor<int, 1, mode::read>;
  using writer = accessor<int, 1, mode::write>;
  STATIC_CHECK(is_same_v<reader::value_type, const int>);
  STATIC_CHECK(is_same_v<writer::value_type, int>);
  STATIC_CHECK(is_same_v<decltype(reader()[0]), const int&>);
  STATIC_CHECK(is_same_v<decltype(writer()[0]), int&>);
  STATIC_CHECK(is_same_v<reader::reference, const int&>);
  STATIC_CHECK(is_same_v<writer::reference, int&>);
  STATIC_CHECK(is_same_v<writer::const_reference, const int&>);
  STATIC_CHECK(is_same_v<sycl::host_accessor<int, 1, mode::read>::value_type, const int>);
  STATIC_CHECK(is_same_v<sycl::host_accessor<int>::reference, int&>);
  STATIC_CHECK(is_same_v<sycl::local_accessor<const int>::reference, const int&>);
  STATIC_CHECK(is_same_v<sycl::local_accessor<int>::const_reference, const int&>);
  STATIC_CHECK(element_assignable<writer>);
  STATIC_CHECK_FALSE(element_assignable<reader>);
  STATIC_CHECK_FALSE(element_assignable<sycl::host_accessor<int, 1, mode::read>>);
  STATIC_CHECK_FALSE(element_assignable<sycl::local_accessor<const int>>);
}

TEST_CASE("a tag deduces the mode and the target", "[clause:accessor-tags]") {
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::read_only)>, accessor<int, 2, mode::read>>);
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::write_only)>, accessor<int, 2, mode::write>>);
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::read_write)>, accessor<int, 2, mode::read_write>>);
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::read_only_host_task)>,
                         accessor<int, 2, mode::read, target::host_task>>);
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::write_only_host_task)>,
                         accessor<int, 2, mode::write, target::host_task>>);
  STATIC_CHECK(is_same_v<deduced<decltype(sycl::read_write_host_task)>,
                         accessor<int, 2, mode::read_write, target::host_task>>);
}

TEST_CASE("accessors convert to read-only ones", "[clause:accessor-conversions]") {
  using reader = accessor<int, 1, mode::read>;
  STATIC_CHECK(is_convertible_v<accessor<int>, reader>);
  STATIC_CHECK(is_convertible_v<accessor<int, 2, mode::read_write, target::host_task>,
                                accessor<const int, 2, mode::read, target::host_task>>);
  STATIC_CHECK_FALSE(is_convertible_v<reader, accessor<int>>);
  STATIC_CHECK_FALSE(is_convertible_v<accessor<int>, accessor<int, 1, mode::write>>);
  STATIC_CHECK_FALSE(is_convertible_v<accessor<int, 1, mode::write>, reader>);

  buffer<int> data = numbered(range(5));
  const accessor<int> original(data, range(2), id(3));
  const const_reader on_host = original;
  const auto probe = [=](int* out) {
    const reader in_kernel = on_host;
    const const_reader back = in_kernel;
    out[0] = on_host[0], out[1] = in_kernel[1], out[2] = static_cast<int>(back.size());
  };
  CHECK(observe(3, probe, on_host) == vector{3, 4, 2});
}

TEST_CASE("a write-only accessor keeps what it does not assign",
          "[clause:accessor-write-keeps-contents]") {
  buffer<int> data = numbered(range(3));
  const accessor writer(data, sycl::write_only);
  observe(1, [=](int*) { writer[1] = 9; }, writer);
  CHECK(contents(data) == vector{0, 9, 2});
}

TEST_CASE("an accessor is bound by its handler, and never waits",
          "[clause:accessor-placeholder][clause:accessor-does-not-block]") {
  sycl::queue queue;
  buffer<int> data = numbered(range(3));
  gate held;
  const sycl::event writer = held.hold(queue, data, sycl::read_write_host_task);
  CHECK(accessor(data).is_placeholder());
  CHECK(accessor(data, range(1), sycl::read_only_host_task).is_placeholder());
  queue.submit([&](sycl::handler& cgh) {
    CHECK_FALSE(accessor(data, cgh).is_placeholder());
    const accessor placeholder(data);
    cgh.require(placeholder);
    CHECK(placeholder.is_placeholder());
    cgh.host_task([] {});
  });
  CHECK_FALSE(is_complete(writer));
  held.open();
  queue.wait();
}

TEST_CASE("a default accessor is empty", "[clause:accessor-default]") {
  const accessor<int, 2> unset;
  CHECK(unset.empty());
  CHECK(unset.size() == 0); // NOLINT(readability-container-size-empty)
  CHECK(unset.byte_size() == 0);
  CHECK(unset.get_range() == range(0, 0));
  CHECK(accessor<int, 0>().byte_size() == 0);
  CHECK(observe(1, [=](int* out) { *out = unset.empty(); }) == vector{1});
}

TEST_CASE("swap exchanges two accessors", "[clause:accessor-swap]") {
  buffer<int> first = buffer_of({1, 2, 3}), second = buffer_of({7});
  accessor a(first, range(2), id(1)), b(second);
  a.swap(b);
  CHECK(a.size() == 1);
  CHECK(b.get_offset() == id(1));
  const auto probe = [=](int* out) { out[0] = a[0], out[1] = b[1]; };
  CHECK(observe(2, probe, a, b) == vector{7, 3});

  sycl::host_accessor c(first, range(2), id(1)), d(second);
  c.swap(d);
  CHECK(c[0] == 7);
  CHECK(d[1] == 3);
  sycl::queue().submit([](sycl::handler& cgh) {
    sycl::local_accessor<int> three(3, cgh), five(5, cgh);
    three.swap(five);
    CHECK(three.size() == 5);
    CHECK(five.size() == 3);
  });
}

TEST_CASE("a kernel copies and compares accessors", "[clause:accessor-equality-in-kernel]") {
  buffer<int> first = buffer_of({1}), second = buffer_of({2});
  const accessor a(first), b(second);
  const auto probe = [=](int* out) {
    auto copy = a;
    out[0] = copy == a, out[1] = copy != b;
    copy = b;
    out[2] = copy == b, out[3] = copy[0];
  };
  CHECK(observe(4, probe, a, b) == vector{1, 1, 1, 2});
}

TEST_CASE("both subscript forms are row-major", "[clause:accessor-subscript]") {
  buffer<int, 3> box = numbered(range(2, 3, 4));
  buffer<int, 2> matrix = numbered(range(3, 4));
  const accessor a(box);
  const accessor b(matrix);
  const auto probe = [=](int* out) {
    out[0] = a[id(1, 0, 2)], out[1] = a[1][2][3], out[2] = b[id(2, 1)], out[3] = b[1][3];
  };
  CHECK(observe(4, probe, a, b) == vector{14, 23, 9, 7});
  CHECK(box.get_host_access()[0][2][1] == 9);
  CHECK(box.get_host_access()[id(0, 2, 1)] == 9);
  buffer<int> line = numbered(range(3));
  CHECK(line.get_host_access()[std::size_t{2}] == 2);
  CHECK(line.get_host_access()[id(1)] == 1);
}

TEST_CASE("a zero-dimensional accessor is the first element",
          "[clause:accessor-zero-dimensional]") {
  buffer<int> data = buffer_of({6, 7});
  const accessor<int, 0> first(data);
  CHECK(first.size() == 1);
  const auto probe = [=](int* out) {
    int& element = first;
    *out = element;
    first = 60;
  };
  CHECK(observe(1, probe, first) == vector{6});
  CHECK(contents(data) == vector{60, 7});
  const sycl::host_accessor<int, 0> on_host(data);
  on_host = on_host + 1;
  CHECK(static_cast<int&>(on_host) == 61);
  const int seventy = 70;
  CHECK(&(on_host = seventy) == &on_host);
  CHECK(static_cast<int&>(on_host) == 70);
  STATIC_CHECK(is_same_v<decltype(first = 1), const accessor<int, 0>&>);
  STATIC_CHECK_FALSE(std::is_assignable_v<const accessor<int, 0, mode::read>&, int>);
  STATIC_CHECK_FALSE(std::is_assignable_v<const accessor<int, 0, mode::atomic>&, int>);
  STATIC_CHECK_FALSE(std::is_assignable_v<const sycl::host_accessor<int, 0, mode::read>&, int>);
  STATIC_CHECK_FALSE(std::is_assignable_v<const accessor<int>&, int>);
  STATIC_CHECK_FALSE(is_convertible_v<accessor<int, 0, mode::atomic>, int&>);
  STATIC_CHECK_FALSE(is_convertible_v<accessor<int>, int&>);
  STATIC_CHECK_FALSE(is_convertible_v<sycl::host_accessor<int>, int&>);
}

TEST_CASE("the size queries describe the accessor's range", "[clause:accessor-sizes]") {
  buffer<int, 2> matrix = numbered(range(3, 4));
  const accessor whole(matrix), part(matrix, range(2, 3), id(1, 1));
  CHECK(whole.get_range() == range(3, 4));
  CHECK(part.get_range() == range(2, 3));
  CHECK(accessor(matrix, range(2, 0)).empty());
  const auto probe = [=](int* out) {
    for (const std::size_t size :
         {whole.size(), part.size(), part.byte_size(), part.get_range()[1]})
      *out++ = static_cast<int>(size);
    *out = part.empty();
  };
  CHECK(observe(5, probe, whole, part) == vector<int>{12, 6, 6 * sizeof(int), 3, 0});
}

TEST_CASE("iterators give random access in both directions", "[clause:accessor-iterators]") {
  buffer<int, 2> matrix = numbered(range(2, 2));
  const accessor all(matrix);
  const auto probe = [=](int* out) {
    for (const int element : all) *out++ = element;
    for (auto it = all.crbegin(); it != all.crend(); ++it) *out++ = *it;
    *out++ = all.begin()[2];
    *out = static_cast<int>(all.cend() - all.cbegin());
  };
  CHECK(observe(10, probe, all) == vector{0, 1, 2, 3, 3, 2, 1, 0, 2, 4});

  const sycl::host_accessor on_host(matrix);
  CHECK(vector<int>(on_host.cbegin(), on_host.cend()) == vector{0, 1, 2, 3});
  CHECK(vector<int>(on_host.rbegin(), on_host.rend()) == vector{3, 2, 1, 0});
}

TEST_CASE("subscripts count from the offset, and pointers do not",
          "[clause:accessor-ranged-index][clause:accessor-ranged-pointer]") {
  buffer<int, 2> matrix = numbered(range(4, 5));
  const accessor part(matrix, range(2, 2), id(1, 2));
  CHECK(part.get_offset() == id(1, 2));
  CHECK(accessor(matrix, range(2, 2)).get_offset() == id(0, 0));
  const auto probe = [=](int* out) {
    out[0] = part[id(0, 0)], out[1] = part[1][1];
    out[2] = part.get_multi_ptr<sycl::access::decorated::no>()[7];
    out[3] = part.get_pointer()[8];
  };
  CHECK(observe(4, probe, part) == vector{7, 13, 7, 8});

  const sycl::host_accessor on_host(matrix, range(2, 2), id(1, 2));
  CHECK(on_host.get_offset() == id(1, 2));
  CHECK(on_host[1][0] == 12);
  CHECK(accessor(matrix).get_offset() == id(0, 0));
}

TEST_CASE("iterators stay inside the box", "[clause:accessor-ranged-iterators]") {
  buffer<int, 3> box = numbered(range(3, 3, 4));
  const vector expected{17, 18, 21, 22, 29, 30, 33, 34};
  const accessor part(box, range(2, 2, 2), id(1, 1, 1));
  const auto probe = [=](int* out) {
    for (const int element : part) *out++ = element;
  };
  CHECK(observe(expected.size(), probe, part) == expected);

  const sycl::host_accessor on_host(box, range(2, 2, 2), id(1, 1, 1));
  CHECK(vector(on_host.rbegin(), on_host.rend()) == vector(expected.rbegin(), expected.rend()));
  CHECK(*(on_host.end() - 3) == 30);
  CHECK(on_host.begin() + 5 < on_host.end() - 2);
  buffer<int, 3> other = numbered(range(3, 3, 4));
  const sycl::host_accessor uneven(other, range(2, 2, 3), id(0, 1, 1));
  CHECK(vector(uneven.begin(), uneven.end()) == vector{5, 6, 7, 9, 10, 11, 17, 18, 19, 21, 22, 23});
}

TEST_CASE("a box must fit in its buffer", "[clause:accessor-range-bounds]") {
  buffer<int, 2> matrix = numbered(range(4, 5));
  CHECK_NOTHROW(accessor(matrix, range(1, 2), id(3, 3)));
  CHECK_ERRC(invalid, accessor(matrix, range(1, 6)));
  CHECK_ERRC(invalid, accessor(matrix, range(2, 2), id(3, 0)));
  CHECK_ERRC(invalid, accessor(matrix, range(1, 6), sycl::read_only));
  CHECK_ERRC(invalid, accessor(matrix, range(2, 2), id(3, 0), sycl::read_only));
  CHECK_ERRC(invalid, sycl::host_accessor(matrix, range(5, 1)));
  CHECK_ERRC(invalid, sycl::host_accessor(matrix, range(5, 1), sycl::read_only));
  CHECK_ERRC(invalid, sycl::host_accessor(matrix, range(1, 2), id(0, 4), sycl::read_only));
  CHECK_ERRC(invalid, sycl::host_accessor(matrix, range(1, 2), id(0, 4)));
  sycl::queue queue;
  const auto bind = [&](auto... part) {
    queue.submit([&](sycl::handler& cgh) { const accessor too_large(matrix, cgh, part...); });
  };
  CHECK_ERRC(invalid, bind(range(5, 1)));
  CHECK_ERRC(invalid, bind(range(5, 1), sycl::read_only));
  CHECK_ERRC(invalid, bind(range(1, 2), id(0, 4)));
  CHECK_ERRC(invalid, bind(range(1, 2), id(0, 4), sycl::read_only));
}

TEST_CASE("boxes may be scattered, and may overlap", "[clause:accessor-ranged-several]") {
  buffer<int, 2> matrix = numbered(range(2, 3));
  const accessor left(matrix, range(2, 1)), wide(matrix, range(2, 2)),
      right(matrix, range(2, 1), id(0, 2));
  observe(
      1, [=](int*) { left[1][0] += 10, wide[1][0] += 100, right[0][0] += 20; }, left, wide, right);
  CHECK(contents(matrix) == vector{0, 1, 22, 113, 4, 5});
}

TEST_CASE("disjoint boxes still order their commands",
          "[clause:accessor-ranged-whole-buffer][clause:accessor-no-init-still-ordered]") {
  sycl::queue queue;
  buffer<int> data = numbered(range(4096));
  gate held;
  queue.submit([&](sycl::handler& cgh) {
    const accessor first(data, cgh, range(1), sycl::read_only_host_task);
    cgh.host_task(held.waiter());
  });
  CHECK(stays_pending(overwrite(queue, data, 4095, 1)));
  held.open();
  queue.wait();
}

TEST_CASE("no_init needs a mode that writes", "[clause:accessor-no-init-read]") {
  buffer<int> data(1);
  CHECK_ERRC(invalid, accessor(data, sycl::read_only, sycl::no_init));
  CHECK_ERRC(invalid, sycl::host_accessor(data, sycl::read_only, sycl::no_init));
  CHECK_NOTHROW(accessor(data, sycl::read_only));
  CHECK_NOTHROW(accessor(data, sycl::write_only, sycl::no_init));
  CHECK_NOTHROW(accessor(data, sycl::read_write, sycl::no_init));
}

TEST_CASE("no_init spares the rest of the buffer", "[clause:accessor-no-init-keeps-rest]") {
  sycl::queue queue;
  const vector sevens(6, 7);
  vector storage = sevens;
  buffer<int> borrowed(storage), from_const(sevens.data(), 6), written_on_host(6);
  for (int& element : written_on_host.get_host_access()) element = 7;
  for (buffer<int> data : {borrowed, from_const, written_on_host}) {
    overwrite(queue, data, 2, 3);
    CHECK(contents(data) == vector{7, 7, 5, 5, 5, 7});
    add(queue, data, 1);
    data.get_host_access(range(1), id(3), sycl::write_only, sycl::no_init)[0] = 0;
    CHECK(contents(data) == vector{8, 8, 6, 0, 6, 8});
  }
}

TEST_CASE("a reader in the same group cancels no_init", "[clause:accessor-no-init-combined]") {
  for (const bool reader_first : {false, true}) {
    const int initial = 21;
    buffer<int> data(&initial, 1);
    sycl::queue().submit([&](sycl::handler& cgh) {
      const accessor from(data, sycl::read_only);
      if (reader_first) cgh.require(from);
      const accessor to(data, cgh, sycl::write_only, sycl::no_init);
      cgh.require(from);
      cgh.single_task([=] { to[0] = 2 * from[0]; });
    });
    CHECK(contents(data) == vector{42});
  }
}
