#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <algorithm>

using namespace support;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::id;
using sycl::range;
using byte = unsigned char;

namespace {

/// `offset` counts from an address that is a multiple of the pattern's size.
template <std::size_t Size>
void check_fill(sycl::queue& queue, std::size_t offset, std::size_t count = 5) {
  CAPTURE(Size, offset, count);
  std::array<byte, Size> pattern{};
  std::copy_n(sequence<byte>(Size, 1).begin(), Size, pattern.begin());
  vector<byte> expected(Size * (count + 1) + 8, 0);
  device_array<byte> data(queue, expected);
  offset += (Size - reinterpret_cast<std::uintptr_t>(data.data()) % Size) % Size;
  queue.submit([&](sycl::handler& cgh) { cgh.fill(data.data() + offset, pattern, count); });
  for (std::size_t i = 0; i < Size * count; ++i) expected[offset + i] = pattern[i % Size];
  CHECK(data.read() == expected);
}

/// A buffer of the given shape whose elements all start as 0, or count up from 0.
template <int Dimensions>
buffer<int, Dimensions> shaped(range<Dimensions> shape, bool numbered) {
  return buffer_of(numbered ? sequence(shape.size()) : vector(shape.size(), 0))
      .template reinterpret<int>(shape);
}

/// What a buffer's host data holds after a kernel and `update_host`, while the buffer lives.
vector<int> after_update_host(const sycl::property_list& properties) {
  sycl::queue queue;
  vector storage{1, 2};
  buffer<int> data(storage, properties);
  add(queue, data, 10);
  queue.submit([&](sycl::handler& cgh) { cgh.update_host(accessor(data, cgh, sycl::read_only)); });
  queue.wait();
  return {storage.begin(), storage.end()};
}

template <class From, class To>
concept copies = requires(sycl::handler& cgh, From from, To to) { cgh.copy(from, to); };
template <class To>
concept fills = requires(sycl::handler& cgh, To to) { cgh.fill(to, 0); };

} // namespace

TEST_CASE("memcpy moves bytes in every direction", "[clause:memcpy-bytes]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  const vector<byte> source = sequence<byte>(8, 1);
  device_array<byte> first(queue, 8), second(queue, 8);
  vector<byte> back(8), copy(8);
  const auto move = [&](byte* to, const byte* from, std::size_t bytes) {
    queue.submit([&](sycl::handler& cgh) { cgh.memcpy(to, from, bytes); });
  };
  move(first.data() + 1, source.data() + 2, 5);
  move(second.data() + 3, first.data(), 5);
  move(back.data(), second.data() + 1, 7);
  move(copy.data() + 1, back.data() + 3, 3);
  CHECK(first.read() == vector<byte>{0, 3, 4, 5, 6, 7, 0, 0});
  CHECK(back == vector<byte>{0, 0, 0, 3, 4, 5, 6, 0});
  CHECK(copy == vector<byte>{0, 3, 4, 5, 0, 0, 0, 0});
}

TEST_CASE("copy counts elements", "[clause:copy-elements]") {
  sycl::queue queue;
  const vector source{1000, 2000, 3000};
  device_array<int> data(queue, 4);
  queue.submit([&](sycl::handler& cgh) { cgh.copy(source.data(), data.data() + 1, 2); });
  CHECK(data.read() == vector{0, 1000, 2000, 0});
}

TEST_CASE("memset uses the low byte", "[clause:memset-bytes]") {
  sycl::queue queue;
  device_array<byte> data(queue, 7);
  queue.submit([&](sycl::handler& cgh) { cgh.memset(data.data() + 1, 0x1234, 5); });
  CHECK(data.read() == vector<byte>{0, 0x34, 0x34, 0x34, 0x34, 0x34, 0});
}

TEST_CASE("fill takes a pattern of any size at any address", "[clause:fill-pattern]") {
  sycl::queue queue;
  for (const std::size_t offset : {0, 3}) {
    check_fill<1>(queue, offset);
    check_fill<3>(queue, offset);
    check_fill<4>(queue, offset);
    check_fill<12>(queue, offset);
    check_fill<32>(queue, offset);
    check_fill<200>(queue, offset);
    check_fill<256>(queue, offset);
    for (const std::size_t count : {1, 2, 4}) check_fill<3>(queue, offset, count);
  }
}

