// The rules of `handler::require` that core SYCL demands. They need no extension.

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/gate.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace support;
using std::vector;
using sycl::buffer;
using sycl::range;

namespace {

using reader = sycl::accessor<int, 1, sycl::access_mode::read>;

/// Stores the size of an accessor, then the sum of its elements.
struct measuring_kernel {
  reader elements;
  int* out;
  void operator()() const {
    out[0] = static_cast<int>(elements.size());
    out[1] = 0;
    for (const int element : elements) out[1] += element;
  }
};

/// Measures the accessor that `bind(cgh)` returns.
template <typename Bind>
sycl::event measure(sycl::queue& queue, const device_array<int>& result, Bind bind) {
  return queue.submit(
      [&](sycl::handler& cgh) { cgh.single_task(measuring_kernel{bind(cgh), result.data()}); });
}

/// Binds the first `count` elements at construction, or as a placeholder.
auto binding(buffer<int>& data, std::size_t count, bool as_placeholder) {
  return [&data, count, as_placeholder](sycl::handler& cgh) {
    if (!as_placeholder) return reader(data, cgh, range(count));
    const reader placeholder(data, range(count));
    cgh.require(placeholder);
    return placeholder;
  };
}

auto requiring(const reader& accessor, int times) {
  return [=](sycl::handler& cgh) {
    for (int i = 0; i < times; ++i) cgh.require(accessor);
    return accessor;
  };
}

template <typename Accessor>
concept requirable = requires(sycl::handler& cgh, const Accessor subject) {
  { cgh.require(subject) } -> std::same_as<void>;
};

/// Checks that a command which binds `count` elements runs between two writers, and sees them.
void check_follows_writer(int count) {
  sycl::queue queue;
  for (const bool as_placeholder : {false, true}) {
    CAPTURE(as_placeholder);
    buffer<int> data = buffer_of({0, 0, 0});
    device_array<int> result(queue, 2, -1);
    measure(queue, result, requiring(reader(), 0)).wait(); // The kernel is compiled by now.
    gate held;
    held.hold(queue, data, sycl::write_only_host_task);
    add(queue, data, 5);
    CHECK(stays_pending(measure(queue, result, binding(data, count, as_placeholder))));
    held.open();
    CHECK(result.read() == vector{count, 5 * count});

    // A later writer follows it in turn.
    gate before_reader;
    const sycl::event start = before_reader.hold(queue);
    measure(queue, result, [&](sycl::handler& cgh) {
      cgh.depends_on(start);
      return binding(data, count, as_placeholder)(cgh);
    });
    CHECK(stays_pending(add(queue, data, 1)));
    before_reader.open();
    CHECK(result.read() == vector{count, 5 * count});
  }
}

} // namespace

TEST_CASE("require takes any accessor", "[clause:require-signature]") {
  using mode = sycl::access_mode;
  using sycl::accessor;
  using sycl::target;
  STATIC_CHECK(requirable<reader>);
  STATIC_CHECK(requirable<accessor<float, 0, mode::write, target::host_task>>);
  STATIC_CHECK(requirable<accessor<int, 3, mode::read, target::constant_buffer,
                                   sycl::access::placeholder::true_t>>);
}

TEST_CASE("require accepts an accessor without elements", "[clause:require-empty-accessor]") {
  sycl::queue queue;
  buffer<int> nothing(range(0)), six = buffer_of(sequence(6));
  for (const reader& empty : {reader(nothing), reader(six, range(0))}) {
    device_array<int> result(queue, 2, -1);
    REQUIRE(empty.is_placeholder());
    REQUIRE_NOTHROW(measure(queue, result, requiring(empty, 1)));
    CHECK(result.read() == vector{0, 0});
  }
}

TEST_CASE("a default accessor needs no require, and allows one",
          "[clause:require-default-accessor]") {
  sycl::queue queue;
  CHECK_FALSE(reader().is_placeholder());
  for (const int times : {0, 1}) {
    device_array<int> result(queue, 2, -1);
    measure(queue, result, requiring(reader(), times));
    CHECK(result.read() == vector{0, 0});
  }
}

TEST_CASE("require ignores an accessor that has a handler", "[clause:require-non-placeholder]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({3, 4});
  device_array<int> result(queue, 2, -1);
  reader bound;
  measure(queue, result, [&](sycl::handler& cgh) {
    bound = reader(data, cgh);
    cgh.require(bound);
    return bound;
  });
  CHECK(result.read() == vector{2, 7});

  const sycl::host_accessor lock(data, sycl::read_write);
  const sycl::event unrelated = queue.submit([&](sycl::handler& cgh) {
    cgh.require(bound);
    cgh.host_task([] {});
  });
  CHECK(completes(unrelated));
}

TEST_CASE("require may be repeated", "[clause:require-repeated]") {
  sycl::queue queue;
  buffer<int> data = buffer_of({3, 4});
  const sycl::accessor writer(data, sycl::read_write_host_task);
  const sycl::event doubled = queue.submit([&](sycl::handler& cgh) {
    cgh.require(writer);
    cgh.require(writer);
    cgh.host_task([=] { writer[1] *= 2; });
  });
  REQUIRE(completes(doubled));
  device_array<int> result(queue, 2, -1);
  measure(queue, result, requiring(reader(data), 3));
  CHECK(result.read() == vector{2, 11});
}

TEST_CASE("both ways of binding order a command", "[clause:require-same-as-construction]") {
  check_follows_writer(2);
}

TEST_CASE("a range of zero still orders a command", "[clause:require-zero-range-orders]") {
  check_follows_writer(0);
}
