#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <iterator>
#include <limits>
#include <list>
#include <mutex>
#include <sstream>

using namespace support;
using std::vector;
using sycl::buffer;
using sycl::id;
using sycl::range;
namespace property = sycl::property::buffer;

namespace {

struct ledger {
  std::atomic<int> allocations = 0, releases = 0;
  bool exhausted = false;
};

template <typename T>
struct counting_allocator {
  using value_type = T;
  std::shared_ptr<ledger> books = std::make_shared<ledger>();

  counting_allocator() = default;
  template <typename U>
  counting_allocator(const counting_allocator<U>& other) : books(other.books) {}
  bool operator==(const counting_allocator&) const = default;

  T* allocate(std::size_t count) {
    if (books->exhausted) throw std::bad_alloc();
    ++books->allocations;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) {
    ++books->releases;
    std::allocator<T>().deallocate(memory, count);
  }
};

using counted_buffer = buffer<int, 1, counting_allocator<int>>;

/// The least offset, in `int`s, at which the device can use a sub-buffer.
std::size_t aligned_step() {
  return sycl::device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(int);
}

/// Submits a kernel that copies one buffer to another.
sycl::event copy_in_kernel(sycl::queue& queue, buffer<int>& source, buffer<int>& destination) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor from(source, cgh, sycl::read_only);
    const sycl::accessor to(destination, cgh, sycl::write_only);
    cgh.parallel_for(source.get_range(), [=](id<1> i) { to[i] = from[i]; });
  });
}

} // namespace

TEST_CASE("a buffer reports its extent", "[clause:buffer-extent]") {
  const buffer<short, 3> box(range(2, 3, 5));
  CHECK(box.get_range() == range(2, 3, 5));
  CHECK(box.size() == 30);
  CHECK(box.byte_size() == 30 * sizeof(short));
  CHECK(box.get_count() == box.size());
  CHECK(box.get_size() == box.byte_size());
}

TEST_CASE("a buffer starts with its host data", "[clause:buffer-initial-host-data]") {
  vector<int> data = sequence(6);
  CHECK(contents(buffer(std::as_const(data).data(), range(6))) == data);
  CHECK(contents(buffer<int>(std::make_shared<int>(7), 1)) == vector{7});
  CHECK(contents(buffer<int>(std::shared_ptr<int[]>(new int[2]{8, 9}), 2)) == vector{8, 9});
  buffer<int, 2> matrix(data.data(), range(2, 3));
  CHECK(matrix.get_host_access()[1][0] == 3);
}

TEST_CASE("a buffer takes a contiguous container", "[clause:buffer-from-container]") {
  std::array<int, 3> array{4, 5, 6};
  CHECK(contents(buffer<int>(array)) == vector{4, 5, 6});
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int>, std::list<int>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int>, vector<char>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int, 2>, vector<int>&>);
}

TEST_CASE("a buffer copies an iterator range at once", "[clause:buffer-from-iterators]") {
  std::istringstream text("3 1 4");
  CHECK(contents(buffer<int>(std::istream_iterator<int>(text), std::istream_iterator<int>())) ==
        vector{3, 1, 4});

  sycl::queue queue;
  vector data{1, 2};
  {
    buffer<int> copy(data.data(), data.data() + 2);
    data[0] = 50;
    add(queue, copy, 10);
    CHECK(contents(copy) == vector{11, 12});
  }
  CHECK(data == vector{50, 2});
}

TEST_CASE("a buffer's template arguments are deduced", "[clause:buffer-deduction]") {
  vector<int> data(4);
  const int* pointer = data.data();
  const counting_allocator<int> allocator;
  STATIC_CHECK(std::is_same_v<decltype(buffer(data)), buffer<int>>);
  STATIC_CHECK(std::is_same_v<decltype(buffer(data.begin(), data.end())), buffer<int>>);
  STATIC_CHECK(std::is_same_v<decltype(buffer(pointer, range(2, 2))), buffer<int, 2>>);
  STATIC_CHECK(std::is_same_v<decltype(buffer(data, allocator)), counted_buffer>);
  STATIC_CHECK(std::is_same_v<decltype(buffer(pointer, range(4), allocator)), counted_buffer>);
  STATIC_CHECK(std::is_same_v<decltype(buffer(pointer, pointer, allocator)), counted_buffer>);
}

