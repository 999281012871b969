#include "fixture.hpp"

#include <algorithm>
#include <numeric>

using namespace cuda_test;
using sycl::usm::alloc;

TEST_CASE_METHOD(on_gpu, "Each kind of USM is the driver's of that kind", "[clause:cuda-usm]") {
  const auto kind_of = [](const void* address) {
    std::array<unsigned, 2> values{};
    for (std::size_t i = 0; i < 2; ++i) {
      auto which =
          i == 0 ? cuda::pointer_attribute::memory_type : cuda::pointer_attribute::is_managed;
      void* answer = &values[i];
      REQUIRE(cu::PointerGetAttributes(1U, &which, &answer, address));
    }
    return values[1] != 0 ? "managed" : values[0] == 2 ? "device" : values[0] == 1 ? "pinned" : "";
  };
  CHECK(kind_of(make<int>(1, alloc::device)) == std::string{"device"});
  CHECK(kind_of(make<int>(1, alloc::host)) == std::string{"pinned"});
  CHECK(kind_of(make<int>(1, alloc::shared)) == std::string{"managed"});
  if (is_real) return;
  CHECK(gpu.has(sycl::aspect::usm_atomic_shared_allocations));
  CHECK_FALSE(gpu.get_platform().get_devices()[1].has(sycl::aspect::usm_atomic_shared_allocations));
  CHECK_FALSE(gpu.has(sycl::aspect::usm_atomic_host_allocations));
}

TEST_CASE_METHOD(on_stand_in, "Shared allocations together stay within the GPU's free memory",
                 "[clause:cuda-shared-limit]") {
  constexpr std::size_t third = stand_in::gpu_memory / 3 + 1024;
  void* const on_device = make<char>(third);
  CHECK(sycl::malloc_shared(2 * third, queue) == nullptr);
  void* const shared = make<char>(third, alloc::shared);
  CHECK(sycl::malloc_shared(third, queue) == nullptr);
  CHECK(controls()->calls["MemAllocManaged"] == 1);
  sycl::free(shared, queue);
  sycl::free(on_device, queue);
  make<char>(2 * third, alloc::shared);
}

TEST_CASE_METHOD(on_stand_in, "The driver gets memory back only when that makes nobody wait",
                 "[clause:backend-free-while-busy]") {
  void* const unused = make<char>(8 << 20);
  sycl::queue other{sycl::context{gpu}, gpu};
  other.single_task([] {});
  const int before = controls()->calls["MemFree"];
  sycl::free(unused, queue);
  CHECK(controls()->calls["MemFree"] == before);
  other.wait();
  CHECK(controls()->calls["MemFree"] == before + 1);
  CHECK(controls()->hidden_waits == 0);
}

TEST_CASE_METHOD(on_stand_in, "Small blocks are used again, and given up when memory is short") {
  for (int round = 0; round < 5; ++round) sycl::free(make<char>(1 << 20), queue);
  CHECK(controls()->calls["MemAlloc"] == 1);
  make<char>(gpu.get_info<sycl::ext::intel::info::device::free_memory>() + (1 << 20));
}

TEST_CASE_METHOD(on_stand_in, "prefetch moves shared memory to the queue's GPU, in its turn",
                 "[clause:cuda-prefetch]") {
  queue.prefetch(make<char>(64), 64);
  queue.prefetch(make<char>(64, alloc::shared), 48);
  CHECK(controls()->hints.empty());
  queue.wait();
  CHECK(controls()->hints == std::vector<std::string>{"48 bytes to 0"});
}

TEST_CASE_METHOD(on_stand_in, "mem_advise passes on CUDA's advice, and any other takes that back",
                 "[clause:cuda-advice]") {
  const void* const shared = make<char>(64, alloc::shared);
  const auto effect_of = [&](const void* memory, int advice) {
    queue.mem_advise(memory, 64, advice).wait();
    return std::exchange(controls()->hints, {});
  };
  using hints = std::vector<std::string>;
  CHECK(effect_of(shared, 1) == hints{"advice 1 for 0"});
  CHECK(effect_of(shared, 6) == hints{"advice 6 for 0"});
  for (const int other : {0, 7, -1})
    CHECK(effect_of(shared, other) == hints{"advice 2 for 0", "advice 4 for 0", "advice 6 for 0"});
  CHECK(effect_of(make<char>(64), 1).empty());
}

