// Sub-buffers, and buffers that are reinterpreted.

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <algorithm>
#include <limits>
#include <optional>

using namespace support;
using std::is_same_v;
using std::vector;
using sycl::buffer;
using sycl::id;
using sycl::range;

namespace {

/// The least offset, in `int`s, at which the device can use a sub-buffer.
std::size_t aligned_step() {
  return sycl::device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(int);
}

/// A buffer that has no host data, and has been given these values.
buffer<int> filled_with(const vector<int>& values) {
  buffer<int> result{range(values.size())};
  std::copy(values.begin(), values.end(), result.get_host_access().begin());
  return result;
}

template <typename U, int D>
concept deduces_range =
    requires(buffer<std::int32_t, 2> matrix) { matrix.template reinterpret<U, D>(); };

/// Submits a kernel that sets the first element of a buffer to 9, with a secondary queue.
void set_first(sycl::queue& primary, sycl::queue& secondary, buffer<int>& data) {
  const auto group = [&](sycl::handler& cgh) {
    const sycl::accessor out(data, cgh, sycl::write_only);
    cgh.single_task([=] { out[0] = 9; });
  };
  primary.submit(group, secondary);
}

} // namespace

TEST_CASE("a sub-buffer is a window on its parent", "[clause:sub-buffer-aliases-parent]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  vector<int> expected = sequence(3 * step);
  buffer<int> parent = buffer_of(expected), part(parent, step, 2);
  CHECK(part.is_sub_buffer());
  CHECK_FALSE(parent.is_sub_buffer());
  CHECK(part.get_range() == range(2));

  add(queue, parent, 1000);
  add(queue, part, 500);
  for (int& element : expected) element += 1000;
  expected[step] += 500;
  expected[step + 1] += 500;
  CHECK(contents(part) == vector{expected[step], expected[step + 1]});
  CHECK(contents(parent) == expected);
}

TEST_CASE("a sub-buffer starts at its origin in each dimension",
          "[clause:sub-buffer-aliases-parent]") {
  const std::size_t step = aligned_step();
  buffer<int, 3> parent = buffer_of(sequence(step * 60)).reinterpret<int>(range(4, 5, 3 * step));
  const buffer<int, 3> part(parent, id(3, 2, step), range(1, 1, 2));
  CHECK(contents(part) == sequence(2, static_cast<int>(((3 * 5 + 2) * 3 + 1) * step)));
}

TEST_CASE("overlapping sub-buffers order their commands", "[clause:sub-buffer-order]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  buffer<int> parent = filled_with(vector(2 * step, 0));
  buffer<int> low(parent, 0, step + 1), high(parent, step, step);
  for (buffer<int> held_part : {parent, low}) {
    gate held;
    held.hold(queue, held_part, sycl::read_write_host_task);
    CHECK(stays_pending(add(queue, high, 1)));
  }
  gate held;
  held.hold(queue, high, sycl::read_only_host_task);
  CHECK(stays_pending(add(queue, parent, 1)));
  held.open();
  CHECK(contents(parent)[step] == 3);
}

