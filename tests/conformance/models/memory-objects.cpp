#include "conformance/models/waiting.hpp"
#include "support/aspects.hpp"
#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

using namespace support;
using sycl::access_mode;

namespace {

sycl::queue queue_in_new_context() {
  const sycl::device device;
  return sycl::queue(sycl::context(device), device);
}

struct use {
  access_mode mode;
  bool no_init = false;

  sycl::property_list properties() const {
    return no_init ? sycl::property_list(sycl::no_init) : sycl::property_list();
  }
};

/// Constructs an accessor that nothing uses.
void require(sycl::buffer<int>& buffer, sycl::handler& cgh, use how) {
  if (how.mode == access_mode::read)
    static_cast<void>(sycl::accessor(buffer, cgh, sycl::read_only));
  else if (how.mode == access_mode::write)
    static_cast<void>(sycl::accessor(buffer, cgh, sycl::write_only, how.properties()));
  else if (how.mode == access_mode::read_write)
    static_cast<void>(sycl::accessor(buffer, cgh, sycl::read_write, how.properties()));
  else
    static_cast<void>(buffer.get_access<access_mode::atomic>(cgh));
}

/// Submits a kernel that sets the first element to 9, with one more accessor before or after its
/// own.
template <access_mode Mode>
void write_first(sycl::queue& queue, sycl::buffer<int>& buffer, use writer, use other,
                 bool other_first) {
  queue.submit([&](sycl::handler& cgh) {
    if (other_first) require(buffer, cgh, other);
    const sycl::accessor<int, 1, Mode> out(buffer, cgh, writer.properties());
    if (!other_first) require(buffer, cgh, other);
    cgh.single_task([=] { out[0] = 9; });
  });
}

/// Holds a buffer back, with a kernel that adds 1 behind the gate.
void add_behind(gate& held, sycl::queue& queue, sycl::buffer<int>& buffer) {
  held.hold(queue, buffer, sycl::read_write_host_task);
  add(queue, buffer, 1);
}

/// Submits a kernel behind the gate that sets each component of the first pixel. The value is wide
/// so that the kernel has no padding, on which DPC++'s two compilers disagree.
void paint_behind(gate& held, sycl::queue& queue, sycl::unsampled_image<1>& image,
                  long long value) {
  const sycl::event opened = held.hold(queue);
  queue.submit([&](sycl::handler& cgh) {
    cgh.depends_on(opened);
    const sycl::unsampled_image_accessor<sycl::int4, 1, access_mode::write> out(image, cgh);
    cgh.single_task([=] { out.write(0, sycl::int4(static_cast<int>(value))); });
  });
}

/// Has each queue in turn change a buffer that both have read.
void check_readers(std::array<sycl::queue, 2> queues) {
  auto source = buffer_of<int>({1}), sum = buffer_of<int>({0});
  for (sycl::queue& writer : queues) {
    for (sycl::queue& reader : queues)
      reader.submit([&](sycl::handler& cgh) {
        const sycl::accessor in(source, cgh, sycl::read_only);
        const sycl::accessor out(sum, cgh);
        cgh.single_task([=] { out[0] += in[0]; });
      });
    add(writer, source, 10);
  }
  CHECK(contents(sum) == std::vector{1 + 1 + 11 + 11});
  CHECK(contents(source) == std::vector{21});
}

/// Whether a buffer's destructor returns while commands that use it are pending.
bool is_destroyed_at_once(std::optional<sycl::buffer<int>>& buffer) {
  sycl::queue queue;
  gate held;
  add_behind(held, queue, *buffer);
  const bool at_once = returns_while_closed(held, [&] { buffer.reset(); });
  held.open();
  queue.wait();
  return at_once;
}

/// Counts the blocks that it has given out and not got back.
template <class T>
struct counting_allocator {
  using value_type = T;
  std::shared_ptr<std::atomic<int>> blocks = std::make_shared<std::atomic<int>>(0);

  counting_allocator() = default;
  template <class U>
  counting_allocator(const counting_allocator<U>& other) : blocks(other.blocks) {}
  bool operator==(const counting_allocator&) const = default;

  T* allocate(std::size_t count) {
    ++*blocks;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) {
    std::allocator<T>().deallocate(memory, count);
    --*blocks;
  }
};

} // namespace

