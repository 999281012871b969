// The order that accessors give to commands, and how those of one command group combine.

#include "support/aspects.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <array>
#include <functional>

using namespace support;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::id;
using sycl::target;
using mode = sycl::access_mode;

namespace {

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

/// One way to require a buffer for the device.
struct requirement {
  const char* name;
  bool discards;
  std::function<void(buffer<int>&, sycl::handler&)> add;
};

template <mode Mode>
requirement in_mode(const char* name, bool discards = false) {
  return {name, discards, [=](buffer<int>& data, sycl::handler& cgh) {
            [[maybe_unused]] const accessor<int, 1, Mode> unused(
                data, cgh, discards ? sycl::property_list(sycl::no_init) : sycl::property_list());
          }};
}

/// Submits a host task that adds 1 to `for_host`, in a group that may write `for_device` too.
void write_for_both(sycl::queue& queue, buffer<int>& for_device, buffer<int>& for_host) {
  queue.submit([&](sycl::handler& cgh) {
    [[maybe_unused]] const accessor native(for_device, cgh, sycl::write_only);
    const accessor elements(for_host, cgh, sycl::read_write_host_task);
    cgh.host_task([=] {
      if (!elements.empty()) elements[0] += 1;
    });
  });
}

/// Whether `submit(queue)` causes an error, which SYCL lets be thrown or asynchronous.
template <typename Submit>
bool is_refused(Submit submit) {
  const error_log log;
  sycl::queue queue(log.handler());
  try {
    submit(queue);
  } catch (const sycl::exception&) {
    return true;
  }
  queue.wait_and_throw();
  return !log.messages().empty();
}

/// Submits a host task that sets an image's first pixel to 5, in a group that requires the image
/// for the device too.
template <mode DeviceMode>
void paint_for_both(sycl::queue& queue, sycl::unsampled_image<1>& image) {
  queue.submit([&](sycl::handler& cgh) {
    [[maybe_unused]] const auto native = image.get_access<sycl::int4, DeviceMode>(cgh);
    const auto pixels =
        image.get_access<sycl::int4, mode::write, sycl::image_target::host_task>(cgh);
    cgh.host_task([=] { pixels.write(0, sycl::int4(5)); });
  });
}

} // namespace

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

TEST_CASE("each pair of modes combines as the table says", "[clause:buffer-several-accessors]") {
  const vector modes{in_mode<mode::read>("read"),
                     in_mode<mode::write>("write"),
                     in_mode<mode::read_write>("read_write"),
                     in_mode<mode::atomic>("atomic"),
                     in_mode<mode::write>("write, no_init", true),
                     in_mode<mode::read_write>("read_write, no_init", true)};
  sycl::queue queue;
  int value = 0;
  for (const requirement& one : modes)
    for (const requirement& other : modes) {
      if (&one == &other && &one == modes.data()) continue; // Every other pair may write.
      CAPTURE(one.name, other.name);
      buffer<int> data = buffer_of({++value});
      gate held;
      held.hold(queue, data, sycl::read_only_host_task);
      const sycl::event both = queue.submit([&](sycl::handler& cgh) {
        one.add(data, cgh);
        other.add(data, cgh);
        cgh.single_task([] {});
      });
      CHECK(stays_pending(both));
      held.open();
      queue.wait();
      if (!one.discards || !other.discards) CHECK(contents(data) == vector{value});
    }
}

TEST_CASE("the one target that writes gives the new contents", "[clause:buffer-several-targets]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1, 2});
  queue.submit([&](sycl::handler& cgh) {
    const accessor to(data, cgh, sycl::write_only);
    const accessor<int, 1, mode::read, target::constant_buffer> from(data, cgh);
    [[maybe_unused]] const accessor on_host(data, cgh, sycl::read_only_host_task);
    cgh.single_task([=] { to[0] = 10 * from[1]; });
  });
  queue.submit([&](sycl::handler& cgh) {
    const accessor on_host(data, cgh, sycl::read_write_host_task);
    [[maybe_unused]] const accessor on_device(data, cgh, sycl::read_only);
    cgh.host_task([=] { on_host[1] += on_host[0]; });
  });
  add(queue, data, 100);
  CHECK(contents(data) == vector{120, 122});
}

