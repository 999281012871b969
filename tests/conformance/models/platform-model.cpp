#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/lists.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <optional>

using namespace support;

namespace {

struct metres {
  int count;
  friend metres operator+(metres a, metres b) { return {a.count + b.count}; }
};

template <class T>
T twice(T value) {
  return value + value;
}

template <class T>
struct doubler {
  T* value;
  void operator()() const { *value = twice(*value); }
};

template <auto... Values>
constexpr int folded_sum() {
  if constexpr (sizeof...(Values) == 0)
    return 0;
  else
    return (Values + ...);
}

} // namespace

TEST_CASE("Platforms share out the devices, and give them their back end",
          "[clause:model-platform-structure][clause:model-backend-generic]") {
  const std::vector<sycl::platform> platforms = sycl::platform::get_platforms();
  std::vector<sycl::device> devices;
  for (const sycl::platform& platform : platforms)
    for (const sycl::device& device : platform.get_devices()) {
      CHECK(device.get_platform() == platform);
      CHECK(device.get_backend() == platform.get_backend());
      devices.push_back(device);
    }
  CHECK_FALSE(devices.empty());
  CHECK(same_elements(devices, sycl::device::get_devices()));
}

TEST_CASE("One general program uses the devices of all available back ends at once",
          "[clause:model-backend-generic][clause:model-backends-active]") {
  std::vector<sycl::buffer<int>> buffers;
  std::vector<sycl::queue> queues;
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    for (const sycl::device& device : platform.get_devices())
      if (!device.has(sycl::aspect::custom))
        add(queues.emplace_back(device), buffers.emplace_back(buffer_of<int>({1})), 2);
  CHECK_FALSE(buffers.empty());
  for (const auto& buffer : buffers) CHECK(contents(buffer) == std::vector{3});
}

TEST_CASE("The devices of a context share its memory objects", "[clause:model-context]") {
  const sycl::platform platform = sycl::device().get_platform();
  const sycl::context context(platform.get_devices());
  int value = 0;
  {
    sycl::buffer<int> buffer(&value, 1, sycl::property::buffer::context_bound(context));
    for (const sycl::device& device : context.get_devices()) {
      CHECK(device.get_platform() == platform);
      sycl::queue queue(context, device);
      add(queue, buffer, 1);
      const device_array<int> allocation(queue, 1);
      CHECK(sycl::get_pointer_device(allocation.data(), context) == device);
    }
  }
  CHECK(value == std::ssize(platform.get_devices()));
}

TEST_CASE("A queue alone brings a device, a platform and a context", "[clause:model-queue]") {
  const sycl::device device;
  const sycl::context context(device);
  const auto only_it = [&](const sycl::device& other) { return other == device ? 1 : -1; };
  for (sycl::queue queue :
       {sycl::queue(), sycl::queue(device), sycl::queue(only_it), sycl::queue(context, device)}) {
    CHECK(queue.get_device() == device);
    CHECK(contains(queue.get_context().get_devices(), device));
    CHECK(queue.get_context().get_platform() == device.get_platform());
    auto buffer = buffer_of<int>({1});
    add(queue, buffer, 1);
    CHECK(contents(buffer) == std::vector{2});
  }
  CHECK(sycl::queue(context, device).get_context() == context);
}

TEST_CASE("A queue keeps its context alive, and the next one starts afresh",
          "[clause:model-resources]") {
  for (int round = 0; round < 3; ++round) {
    std::optional<sycl::queue> original;
    {
      const sycl::device device;
      original.emplace(sycl::context(device), device);
    }
    sycl::queue copy = *original;
    original.reset();
    auto buffer = buffer_of<int>({round});
    add(copy, buffer, 1);
    CHECK(contents(buffer) == std::vector{round + 1});
  }
}

TEST_CASE("Host code instantiates a kernel, and shares its functions",
          "[clause:model-single-source]") {
  sycl::queue queue;
  device_array<metres> length(queue, 1, metres{21});
  queue.single_task(doubler<metres>{length.data()});
  CHECK(length.read().front().count == twice(metres{21}).count);
}

TEST_CASE("The program holds an image of each of its kernels",
          "[clause:model-offline-compilation]") {
  const sycl::queue queue;
  const sycl::kernel_id id = sycl::get_kernel_id<doubler<metres>>();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), {queue.get_device()}, {id});
  CHECK(std::any_of(bundle.begin(), bundle.end(),
                    [&](const auto& image) { return image.has_kernel(id); }));
  CHECK(bundle.get_kernel(id).get_context() == queue.get_context());
}

TEST_CASE("A kernel takes values and accessors, and no memory object or container",
          "[clause:model-kernel-inputs]") {
  struct holder {
    sycl::buffer<int> buffer;
  };
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<sycl::buffer<int>>);
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<holder>);
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<sycl::unsampled_image<1>>);
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<sycl::sampled_image<1>>);
  STATIC_CHECK_FALSE(sycl::is_device_copyable_v<std::vector<int>>);
  sycl::queue queue;
  auto buffer = buffer_of<int>({1, 2});
  add(queue, buffer, 10);
  CHECK(contents(buffer) == std::vector{11, 12});
}

TEST_CASE("A kernel may use the features that C++20 has from C++17", "[clause:model-cpp-twenty]") {
  sycl::queue queue;
  CHECK(on_device(queue, [] {
          constexpr auto square = [](int x) constexpr { return x * x; };
          const auto [count] = metres{square(3)};
          if (const int sum = folded_sum<1, 'a' - 'a', 2>(); sum > 0) return count + sum;
          return 0;
        }) == 12);
}

TEST_CASE("span and bit_cast behave as in C++20", "[clause:model-adopted-features]") {
  STATIC_CHECK(sycl::dynamic_extent == static_cast<std::size_t>(-1));
  STATIC_CHECK(sycl::span<int>::extent == sycl::dynamic_extent);
  STATIC_CHECK(sycl::bit_cast<std::uint32_t>(1.0F) == 0x3f800000);
  int values[]{1, 2, 3, 4};
  const sycl::span all(values);
  STATIC_CHECK(decltype(all)::extent == 4);
  const sycl::span<const int> middle = all.subspan(1, 2);
  CHECK(std::vector(middle.begin(), middle.end()) == std::vector{2, 3});
  CHECK(middle.size_bytes() == 2 * sizeof(int));
  CHECK(all.first<1>().data() == values);
  CHECK(all.last(1).front() == 4);
}

TEST_CASE("A kernel sees the bytes of a number in the host's order", "[clause:model-byte-order]") {
  using bytes = std::array<std::uint8_t, 4>;
  sycl::queue queue;
  const device_array<std::uint32_t> number(queue, 1, 0x01020304);
  const bytes seen = on_device(queue, [stored = number.data()] {
    return sycl::bit_cast<bytes>(*stored + 0x100); // The sum shows which byte is which.
  });
  CHECK(seen == sycl::bit_cast<bytes>(std::uint32_t{0x01020404}));
}