TEST_CASE("Readers leave a value as it was, and the next write reaches them all",
          "[clause:model-read-copies]") {
  const sycl::queue queue;
  check_readers({queue, sycl::queue(queue.get_context(), queue.get_device())});
}

TEST_CASE(
    "A command waits for each earlier reader before it writes, and for a writer before it reads",
    "[clause:model-submission-order][clause:model-buffer-sequence][clause:model-read-copies]") {
  sycl::queue queue, elsewhere = queue_in_new_context();
  auto buffer = buffer_of<int>({1});
  int seen = 0;
  gate slow_reader, writer;
  slow_reader.hold(queue, buffer, sycl::read_only_host_task);
  const auto read = [&] {
    return queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor in(buffer, cgh, sycl::read_only_host_task);
      cgh.host_task([in, &seen] { seen = in[0]; });
    });
  };
  read();
  sycl::event write = add(elsewhere, buffer, 10);
  CHECK(stays_pending(write));
  slow_reader.open();
  write.wait();
  CHECK(seen == 1);
  add_behind(writer, elsewhere, buffer);
  sycl::event last = read();
  CHECK(stays_pending(last));
  writer.open();
  last.wait();
  CHECK(seen == 12);
}

TEST_CASE("Readers and writers may be in several contexts",
          "[clause:model-memory-object-anywhere]") {
  check_readers({queue_in_new_context(), queue_in_new_context()});
}

TEST_CASE("Each part of a buffer travels to the context that needs it",
          "[clause:model-memory-object-anywhere][clause:model-buffer-sequence]") {
  sycl::queue one = queue_in_new_context(), other = queue_in_new_context();
  const std::size_t step =
      one.get_device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(int);
  std::vector<int> expected = sequence(4 * step);
  auto whole = buffer_of(expected);
  sycl::buffer<int> second(whole, step, step), third(whole, 2 * step, step);
  add(one, third, 1000);
  add(other, second, 2000);
  add(one, whole, 4000);
  add(other, second, 8000);
  const std::array added{4000, 14'000, 5000, 4000};
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] += added[i / step];
  CHECK(contents(whole) == expected);
}

TEST_CASE("A buffer with no elements travels too", "[clause:model-memory-object-anywhere]") {
  sycl::buffer<int> empty{sycl::range(0)};
  for (sycl::queue queue : {queue_in_new_context(), queue_in_new_context()}) {
    queue.submit([&](sycl::handler& cgh) { require(empty, cgh, {access_mode::read_write}); });
    CHECK(empty.get_host_access().empty());
    queue.wait_and_throw();
  }
}

TEST_CASE("A USM allocation is known to its own context alone", "[clause:model-usm-bound]") {
  sycl::queue queue = queue_in_new_context();
  device_array<int> value(queue, 1);
  CHECK(sycl::get_pointer_type(value.data(), queue.get_context()) == sycl::usm::alloc::device);
  const sycl::queue other = queue_in_new_context();
  // A request that fails gives its context no addresses, however many it asked for.
  sycl::free(sycl::malloc_device(std::size_t{1} << 60, other), other);
  CHECK(sycl::get_pointer_type(value.data(), other.get_context()) == sycl::usm::alloc::unknown);
  gate held;
  sycl::event last = held.hold(queue);
  for (const int digit : {1, 2})
    last = queue.single_task(last, [=, number = value.data()] { *number = *number * 10 + digit; });
  held.open();
  CHECK(value.read() == std::vector{12});
}

TEST_CASE("Without host memory, or with a unique_ptr, a buffer's destructor does not block",
          "[clause:model-destruction-at-once]") {
  std::optional<sycl::buffer<int>> buffer(std::in_place, sycl::range(1));
  buffer->get_host_access()[0] = 0;
  CHECK(is_destroyed_at_once(buffer));
  buffer.emplace(std::make_unique<int>(0), sycl::range(1));
  CHECK(is_destroyed_at_once(buffer));
}

TEST_CASE("Nor does that of an image without host memory", "[clause:model-destruction-at-once]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  sycl::queue queue;
  std::optional<sycl::unsampled_image<1>> image;
  image.emplace(sycl::image_format::r8g8b8a8_sint, sycl::range(1));
  gate held;
  paint_behind(held, queue, *image, 1);
  CHECK(returns_while_closed(held, [&] { image.reset(); }));
  held.open();
  queue.wait();
}