TEST_CASE("a pattern is taken at once", "[clause:fill-copies-pattern]") {
  sycl::queue queue;
  device_array<int> data(queue, 1);
  int value = 1;
  gate held;
  queue.fill(data.data(), value, 1, run_on_host(queue, [&] { value = 2; }, {held.hold(queue)}));
  held.open();
  CHECK(data.read() == vector{1});
}

TEST_CASE("a source is read when the copy runs", "[clause:memory-operation-reads-late]") {
  sycl::queue queue;
  device_array<int> data(queue, 1);
  int value = 1;
  gate held;
  queue.copy(&value, data.data(), 1, run_on_host(queue, [&] { value = 2; }, {held.hold(queue)}));
  held.open();
  CHECK(data.read() == vector{2});
}

TEST_CASE("empty operations and hints only keep order",
          "[clause:memory-operation-zero-size][clause:memory-hints]") {
  sycl::queue queue;
  device_array<int> data(queue, 1, 7);
  const int other = 8;
  gate held;
  const sycl::event first = held.hold(queue);
  const vector events{queue.memcpy(data.data(), &other, 0, first),
                      queue.memset(data.data(), 0, 0, first),
                      queue.fill(data.data(), other, 0, first),
                      queue.fill(data.data(), std::array<byte, 3>{}, 0, first),
                      queue.copy(&other, data.data(), 0, first),
                      queue.prefetch(data.data(), sizeof(int), first),
                      queue.mem_advise(data.data(), sizeof(int), 0, first)};
  let_others_run();
  CHECK(std::none_of(events.begin(), events.end(), is_complete));
  held.open();
  queue.wait_and_throw();
  CHECK(data.read() == vector{7});
}

TEST_CASE("a hint is the command of its group",
          "[clause:memory-hints][clause:handler-one-command]") {
  sycl::queue queue;
  const device_array<int> data(queue, 1);
  const auto prefetch_and_advise = [&](sycl::handler& cgh) {
    cgh.prefetch(data.data(), sizeof(int));
    cgh.mem_advise(data.data(), sizeof(int), 0);
  };
  CHECK_ERRC(invalid, queue.submit(prefetch_and_advise));
}

TEST_CASE("any advice is accepted", "[clause:memory-hints-ignored]") {
  sycl::queue queue;
  device_array<int> data(queue, 1, 7);
  for (const int advice : {-1, 1, 12345}) queue.mem_advise(data.data(), sizeof(int), advice);
  queue.wait_and_throw();
  CHECK(data.read() == vector{7});
}

TEST_CASE("a null pointer is refused unless nothing is copied", "[clause:memory-operation-null]") {
  sycl::queue queue;
  const device_array<int> data(queue, 1);
  CHECK_ERRC(invalid, queue.memcpy(nullptr, data.data(), 1));
  CHECK_ERRC(invalid, queue.memcpy(data.data(), nullptr, 1));
  CHECK_ERRC(invalid, queue.memset(nullptr, 0, 1));
  CHECK_ERRC(invalid, queue.fill(static_cast<int*>(nullptr), 0, 1));
  CHECK_ERRC(invalid, queue.copy<int>(nullptr, data.data(), 1));
  CHECK_ERRC(invalid, queue.memcpy(nullptr, nullptr, 1));
  CHECK_NOTHROW(queue.memcpy(nullptr, nullptr, 0));
  CHECK_NOTHROW(queue.memset(nullptr, 0, 0));

  buffer<int, 2> tall(range(100, 2));
  int* const none = nullptr;
  for (const std::size_t rows : {1, 100}) {
    const auto column = [&](sycl::handler& cgh) { return accessor(tall, cgh, range<2>(rows, 1)); };
    CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { cgh.copy(column(cgh), none); }));
    CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { cgh.copy(none, column(cgh)); }));
  }
}

TEST_CASE("each mode that reads is a source, and each that writes a destination",
          "[clause:copy-accessor-modes]") {
  using enum sycl::access_mode;
  sycl::queue queue;
  buffer<int> data(1);
  int given = 0;
  const auto pass = [&]<sycl::access_mode To, sycl::access_mode From, sycl::target Target> {
    int taken = 0;
    ++given;
    queue.submit([&](sycl::handler& cgh) { cgh.copy(&given, accessor<int, 1, To>(data, cgh)); });
    queue.submit(
        [&](sycl::handler& cgh) { cgh.copy(accessor<int, 1, From, Target>(data, cgh), &taken); });
    queue.wait();
    CHECK(taken == given);
  };
  pass.operator()<write, read, sycl::target::device>();
  pass.operator()<read_write, read_write, sycl::target::device>();
  pass.operator()<discard_write, read, sycl::target::constant_buffer>();
  pass.operator()<discard_read_write, read, sycl::target::device>();
}