TEST_CASE("a buffer may be empty", "[clause:buffer-zero-size]") {
  sycl::queue queue;
  buffer<int> nothing(static_cast<int*>(nullptr), 0);
  add(queue, nothing, 1).wait_and_throw();
  CHECK(contents(nothing).empty());
  CHECK(buffer<int, 2>(range(3, 0)).byte_size() == 0);
}

TEST_CASE("a size that overflows is refused", "[clause:size-overflow]") {
  constexpr std::size_t half = std::numeric_limits<std::size_t>::max() / 2 + 1;
  sycl::queue queue;
  const device_array<int> data(queue, 2);
  CHECK_ERRC(memory_allocation, buffer<int>(range{half}));
  CHECK_ERRC(memory_allocation, buffer<char, 2>(range(half, 2)));
  CHECK_ERRC(memory_allocation, queue.fill(data.data(), 0, half));
  CHECK_ERRC(memory_allocation, queue.copy(data.data(), data.data() + 1, half));
  CHECK_ERRC(memory_allocation, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> scratch(range{half}, cgh);
  }));
}

TEST_CASE("the default allocator is a standard one", "[clause:buffer-default-allocator]") {
  STATIC_CHECK(std::is_same_v<buffer<int>::allocator_type, sycl::buffer_allocator<int>>);
  STATIC_CHECK(std::is_same_v<buffer<const int>::allocator_type, sycl::buffer_allocator<int>>);
  const std::list<int, sycl::buffer_allocator<int>> nodes{1, 2};
  CHECK(nodes.back() == 2);
}

TEST_CASE("host memory comes from the buffer's allocator", "[clause:buffer-allocator]") {
  const counting_allocator<int> allocator;
  {
    counted_buffer counted(16, allocator);
    CHECK(counted.get_allocator() == allocator);
    counted.get_host_access()[15] = 1;
    CHECK(allocator.books->allocations > 0);
  }
  CHECK(allocator.books->releases == allocator.books->allocations);
}

TEST_CASE("an allocator's failure is reported", "[clause:buffer-allocation-failure]") {
  const counting_allocator<int> allocator;
  allocator.books->exhausted = true;
  CHECK_ERRC(memory_allocation, counted_buffer(16, allocator).get_host_access());
}

TEST_CASE("a writer follows earlier readers and writers",
          "[clause:buffer-order-write][clause:buffer-order-unused-accessor]") {
  sycl::queue first, second;
  buffer<int> data = buffer_of({0});
  gate writer, early_reader, late_reader;
  writer.hold(first, data, sycl::write_only_host_task);
  CHECK(stays_pending(add(second, data, 1)));
  writer.open();

  early_reader.hold(first, data, sycl::read_only_host_task);
  late_reader.hold(first, data, sycl::read_only_host_task);
  late_reader.open();
  CHECK(stays_pending(add(second, data, 1)));
  early_reader.open();
  CHECK(contents(data) == vector{2});
}

TEST_CASE("a reader follows the writer", "[clause:buffer-order-read]") {
  sycl::queue first, second;
  buffer<int> source = buffer_of({1, 2}), result(2);
  gate held;
  held.hold(first, source, sycl::read_write_host_task);
  add(first, source, 10);
  CHECK(stays_pending(copy_in_kernel(second, source, result)));
  held.open();
  CHECK(contents(result) == vector{11, 12});
}

TEST_CASE("two accessors to one buffer act as one", "[clause:buffer-several-accessors]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1, 2});
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  const sycl::event both = queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor to(data, cgh, sycl::write_only);
    const sycl::accessor from(data, cgh, sycl::read_only);
    cgh.single_task([=] {
      to[0] = from[0] + from[1];
      to[1] = from[0] * 2;
    });
  });
  CHECK(stays_pending(both));
  held.open();
  CHECK(contents(data) == vector{3, 6});
}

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

TEST_CASE("overlapping sub-buffers order their commands", "[clause:sub-buffer-order]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  buffer<int> parent = buffer_of(vector(2 * step, 0));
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
  CHECK_ERRC(invalid, part({0, 0, 2}, {1, 1, 3}));
  CHECK_ERRC(invalid, part({0, 0, std::numeric_limits<std::size_t>::max()}, {1, 1, 2}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {1, 2, 3}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {2, 3, 4}));
  CHECK_ERRC(invalid, part({0, 0, 0}, {2, 1, 4}));
}