TEST_CASE("Commands outlive a buffer that has nothing to copy back", "[clause:model-destruction]") {
  sycl::queue queue;
  auto seen = buffer_of<int>({0});
  {
    sycl::buffer<int> owner(std::make_unique<int>(5), sycl::range(1));
    add(queue, owner, 1);
    queue.submit([&](sycl::handler& cgh) {
      cgh.copy(owner.get_access<access_mode::read>(cgh), seen.get_access<access_mode::write>(cgh));
    });
  }
  CHECK(contents(seen) == std::vector{6});
}

TEST_CASE("A destroyed buffer's memory is freed though nobody waits for its queue",
          "[clause:buffer-outlived-by-commands]") {
  sycl::queue queue, other(queue.get_context(), queue.get_device());
  const counting_allocator<int> allocator;
  sycl::event filled;
  {
    sycl::buffer<int, 1, counting_allocator<int>> buffer(sycl::range(1), allocator);
    buffer.get_host_access()[0] = 1;
    filled = queue.submit(
        [&](sycl::handler& cgh) { cgh.fill(sycl::accessor(buffer, cgh, sycl::write_only), 2); });
  }
  other.submit([&](sycl::handler& cgh) { cgh.depends_on(filled); }).wait();
  filled = sycl::event();
  CHECK(eventually([&] { return *allocator.blocks == 0; }));
}

TEST_CASE("A host accessor to an image blocks, and so does the destructor that copies it back",
          "[clause:model-destruction][clause:model-wait-happens-before]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  sycl::queue queue;
  std::array<std::int8_t, 4> pixel{};
  std::optional<sycl::unsampled_image<1>> image;
  image.emplace(pixel.data(), sycl::image_format::r8g8b8a8_sint, sycl::range(1));
  gate first, second;
  paint_behind(first, queue, *image, -3);
  CHECK(blocks_until_open(first, [&] {
    const sycl::host_unsampled_image_accessor<sycl::int4, 1, access_mode::read> in(*image);
    CHECK(in.read(0).w() == -3);
  }));
  paint_behind(second, queue, *image, -7);
  CHECK(blocks_until_open(second, [&] { image.reset(); }));
  CHECK(pixel == std::array<std::int8_t, 4>{-7, -7, -7, -7});
}

TEST_CASE("With a raw or a shared pointer, it blocks and copies back",
          "[clause:model-destruction]") {
  sycl::queue queue;
  const auto value = std::make_shared<int>(0);
  for (const bool is_shared : {false, true}) {
    CAPTURE(is_shared);
    std::optional<sycl::buffer<int>> buffer;
    if (is_shared)
      buffer.emplace(value, sycl::range(1));
    else
      buffer.emplace(value.get(), sycl::range(1));
    gate held;
    add_behind(held, queue, *buffer);
    CHECK(blocks_until_open(held, [&] { buffer.reset(); }));
    CHECK(*value == (is_shared ? 2 : 1));
  }
  std::optional<sycl::buffer<int>> only_read(std::in_place, value.get(), sycl::range(1));
  gate reader;
  reader.hold(queue, *only_read, sycl::read_only_host_task);
  CHECK(blocks_until_open(reader, [&] { only_read.reset(); }));

  const std::shared_ptr<const int> constant = value;
  std::optional<sycl::buffer<const int>> shared(std::in_place, constant, sycl::range(1));
  gate of_constant;
  of_constant.hold(queue, *shared, sycl::read_only_host_task);
  CHECK(blocks_until_open(of_constant, [&] { shared.reset(); }));
}

TEST_CASE("With no destination, it still blocks for commands that use the program's mutex",
          "[clause:buffer-final-data-null]") {
  sycl::queue queue;
  std::mutex mutex;
  // Commands may read a copy of constant memory, so that only the mutex ties them to the program.
  const auto constant = std::make_shared<const int>(1);
  std::optional<sycl::buffer<const int>> buffer(std::in_place, constant, sycl::range(1),
                                                sycl::property::buffer::use_mutex(mutex));
  buffer->set_final_data(nullptr);
  gate held;
  held.hold(queue, *buffer, sycl::read_only_host_task);
  CHECK(blocks_until_open(held, [&] { buffer.reset(); }));
  queue.wait();
}