TEST_CASE_METHOD(on_gpu, "Copies of ordinary memory keep their order, and submit does not wait",
                 "[clause:cuda-plain-memory]") {
  for (const std::size_t count : {1U, 1U << 18, 5U << 20}) { // Up to 20 MiB, which takes pieces.
    std::vector<int> source(count), relay(count), other_relay(count), result(count);
    std::iota(source.begin(), source.end(), 1);
    int *const first = make<int>(count), *const second = make<int>(count);
    keep_busy();
    queue.copy(source.data(), first, count);
    queue.copy(first, relay.data(), count);
    queue.copy(relay.data(), second, count);
    queue.copy(second, other_relay.data(), count);
    queue.copy(other_relay.data(), result.data(), count).wait();
    CHECK((result == source));
  }
  if (!is_real) CHECK(controls()->hidden_waits == 0);
}

TEST_CASE_METHOD(on_gpu, "Another queue sees what a copy wrote into ordinary memory",
                 "[clause:cuda-plain-memory]") {
  int *const first = make<int>(1), *const second = make<int>(1);
  int relay = 0;
  sycl::queue other{context, gpu};
  queue.fill(first, 5, 1);
  other.copy(&relay, second, 1, queue.copy(first, &relay, 1)).wait();
  CHECK(read(second, 1) == std::vector{5});
}

TEST_CASE_METHOD(on_stand_in, "A copy reads late if the host can tell that its turn has not come",
                 "[clause:cuda-plain-memory]") {
  make<int>(1, alloc::host);
  int* const target = make<int>(1);
  int source = 1;
  keep_busy();
  queue.copy(&source, target, 1);
  source = 2;
  CHECK(read(target, 1) == std::vector{2});
}

TEST_CASE_METHOD(on_gpu, "A fill with a long pattern reaches the end of a large block",
                 "[clause:fill-pattern]") {
  constexpr std::size_t count = (9 << 17) + 3;
  auto* const memory = make<std::uint64_t>(count + 1);
  queue.fill(memory, std::uint64_t{}, count + 1);
  queue.fill(memory, std::uint64_t{0x0102030405060708}, count);
  const auto values = read(memory, count + 1);
  CHECK(std::ranges::count(values, 0x0102030405060708U) == count);
  CHECK(values.back() == 0);
}

TEST_CASE_METHOD(on_gpu, "A box of a buffer is copied in rectangles",
                 "[clause:cuda-strided-copy]") {
  // More rows than planes, more planes than rows, and planes too far apart for the stand-in.
  for (const auto& [whole, part] : {std::pair{sycl::range<3>{4, 50, 8}, sycl::range<3>{2, 40, 3}},
                                    {sycl::range<3>{50, 4, 8}, sycl::range<3>{40, 2, 3}},
                                    {sycl::range<3>{23, 5, 53000}, sycl::range<3>{22, 3, 3}}}) {
    std::vector<int> values(whole.size()), expected;
    std::iota(values.begin(), values.end(), 0);
    for (std::size_t z = 1; z <= part[0]; ++z)
      for (std::size_t y = 1; y <= part[1]; ++y)
        for (std::size_t x = 1; x <= part[2]; ++x)
          expected.push_back(values[(z * whole[1] + y) * whole[2] + x]);
    sycl::buffer<int, 3> from{values.data(), whole}, to{part};
    queue.submit([&, box = part](sycl::handler& cgh) {
      cgh.copy(sycl::accessor{from, cgh, box, sycl::id<3>{1, 1, 1}, sycl::read_only},
               sycl::accessor{to, cgh, sycl::write_only, sycl::no_init});
    });
    const sycl::host_accessor copied{to};
    CHECK(std::vector(copied.begin(), copied.end()) == expected);
  }
  if (!is_real) CHECK(controls()->calls["Memcpy2DAsync"] == 4);
}