TEST_CASE("a misaligned sub-buffer cannot be bound to a device", "[clause:sub-buffer-alignment]") {
  sycl::queue queue;
  buffer<int> parent = buffer_of(sequence(2 * aligned_step())), part(parent, 1, 2);
  const sycl::accessor placeholder(part);
  CHECK_ERRC(invalid, add(queue, part, 1));
  CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { cgh.require(placeholder); }));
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
  CHECK(bytes.get_range() == range(2, 4));
  gate held;
  held.hold(queue, bytes, sycl::read_only_host_task);
  CHECK(stays_pending(add(queue, words, 0x02020202)));
  held.open();
  CHECK(contents(bytes) == vector<unsigned char>{2, 2, 2, 2, 3, 3, 3, 3});
}

TEST_CASE("reinterpreting keeps the size in bytes",
          "[clause:buffer-reinterpret-size][clause:buffer-reinterpret-deduced-range]") {
  const buffer<std::int32_t, 2> matrix(range(3, 5));
  CHECK_ERRC(invalid, matrix.reinterpret<char>(range(59)));
  CHECK_ERRC(invalid, matrix.reinterpret<std::int32_t>(range(4, 4)));
  CHECK(matrix.reinterpret<float>().get_range() == range(3, 5));
  CHECK(matrix.reinterpret<std::int16_t, 1>().get_range() == range(30));
  CHECK_ERRC(invalid, matrix.reinterpret<std::int64_t, 1>());
}

TEST_CASE("a reinterpreted sub-buffer stays in place", "[clause:sub-buffer-reinterpret]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  vector expected(3 * step, 0);
  buffer<int> parent = buffer_of(expected), part(parent, step, 2);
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

TEST_CASE("get_access makes the accessor of its arguments", "[clause:buffer-get-access]") {
  using mode = sycl::access_mode;
  buffer<int> data = buffer_of(sequence(5));
  sycl::queue().submit([&](sycl::handler& cgh) {
    STATIC_CHECK(std::is_same_v<decltype(data.get_access(cgh)), sycl::accessor<int>>);
    STATIC_CHECK(std::is_same_v<decltype(data.get_access(cgh, sycl::read_only)),
                                sycl::accessor<int, 1, mode::read>>);
    const auto ranged = data.get_access<mode::write, sycl::target::host_task>(cgh, range(2), id(3));
    CHECK_FALSE(ranged.is_placeholder());
    cgh.host_task([=] { ranged[1] = 40; });
  });
  CHECK(data.get_access().is_placeholder());
  CHECK(data.get_host_access(range(2), id(3), sycl::read_only)[1] == 40);
}

TEST_CASE("use_host_ptr works in the given memory", "[clause:buffer-use-host-ptr]") {
  sycl::queue queue;
  vector data{1, 2};
  const counting_allocator<int> allocator;
  counted_buffer borrowed(data.data(), 2, allocator, property::use_host_ptr());
  add(queue, borrowed, 1);
  const sycl::host_accessor elements(borrowed);
  CHECK(&elements[1] == &data[1]);
  CHECK(data == vector{2, 3});
  CHECK(allocator.books->allocations == 0);
}

TEST_CASE("a bound buffer works in its context", "[clause:buffer-context-bound]") {
  sycl::queue own{sycl::context(), sycl::device()};
  int value = 1;
  buffer<int> bound(&value, 1, property::context_bound(own.get_context()));
  CHECK(bound.get_property<property::context_bound>().get_context() == own.get_context());
  add(own, bound, 1);
  CHECK(contents(bound) == vector{2});
}

TEST_CASE("a mutex shares the host data with the program",
          "[clause:buffer-use-mutex][clause:buffer-use-mutex-current]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto value = std::make_shared<int>(1);
  buffer<int> shared(value, 1, property::use_mutex(mutex));
  CHECK(shared.get_property<property::use_mutex>().get_mutex_ptr() == &mutex);

  std::unique_lock lock(mutex);
  sycl::event added = add(queue, shared, 1);
  CHECK(stays_pending(added));
  CHECK(*value == 1);
  lock.unlock();
  added.wait();
  lock.lock();
  CHECK(*value == 2);
}