TEST_CASE("An accessor is a requirement, used or not, and wherever it stands in its group",
          "[clause:model-accessor-requirement]") {
  sycl::queue queue;
  auto unused = buffer_of<int>({0}), used = buffer_of<int>({0});
  for (const access_mode mode : {access_mode::read, access_mode::write, access_mode::read_write})
    for (const bool unused_first : {false, true}) {
      CAPTURE(mode, unused_first);
      gate held;
      held.hold(queue, unused, sycl::read_write_host_task);
      sycl::event command = queue.submit([&](sycl::handler& cgh) {
        if (unused_first) require(unused, cgh, {mode});
        const sycl::accessor count(used, cgh);
        if (!unused_first) require(unused, cgh, {mode});
        cgh.single_task([=] { ++count[0]; });
      });
      CHECK(stays_pending(command));
      held.open();
      command.wait();
    }
  CHECK(contents(used) == std::vector{6});
}

TEST_CASE("Two accessors write if either does, and discard only if both do",
          "[clause:buffer-several-accessors][clause:model-accessor-requirement]") {
  using enum access_mode;
  sycl::queue queue;
  int old = 100; // Differs each time, so that memory which is used again cannot hold it by luck.
  const std::array<use, 4> writers{{{write}, {read_write}, {write, true}, {read_write, true}}};
  std::vector<use> others{{read}, {atomic}};
  others.insert(others.end(), writers.begin(), writers.end());
  for (const use writer : writers)
    for (const use other : others)
      for (const bool other_first : {false, true}) {
        CAPTURE(writer.mode, writer.no_init, other.mode, other.no_init, other_first);
        auto buffer = buffer_of<int>({1, ++old});
        if (writer.mode == write)
          write_first<write>(queue, buffer, writer, other, other_first);
        else
          write_first<read_write>(queue, buffer, writer, other, other_first);
        const sycl::host_accessor result(buffer, sycl::read_only);
        CHECK(result[0] == 9);
        if (!writer.no_init || !other.no_init) CHECK(result[1] == old);
      }
}

TEST_CASE("A command follows those whose sub-buffers overlap its own", "[clause:model-overlap]") {
  sycl::queue queue;
  const std::size_t step =
      queue.get_device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(int);
  auto whole = buffer_of(std::vector(4 * step, 0));
  sycl::buffer<int> low(whole, 0, 2 * step), high(whole, 2 * step, 2 * step),
      middle(whole, step, 2 * step);
  gate held;
  held.hold(queue, low, sycl::read_write_host_task);
  add(queue, low, 1);
  add(queue, high, 10);
  CHECK(stays_pending(add(queue, middle, 100)));
  held.open();
  const std::vector<int> values = contents(whole);
  CHECK(std::array{values[0], values[step], values[2 * step], values[3 * step]} ==
        std::array{1, 101, 110, 10});
}

TEST_CASE("A host accessor is a barrier for its own buffer only",
          "[clause:model-host-accessor-barrier]") {
  sycl::queue queue;
  auto guarded = buffer_of<int>({0}), free = buffer_of<int>({0});
  gate held;
  add_behind(held, queue, guarded);
  {
    std::optional<sycl::host_accessor<int>> barrier;
    CHECK(blocks_until_open(held, [&] { barrier.emplace(guarded); }));
    CHECK((*barrier)[0] == 1);
    add(queue, free, 5);
    CHECK(contents(free) == std::vector{5});
    CHECK(stays_pending(add(queue, guarded, 1)));
    (*barrier)[0] = 10;
  }
  CHECK(contents(guarded) == std::vector{11});
}

TEST_CASE("A buffer's elements lie in a row, with the last dimension fastest",
          "[clause:model-buffer-layout][clause:model-linear-position]") {
  struct element {
    sycl::int2 pair;
    int number;
  };
  std::vector<element> cube(2 * 3 * 4);
  std::vector<int> plane(3 * 4), line(4);
  {
    sycl::buffer<element, 3> three(cube.data(), sycl::range(2, 3, 4));
    sycl::buffer<int, 2> two(plane.data(), sycl::range(3, 4));
    sycl::buffer<int, 1> one(line.data(), sycl::range(4));
    sycl::queue().submit([&](sycl::handler& cgh) {
      const sycl::accessor a3(three, cgh);
      const sycl::accessor a2(two, cgh);
      const sycl::accessor a1(one, cgh);
      cgh.parallel_for(three.get_range(), [=](sycl::item<3> item) {
        const std::size_t i = item[0], j = item[1], k = item[2];
        const element* const first = a3.get_multi_ptr<sycl::access::decorated::no>().get();
        a3[i][j][k].number = static_cast<int>((i * 3 + j) * 4 + k);
        a3[item.get_id()].pair = sycl::int2(static_cast<int>(&a3[i][j][k] - first),
                                            static_cast<int>(item.get_linear_id()));
        if (i == 0) a2[j][k] = static_cast<int>(j * 4 + k);
        if (i + j == 0) a1[k] = static_cast<int>(k);
      });
    });
  }
  for (int place = 0; const element& one : cube) {
    CHECK(std::array<int, 3>{one.number, one.pair[0], one.pair[1]} ==
          std::array{place, place, place});
    ++place;
  }
  CHECK(plane == sequence(plane.size()));
  CHECK(line == sequence(line.size()));
}