TEST_CASE("a sub-buffer must be a contiguous part of a whole buffer",
          "[clause:sub-buffer-nested][clause:sub-buffer-bounds][clause:sub-buffer-contiguous]") {
  buffer<int, 3> parent(range(4, 4, 4));
  const auto part = [&](id<3> origin, range<3> extent) {
    return buffer<int, 3>(parent, origin, extent);
  };
  buffer<int, 3> planes = part({1, 0, 0}, {3, 4, 4});
  CHECK_NOTHROW(part({1, 1, 0}, {1, 3, 4}));
  CHECK_NOTHROW(part({3, 3, 1}, {1, 1, 3}));
  CHECK_ERRC(invalid, buffer<int, 3>(planes, id(0, 0, 0), range(1, 4, 4)));
  CHECK_ERRC(invalid, part({2, 0, 0}, {3, 4, 4}));
  CHECK_ERRC(invalid, part({0, 2, 0}, {1, 3, 4}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {5, 4, 4}));
  CHECK_ERRC(invalid, part({0, 0, 2}, {1, 1, 3}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {1, 2, 3}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {2, 3, 4}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {2, 1, 4}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {2, 4, 3}));
  CHECK_NOTHROW(part({0, 0, 0}, {4, 4, 4}));
  // An empty part has no gap, whichever extent is zero.
  CHECK_NOTHROW(part({0, 0, 0}, {0, 2, 3}));
  CHECK_NOTHROW(part({0, 0, 0}, {2, 0, 3}));
  CHECK_NOTHROW(part({0, 0, 0}, {2, 3, 0}));
  buffer<int, 3> thin(range(4, 1, 4));
  CHECK_ERRC(invalid, buffer<int, 3>(thin, id(0, 0, 0), range(2, 1, 3)));
}

TEST_CASE("an offset and a range cannot wrap around", "[clause:range-sum-does-not-wrap]") {
  constexpr std::size_t largest = std::numeric_limits<std::size_t>::max();
  buffer<int> data(range(4));
  CHECK_ERRC(invalid, buffer<int>(data, id{largest}, range(2)));
  CHECK_ERRC(invalid, sycl::accessor(data, range(2), id{largest}));
}

TEST_CASE("a misaligned sub-buffer cannot be bound to a device", "[clause:sub-buffer-alignment]") {
  if (aligned_step() < 2) SKIP("the device takes a sub-buffer at any element");
  sycl::queue queue;
  buffer<int> parent = filled_with(sequence(2 * aligned_step())), part(parent, 1, 2);
  const sycl::accessor placeholder(part);
  queue.submit([&](sycl::handler& cgh) {
    CHECK_ERRC(invalid, sycl::accessor(part, cgh));
    CHECK_ERRC(invalid, cgh.require(placeholder));
    buffer<int> halfway(parent, aligned_step() / 2, 1), aligned(parent, aligned_step(), 1);
    CHECK_ERRC(invalid, sycl::accessor(halfway, cgh));
    CHECK_NOTHROW(sycl::accessor(aligned, cgh));
  });
}

TEST_CASE("a secondary queue leaves the rule of alignment in force",
          "[clause:sub-buffer-alignment]") {
  if (aligned_step() < 2) SKIP("the device takes a sub-buffer at any element");
  sycl::queue primary, secondary;
  buffer<int> parent = filled_with(sequence(2 * aligned_step()));
  buffer<int> aligned(parent, 0, 2), misaligned(parent, 1, 2);
  set_first(primary, secondary, aligned);
  CHECK(contents(aligned) == vector{9, 1});
  CHECK_ERRC(invalid, set_first(primary, secondary, misaligned));
}

TEST_CASE("the host takes a sub-buffer at any offset", "[clause:sub-buffer-alignment-host]") {
  sycl::queue queue;
  buffer<int> parent = filled_with(sequence(4)), part(parent, 1, 2);
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task(
        [elements = sycl::accessor(part, cgh, sycl::read_write_host_task)] { elements[1] *= 10; });
  });
  CHECK(contents(part) == vector{1, 20});
}

TEST_CASE("a reinterpreted buffer is the same bytes", "[clause:buffer-reinterpret]") {
  sycl::queue queue;
  buffer<int> words = buffer_of({0, 0x01010101});
  auto bytes = words.reinterpret<unsigned char>(range(2, 4));
  using standard = buffer<int, 1, std::allocator<int>>;
  STATIC_CHECK(is_same_v<decltype(std::declval<standard>().reinterpret<char>(range(2, 4))),
                         buffer<char, 2, std::allocator<char>>>);
  STATIC_CHECK(is_same_v<decltype(bytes)::reference, unsigned char&>);
  CHECK(bytes.get_range() == range(2, 4));
  CHECK(bytes.size() == 8);
  gate held;
  held.hold(queue, bytes, sycl::read_only_host_task);
  CHECK(stays_pending(add(queue, words, 0x02020202)));
  held.open();
  CHECK(contents(bytes) == vector<unsigned char>{2, 2, 2, 2, 3, 3, 3, 3});
}

