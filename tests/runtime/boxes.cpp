// Copies and fills of boxes with many rows, which take another path than those with few.

#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <random>

namespace {

using element = std::array<std::uint8_t, 3>; // No driver fills with a pattern of this size.

/// A random part of a random array.
struct part {
  explicit part(std::mt19937& random) {
    for (int d = 0; d < 3; ++d) {
      whole[d] = 1 + random() % (d == 2 ? 30 : 40);
      const auto choice = random() % 5;
      count[d] = choice == 0 ? whole[d] : choice == 1 ? 1 : 1 + random() % whole[d];
      offset[d] = random() % (whole[d] - count[d] + 1);
    }
    values.resize(whole.size());
    for (element& value : values)
      for (std::uint8_t& byte : value) byte = static_cast<std::uint8_t>(random());
  }

  element& at(std::size_t index) {
    const std::size_t x = index % count[2], y = index / count[2] % count[1],
                      z = index / count[2] / count[1];
    return values[((offset[0] + z) * whole[1] + offset[1] + y) * whole[2] + offset[2] + x];
  }

  sycl::buffer<element, 3> make_buffer() const { return {values.data(), whole}; }
  auto access(sycl::buffer<element, 3>& buffer, sycl::handler& cgh) const {
    return sycl::accessor{buffer, cgh, count, offset};
  }

  sycl::range<3> whole, count;
  sycl::id<3> offset;
  std::vector<element> values;
};

bool holds(sycl::buffer<element, 3>& buffer, const std::vector<element>& expected) {
  return std::ranges::equal(sycl::host_accessor{buffer, sycl::read_only}, expected);
}

} // namespace

TEST_CASE("random boxes are copied to and from memory",
          "[clause:copy-accessor-to-host][clause:copy-host-to-accessor]") {
  sycl::queue queue;
  std::mt19937 random{1};
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    part box{random};
    const part original = box;
    auto buffer = original.make_buffer();
    std::vector<element> taken(box.count.size() + 1), expected(taken.size()), given(taken.size());
    for (std::size_t index = 0; index < box.count.size(); ++index) {
      expected[index] = box.at(index);
      box.at(index) = given[index] = {expected[index][1], expected[index][2], 1};
    }
    queue.submit([&](sycl::handler& cgh) { cgh.copy(box.access(buffer, cgh), taken.data()); });
    queue.submit([&](sycl::handler& cgh) { cgh.copy(given.data(), box.access(buffer, cgh)); });
    queue.wait();
    CHECK((taken == expected));
    CHECK(holds(buffer, box.values));
  }
}

TEST_CASE("random boxes are copied to boxes of other shapes",
          "[clause:copy-accessor-to-accessor]") {
  sycl::queue queue;
  std::mt19937 random{2};
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    part from{random}, to{random};
    if (to.count.size() < from.count.size()) std::swap(from, to);
    const part original = to;
    auto source = from.make_buffer(), target = original.make_buffer();
    queue.submit(
        [&](sycl::handler& cgh) { cgh.copy(from.access(source, cgh), to.access(target, cgh)); });
    for (std::size_t index = 0; index < from.count.size(); ++index) to.at(index) = from.at(index);
    CHECK(holds(target, to.values));
  }
}

TEST_CASE("random boxes are filled", "[clause:fill-accessor]") {
  sycl::queue queue;
  std::mt19937 random{3};
  for (int round = 0; round < 40; ++round) {
    CAPTURE(round);
    part box{random};
    const part original = box;
    auto buffer = original.make_buffer();
    constexpr element pattern{1, 2, 3};
    queue.submit([&](sycl::handler& cgh) { cgh.fill(box.access(buffer, cgh), pattern); });
    for (std::size_t index = 0; index < box.count.size(); ++index) box.at(index) = pattern;
    CHECK(holds(buffer, box.values));
  }
}