TEST_CASE("One zero dimension leaves no elements", "[clause:model-extents]") {
  const sycl::range flat(2, 0, 3);
  CHECK(flat.size() == 0);
  CHECK(sycl::range(0, 2, 3).size() == 0);
  CHECK(sycl::range(2, 3, 0).size() == 0);
  CHECK(sycl::range(2, 0).size() == 0);
  CHECK(sycl::range(5).size() == 5);
  CHECK(sycl::range(5, 3).size() == 15);
  CHECK(sycl::range(5, 3, 4).size() == 60);
  const sycl::buffer<int, 3> buffer(flat);
  CHECK(buffer.size() == 0);
  STATIC_CHECK(std::is_same_v<decltype(buffer.get_range()), sycl::range<3>>);
  STATIC_CHECK(std::is_invocable_v<void(sycl::id<3>), sycl::item<3>>);
  STATIC_CHECK_FALSE(std::is_convertible_v<sycl::id<2>, sycl::id<3>>);
}

TEST_CASE("An image converts between its format and four components, in any context",
          "[clause:model-image-elements][clause:model-memory-object-anywhere]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  std::array<std::uint8_t, 8> pixels{255, 0, 255, 0, 7, 7, 7, 7};
  {
    sycl::unsampled_image<1> image(pixels.data(), sycl::image_format::r8g8b8a8_unorm, 2);
    sycl::buffer<sycl::float4> seen(1);
    using reader = sycl::unsampled_image_accessor<sycl::float4, 1, access_mode::read>;
    using writer = sycl::unsampled_image_accessor<sycl::float4, 1, access_mode::write>;
    STATIC_CHECK_FALSE(std::is_convertible_v<reader, sycl::raw_global_ptr<const sycl::float4>>);
    queue_in_new_context().submit([&](sycl::handler& cgh) {
      const reader in(image, cgh);
      const sycl::accessor out(seen, cgh, sycl::write_only);
      cgh.single_task([=] { out[0] = in.read(0); });
    });
    queue_in_new_context().submit([&](sycl::handler& cgh) {
      const sycl::accessor in(seen, cgh, sycl::read_only);
      const writer out(image, cgh);
      cgh.single_task([=] { out.write(1, 1.0F - in[0]); });
    });
  }
  CHECK(pixels == std::array<std::uint8_t, 8>{255, 0, 255, 0, 0, 255, 0, 255});
}

TEST_CASE("A kernel sees integer formats as four signed or unsigned components",
          "[clause:model-image-elements]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  std::array<std::int8_t, 4> bytes{1, 2, 3, -4};
  const std::array<std::uint16_t, 4> words{1, 2, 3, 60'000};
  sycl::unsampled_image<2> plane(bytes.data(), sycl::image_format::r8g8b8a8_sint, {1, 1});
  sycl::sampled_image<3> cube(words.data(), sycl::image_format::r16g16b16a16_uint,
                              {sycl::addressing_mode::clamp_to_edge,
                               sycl::coordinate_normalization_mode::unnormalized,
                               sycl::filtering_mode::nearest},
                              {1, 1, 1});
  sycl::queue queue;
  device_array<int> seen(queue, 2);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::unsampled_image_accessor<sycl::int4, 2, access_mode::read> exact(plane, cgh);
    const sycl::sampled_image_accessor<sycl::uint4, 3> sampled(cube, cgh);
    cgh.single_task([=, out = seen.data()] {
      out[0] = exact.read(sycl::int2(0)).w();
      out[1] = static_cast<int>(sampled.read(sycl::float4(0.0F)).w());
    });
  });
  CHECK(seen.read() == std::vector{-4, 60'000});
}