TEST_CASE("a reinterpreted buffer is a copy of the handle", "[clause:buffer-reinterpret-is-copy]") {
  using sycl::property::buffer::context_bound;
  const int initial = 1;
  int destination = 0;
  std::optional<buffer<int>> original(std::in_place, &initial, range(1),
                                      context_bound(sycl::context(sycl::device())));
  CHECK(original->reinterpret<int>() == *original);
  std::optional view = original->reinterpret<unsigned>();
  CHECK(view->has_property<context_bound>());

  original = buffer_of({1});
  original->set_final_data(&destination);
  view = original->reinterpret<unsigned>();
  view->get_host_access()[0] += 4;
  original.reset();
  CHECK(destination == 0);
  view.reset();
  CHECK(destination == 5);
}

TEST_CASE("reinterpreting as const keeps a usable allocator", "[clause:buffer-reinterpret-const]") {
  STATIC_CHECK(
      is_same_v<decltype(std::declval<buffer<int>>().reinterpret<const int>()), buffer<const int>>);
}

TEST_CASE("reinterpreting keeps the size in bytes", "[clause:buffer-reinterpret-size]") {
  const buffer<std::int32_t, 2> matrix(range(3, 5));
  CHECK_NOTHROW(matrix.reinterpret<char>(range(60)));
  CHECK_ERRC(invalid, matrix.reinterpret<char>(range(59)));
  CHECK_ERRC(invalid, matrix.reinterpret<char>(range(61)));
  CHECK_ERRC(invalid, buffer<int>(range(0)).reinterpret<char>(range(1)));
  CHECK_ERRC(invalid, matrix.reinterpret<std::int32_t>(range(4, 4)));
  buffer<char> parent(range(8)), part(parent, 0, 6);
  CHECK_NOTHROW(part.reinterpret<std::int16_t>(range(3)));
  CHECK_ERRC(invalid, part.reinterpret<std::int16_t>(range(4)));
}

TEST_CASE("reinterpreting finds the range where there is only one",
          "[clause:buffer-reinterpret-deduced-range]") {
  const buffer<std::int32_t, 2> matrix(range(3, 5));
  CHECK(matrix.reinterpret<float>().get_range() == range(3, 5));
  CHECK(matrix.reinterpret<std::int16_t, 1>().get_range() == range(30));
  CHECK_ERRC(invalid, matrix.reinterpret<std::int64_t, 1>());
  buffer<char> parent(range(8)), part(parent, 0, 6);
  CHECK(part.reinterpret<std::int16_t>().get_range() == range(3));
  CHECK_ERRC(invalid, part.reinterpret<std::int32_t>());
  STATIC_CHECK(deduces_range<float, 2>);
  STATIC_CHECK_FALSE(deduces_range<char, 2>);
  STATIC_CHECK_FALSE(deduces_range<float, 3>);
}

TEST_CASE("a reinterpreted sub-buffer stays in place", "[clause:sub-buffer-reinterpret]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  vector expected(3 * step, 0);
  buffer<int> parent = filled_with(expected), part(parent, step, 2);
  CHECK_ERRC(invalid, part.reinterpret<unsigned char>(range(parent.byte_size())));
  auto bytes = part.reinterpret<unsigned char>(range(2, sizeof(int)));
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out(bytes, cgh, sycl::write_only);
    cgh.parallel_for(bytes.get_range(), [=](id<2> i) { out[i] = i[0] + 1; });
  });
  expected[step] = 0x01010101;
  expected[step + 1] = 0x02020202;
  CHECK(contents(parent) == expected);
}