TEST_CASE("an accessor of the wrong mode or target is no operand",
          "[clause:copy-accessor-refused]") {
  using reader = accessor<int, 1, sycl::access_mode::read>;
  using writer = accessor<int, 1, sycl::access_mode::write>;
  using for_task = accessor<int, 1, sycl::access_mode::read_write, sycl::target::host_task>;
  using shared = std::shared_ptr<int>;
  STATIC_CHECK((copies<reader, writer> && copies<reader, shared> && fills<writer>));
  STATIC_CHECK_FALSE((copies<writer, int*> || copies<writer, shared> || copies<writer, writer>));
  STATIC_CHECK_FALSE((copies<int*, reader> || copies<shared, reader> || copies<reader, reader>));
  STATIC_CHECK_FALSE((copies<for_task, int*> || copies<int*, for_task>));
  using atomic = accessor<int, 1, sycl::access_mode::atomic>;
  STATIC_CHECK_FALSE((copies<atomic, int*> || copies<int*, atomic> || fills<atomic>));
  STATIC_CHECK_FALSE((copies<for_task, writer> || copies<reader, for_task>));
  STATIC_CHECK_FALSE((fills<reader> || fills<for_task>));
}

TEST_CASE("a box is packed into host memory", "[clause:copy-accessor-to-host]") {
  sycl::queue queue;
  buffer<int, 3> box = shaped(range(3, 3, 4), true);
  vector packed(9, -1);
  queue.submit([&](sycl::handler& cgh) {
    cgh.copy(accessor(box, cgh, range(2, 2, 2), id(1, 1, 1), sycl::read_only), packed.data());
  });
  queue.wait();
  CHECK(packed == vector{17, 18, 21, 22, 29, 30, 33, 34, -1});
}

TEST_CASE("host memory is spread over a box", "[clause:copy-host-to-accessor]") {
  buffer<int, 2> matrix = shaped(range(3, 3), false);
  const vector packed{1, 2, 3, 4};
  sycl::queue().submit([&](sycl::handler& cgh) {
    cgh.copy(packed.data(),
             accessor(matrix, cgh, range(2, 2), id(1, 1), sycl::write_only, sycl::no_init));
  });
  CHECK(contents(matrix) == vector{0, 0, 0, 0, 1, 2, 0, 3, 4});
}

TEST_CASE("a shared pointer stands at either end of a copy", "[clause:copy-shared-ptr]") {
  sycl::queue queue;
  buffer<int> data(1);
  const auto source = std::make_shared<int>(6), destination = std::make_shared<int>(0);
  queue.submit([&](sycl::handler& cgh) { cgh.copy(source, accessor(data, cgh)); });
  queue.submit([&](sycl::handler& cgh) { cgh.copy(accessor(data, cgh), destination); }).wait();
  CHECK(*destination == 6);
}

TEST_CASE("a copy keeps its shared pointer alive", "[clause:copy-shared-ptr-alive]") {
  sycl::queue queue;
  buffer<int> data(1);
  auto source = std::make_shared<int>(6), abandoned = std::make_shared<int>(0);
  const auto destination = std::make_shared<int>(0);
  const std::weak_ptr<int> source_watcher = source, abandoned_watcher = abandoned;
  gate held;
  held.hold(queue, data, sycl::write_only_host_task);
  queue.submit([&](sycl::handler& cgh) { cgh.copy(source, accessor(data, cgh)); });
  for (const auto& target : {abandoned, destination})
    queue.submit([&](sycl::handler& cgh) { cgh.copy(accessor(data, cgh), target); });
  source.reset();
  abandoned.reset();
  CHECK_FALSE(source_watcher.expired());
  CHECK_FALSE(abandoned_watcher.expired());
  held.open();
  queue.wait();
  CHECK(*destination == 6);
}