TEST_CASE("a host task reads the contents that its group may write for the device",
          "[clause:buffer-several-targets]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({1});
  for (const bool discards : {false, true}) {
    CAPTURE(discards);
    add(queue, data, 1);
    int seen = 0;
    queue.submit([&](sycl::handler& cgh) {
      in_mode<mode::read_write>("", discards).add(data, cgh);
      in_mode<mode::write>("", discards).add(data, cgh);
      const accessor on_host(data, cgh, sycl::read_only_host_task);
      cgh.host_task([on_host, &seen] { seen = on_host[0]; });
    });
    queue.wait_and_throw();
    CHECK(seen == (discards ? 3 : 2));
  }
}

TEST_CASE("an image may be written for one target and read for another",
          "[clause:buffer-several-targets]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  std::array<int, 4> pixel{};
  {
    sycl::unsampled_image<1> image(&pixel, sycl::image_format::r32b32g32a32_sint, sycl::range(1));
    paint_for_both<mode::read>(queue, image);
  }
  CHECK(pixel == std::array{5, 5, 5, 5});
}

TEST_CASE("two targets cannot both write", "[clause:buffer-two-writing-targets]") {
  buffer<int> data = buffer_of({1});
  CHECK(is_refused([&](sycl::queue& queue) { write_for_both(queue, data, data); }));
  CHECK_FALSE(is_refused([&](sycl::queue& queue) {
    const sycl::host_accessor outside(data);
    queue.submit([&](sycl::handler& cgh) {
      [[maybe_unused]] const accessor one(data, cgh, sycl::write_only_host_task);
      [[maybe_unused]] const accessor other(data, cgh, sycl::read_write_host_task);
      cgh.host_task([] {});
    });
  }));
}

TEST_CASE("two targets cannot both write an image", "[clause:buffer-two-writing-targets]") {
  SKIP_UNLESS_ASPECT(sycl::device(), image);
  sycl::unsampled_image<1> image(sycl::image_format::r32b32g32a32_sint, sycl::range(1));
  CHECK(is_refused([&](sycl::queue& queue) { paint_for_both<mode::write>(queue, image); }));
}

TEST_CASE("two targets may write only what does not overlap",
          "[clause:buffer-two-writing-targets-error]") {
  sycl::queue queue;
  const std::size_t step = aligned_step();
  buffer<int> parent = buffer_of(vector(2 * step, 0)), other = buffer_of({0});
  buffer<int> low(parent, 0, step), high(parent, step, step);
  CHECK_ERRC(invalid, write_for_both(queue, parent, parent));
  CHECK_ERRC(invalid, write_for_both(queue, parent, high));
  buffer<int> none(parent, 0, 0);
  CHECK_ERRC(invalid, write_for_both(queue, none, none));
  CHECK(contents(parent) == vector(2 * step, 0));
  write_for_both(queue, low, high);
  write_for_both(queue, other, high);
  CHECK(contents(parent)[step] == 2);
  write_for_both(queue, high, low);
  write_for_both(queue, other, low);
  CHECK(contents(parent)[0] == 2);
  buffer<int> longer(parent, 0, step + 1), last(parent, 2 * step - 1, 1);
  CHECK_ERRC(invalid, write_for_both(queue, longer, high));
  CHECK_ERRC(invalid, write_for_both(queue, high, longer));
  CHECK_ERRC(invalid, write_for_both(queue, high, last));
  CHECK_NOTHROW(write_for_both(queue, low, none));
  buffer<int> twin = buffer_of({0});
  CHECK_NOTHROW(write_for_both(queue, other, twin));
  queue.wait();
}
