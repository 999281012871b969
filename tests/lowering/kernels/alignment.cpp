#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace {

template <std::size_t Alignment>
struct alignas(Alignment) tile {
  int values[8];
};

/// The host tests the address, since the compiler would take the alignment for granted.
struct sighting {
  std::uintptr_t address;
  int value;
};

template <class Tile>
sighting see(const Tile& seen, std::size_t index) {
  return {reinterpret_cast<std::uintptr_t>(&seen), seen.values[index % 8]};
}

/// Runs `look(item)` in two groups of four, each of which must see the square of its global id.
template <class Tile, class Look>
void check_sightings(Look look) {
  sycl::queue queue;
  support::device_array<sighting> out{queue, 8};
  queue.parallel_for(sycl::nd_range<1>{8, 4}, [=, out = out.data()](sycl::nd_item<1> item) {
    out[item.get_global_id(0)] = look(item);
  });
  for (int id = 0; const sighting& each : out.read()) {
    CHECK(each.address % alignof(Tile) == 0);
    CHECK(each.value == id * id);
    ++id;
  }
}

template <class Tile>
constexpr Tile squares{{0, 1, 4, 9, 16, 25, 36, 49}};

#pragma pack(push, 1)
struct entry {
  char tag;
  const int* target;
};
#pragma pack(pop)

constexpr int three = 3, five = 5;
constexpr entry entries[] = {{'a', &three}, {'b', &five}};

} // namespace

TEMPLATE_TEST_CASE("A private variable has the alignment of its type, across a barrier",
                   "[clause:device-alignment]", tile<128>, tile<1024>) {
  const auto look = [](sycl::nd_item<1> item, bool twice) {
    const std::size_t id = item.get_global_id(0);
    TestType own{};
    own.values[id] = static_cast<int>(id * id);
    sycl::group_barrier(item.get_group());
    if (twice) sycl::group_barrier(item.get_group());
    return see(own, id);
  };
  // PoCL has one method for a barrier that is certain, and another for one that is not.
  check_sightings<TestType>([look](sycl::nd_item<1> item) { return look(item, false); });
  check_sightings<TestType>(
      [look, twice = true](sycl::nd_item<1> item) { return look(item, twice); });
}

TEMPLATE_TEST_CASE("A captured variable has the alignment of its type", "[clause:device-alignment]",
                   tile<32>, tile<256>, tile<1024>) {
  check_sightings<TestType>([captured = squares<TestType>](sycl::nd_item<1> item) {
    return see(captured, item.get_global_id(0));
  });
}

TEMPLATE_TEST_CASE("A group-local variable has the alignment of its type",
                   "[clause:device-alignment]", tile<128>, tile<1024>) {
  check_sightings<TestType>([](sycl::nd_item<1> item) {
    const auto shared =
        sycl::ext::oneapi::group_local_memory<TestType>(item.get_group(), squares<TestType>);
    return see(*shared, item.get_global_id(0));
  });
}

TEMPLATE_TEST_CASE("A constant has the alignment of its type", "[clause:device-alignment]",
                   tile<128>, tile<1024>) {
  check_sightings<TestType>(
      [](sycl::nd_item<1> item) { return see(squares<TestType>, item.get_global_id(0)); });
}

TEST_CASE("Objects that are aligned to 256 bytes are copied whole", "[clause:device-alignment]") {
  sycl::queue queue;
  auto* const tiles = sycl::aligned_alloc_device<tile<256>>(256, 2, queue);
  tile<256> copied{};
  queue.single_task([tiles, captured = squares<tile<256>>] { tiles[0] = captured; }).wait();
  queue.single_task([tiles] { tiles[1] = tiles[0]; }).wait();
  queue.copy(tiles + 1, &copied, 1).wait();
  sycl::free(tiles, queue);
  CHECK(std::to_array(copied.values) == std::to_array(squares<tile<256>>.values));
}

TEST_CASE("A variable may be copied from memory that is less aligned",
          "[clause:device-alignment]") {
  using record = std::array<std::uint64_t, 5>;
  sycl::queue queue;
  support::device_array<record> records{queue, 7, record{1, 2, 3, 4, 5}};
  queue.parallel_for(7, [records = records.data()](sycl::id<1> i) {
    alignas(32) record own = records[i];
    own[i % 5] = 0;
    records[i] = own;
  });
  CHECK(records.read()[1] == record{1, 0, 3, 4, 5});
  CHECK(records.read()[5] == record{0, 2, 3, 4, 5});
}

TEST_CASE("A local accessor is aligned also behind a group-local byte",
          "[clause:device-alignment]") {
  sycl::queue queue;
  support::device_array<sighting> out{queue, 1};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<tile<128>> tiles{1, cgh};
    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=, out = out.data()](sycl::nd_item<1> item) {
      const auto index =
          sycl::ext::oneapi::group_local_memory<std::uint8_t>(item.get_group(), std::uint8_t{3});
      tiles[0] = squares<tile<128>>;
      *out = see(tiles[0], *index);
    });
  });
  CHECK(out.read()[0].address % 128 == 0);
  CHECK(out.read()[0].value == 9);
}

TEST_CASE("A packed constant may point to other constants", "[clause:device-language-extensions]") {
  sycl::queue queue;
  support::device_array<int> out{queue, 2};
  queue.parallel_for(
      2, [out = out.data()](sycl::id<1> i) { out[i] = entries[i].tag + *entries[i].target; });
  CHECK(out.read() == std::vector{'a' + 3, 'b' + 5});
}