TEST_CASE("accessors of different shapes copy in row-major order",
          "[clause:copy-accessor-to-accessor]") {
  sycl::queue queue;
  buffer<int, 2> source = shaped(range(3, 4), true), tall = shaped(range(4, 3), false);
  buffer<int> line = shaped(range(8), false);
  const accessor from(source, range(2, 3), id(1, 1), sycl::read_only);
  queue.copy(from, accessor(tall, range(4, 2), id(0, 1)));
  queue.copy(from, accessor(line, range(7), id(1)));
  CHECK(contents(tall) == vector{0, 5, 6, 0, 7, 9, 0, 10, 11, 0, 0, 0});
  CHECK(contents(line) == vector{0, 5, 6, 7, 9, 10, 11, 0});

  // Many rows of no elements are nothing to copy.
  buffer<int, 2> numbers = shaped(range(100, 2), true), zeros = shaped(range(100, 2), false);
  queue.copy(accessor(numbers, range(100, 0), sycl::read_only), accessor(zeros, range(100, 0)));
  CHECK(contents(zeros) == vector(200, 0));
}

TEST_CASE("accessors of different types copy bytes", "[clause:copy-accessor-bytes]") {
  buffer<int, 2> source = shaped(range(3, 4), true);
  buffer<int> line = shaped(range(7), false);
  auto bytes = line.reinterpret<byte>();
  sycl::queue().copy(accessor(source, range(2, 3), id(1, 1), sycl::read_only),
                     accessor(bytes, range(6 * sizeof(int)), id(sizeof(int))));
  CHECK(contents(line) == vector{0, 5, 6, 7, 9, 10, 11});
}

TEST_CASE("a copy finds contents that another context wrote", "[clause:copy-accessor-latest]") {
  const sycl::device device;
  sycl::queue here(sycl::context(device), device), there(sycl::context(device), device);
  buffer<int> source = shaped(range(2), true), middle(2);
  vector taken(2, 0);
  add(there, source, 10);
  here.submit([&](sycl::handler& cgh) {
    cgh.copy(accessor(source, cgh, sycl::read_only), accessor(middle, cgh, sycl::write_only));
  });
  there.submit([&](sycl::handler& cgh) { cgh.copy(accessor(middle, cgh), taken.data()); }).wait();
  CHECK(taken == vector{10, 11});
}

TEST_CASE("the destination accessor must be large enough", "[clause:copy-destination-too-small]") {
  sycl::queue queue;
  buffer<int> source = shaped(range(4), true), destination = shaped(range(4), false);
  auto bytes = destination.reinterpret<byte>();
  CHECK_ERRC(invalid, queue.copy(accessor(source), accessor(destination, range(3))));
  CHECK_ERRC(invalid, queue.copy(accessor(source), accessor(bytes, range(4))));
  CHECK_ERRC(invalid, queue.copy(accessor(source), accessor(bytes, range(4 * sizeof(int) - 1))));
  CHECK(contents(destination) == vector(4, 0));
  CHECK_NOTHROW(queue.copy(accessor(source), accessor(bytes)));
  CHECK(contents(destination) == vector{0, 1, 2, 3});
}

TEST_CASE("fill stays inside an accessor's box", "[clause:fill-accessor]") {
  buffer<int, 2> matrix = shaped(range(3, 3), false);
  sycl::queue().submit([&](sycl::handler& cgh) {
    cgh.fill(accessor(matrix, cgh, range(2, 2), id(0, 1), sycl::write_only), 8);
  });
  CHECK(contents(matrix) == vector{0, 8, 8, 0, 8, 8, 0, 0, 0});

  buffer<int, 2> tall = shaped(range(100, 2), false);
  sycl::queue().submit([&](sycl::handler& cgh) {
    cgh.fill(accessor(tall, cgh, range(100, 0), id(0, 1), sycl::write_only), 8);
  });
  CHECK(contents(tall) == vector(200, 0));

  buffer<byte> bytes = buffer_of<byte>({1, 2, 3});
  sycl::queue().submit(
      [&](sycl::handler& cgh) { cgh.fill(accessor(bytes, cgh, range(1), id(1)), byte{8}); });
  CHECK(contents(bytes) == vector<byte>{1, 8, 3});
}

TEST_CASE("update_host refreshes the host's copy", "[clause:update-host]") {
  CHECK(after_update_host({sycl::property::buffer::use_host_ptr()}) == vector{11, 12});
}

TEST_CASE("update_host refreshes the borrowed memory", "[clause:update-host-borrowed]") {
  CHECK(after_update_host({}) == vector{11, 12});
}
