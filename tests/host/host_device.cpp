// This program is built with no device compiler.

#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_get_random_seed.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

using Catch::Matchers::ContainsSubstring;
using support::device_array;
using sycl::nd_item;

namespace {

std::ptrdiff_t thread_count() {
  return std::distance(std::filesystem::directory_iterator{"/proc/self/task"}, {});
}

std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): the shell sets the variable.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> child{popen(command.c_str(), "r"), pclose};
  REQUIRE(child != nullptr);
  std::string output;
  for (int c = 0; (c = std::fgetc(child.get())) != EOF;) output += static_cast<char>(c);
  return output;
}

std::size_t mapped_bytes() {
  std::size_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

/// Whether the command that `follow` submits stays behind a kernel of `queue`, though another
/// thread is free to run it.
template <class Function>
bool stays_behind_kernel(sycl::queue& queue, Function follow) {
  support::gate held;
  std::atomic<bool> has_started = false;
  sycl::event first = queue.single_task([started = &has_started, until = &held] {
    *started = true;
    until->waiter()();
  });
  CHECK(support::eventually([&] { return has_started.load(); }));
  sycl::event second = follow(first);
  const bool stayed = support::stays_pending(second) && support::stays_pending(second);
  held.open();
  sycl::event::wait({first, second});
  return stayed;
}

} // namespace

TEST_CASE("Report on a fresh process", "[.][probe]") {
  // A sanitizer starts a thread of its own along with a program's first. This one stays, so that
  // it is in every count.
  std::thread{[] { pause(); }}.detach();
  const std::ptrdiff_t at_start = thread_count();
  sycl::queue queue;
  const std::ptrdiff_t with_queue = thread_count();
  queue.single_task([] {}).wait();
  const std::ptrdiff_t started = thread_count() - with_queue;
  queue.single_task([] {}).wait();
  support::let_others_run(); // The threads stay when they have nothing to do.
  std::printf("units=%u early=%td later=%td started=%td\n",
              queue.get_device().get_info<sycl::info::device::max_compute_units>(),
              with_queue - at_start, thread_count() - with_queue - started, started);
}

TEST_CASE("The threads that the environment asks for start at the first command",
          "[clause:host-threads][clause:host-threads-start-late]") {
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  for (const int count : {1, 3}) {
    std::ostringstream command, expected;
    command << "REFSYCL_HOST_THREADS=" << count << " '" << self << "' '[probe]'";
    expected << "units=" << count << " early=0 later=0 started=" << count << '\n';
    CHECK_THAT(output_of(command.str()), ContainsSubstring(expected.str()));
  }
}

TEST_CASE("A setting that makes no sense is named as the reason for the missing device",
          "[clause:host-bad-setting]") {
  const std::string variable = GENERATE("REFSYCL_HOST_THREADS", "REFSYCL_HOST_STACK_KIB");
  const std::string value = GENERATE("0", "64x", "-1");
  CHECK_THAT(output_of(variable + "=" + value + " '" REFSYCL_LS "' 2>&1"),
             ContainsSubstring(variable + " is") && !ContainsSubstring("RefSYCL host device"));
}

TEST_CASE("A setting may reach its limits, and may not pass them", "[clause:host-bad-setting]") {
  const auto has_device = [](const std::string& settings) {
    return output_of(settings + " '" REFSYCL_LS "' 2>&1").find("RefSYCL host device") !=
           std::string::npos;
  };
  CHECK(has_device("REFSYCL_HOST_THREADS=1 REFSYCL_HOST_STACK_KIB=64"));
  CHECK(has_device("REFSYCL_HOST_THREADS=4096 REFSYCL_HOST_STACK_KIB=1048576"));
  CHECK_FALSE(has_device("REFSYCL_HOST_THREADS=4097"));
  CHECK_FALSE(has_device("REFSYCL_HOST_STACK_KIB=63"));
  CHECK_FALSE(has_device("REFSYCL_HOST_STACK_KIB=1048577"));
}

TEST_CASE("Each memory order is the processor's of that name",
          "[clause:memory-order-seq-cst][clause:memory-order-values]") {
  using enum sycl::memory_order;
  using sycl::detail::atomics::host_order;
  CHECK(host_order(relaxed) == __ATOMIC_RELAXED);
  CHECK(host_order(acquire) == __ATOMIC_ACQUIRE);
  CHECK(host_order(release) == __ATOMIC_RELEASE);
  CHECK(host_order(acq_rel) == __ATOMIC_ACQ_REL);
  CHECK(host_order(seq_cst) == __ATOMIC_SEQ_CST);
}

TEST_CASE("The host device runs code that no device compiler saw", "[clause:host-device]") {
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  CHECK(device.get_backend() == sycl::backend::ext_refsycl_host);
  CHECK(device.is_cpu());
  using enum sycl::aspect;
  for (const auto aspect : {fp16, fp64, atomic64, image, host_debuggable, usm_system_allocations})
    CHECK(device.has(aspect));

  std::vector<int> squares(4);
  queue.parallel_for(4, [out = squares.data()](int i) { out[i] = i * i; }).wait();
  CHECK(squares == std::vector{0, 1, 4, 9});
}

TEST_CASE("A kernel runs while the application does not wait", "[clause:host-asynchronous]") {
  sycl::queue queue;
  queue.single_task([] {}).wait();
  support::let_others_run(); // The threads have started, and fall asleep.
  std::atomic<int> step = 0;
  queue.single_task([shared = &step] {
    shared->store(1);
    shared->notify_all();
    shared->wait(1);
  });
  step.wait(0);
  CHECK(step.exchange(2) == 1);
  step.notify_all();
  queue.wait();
}

TEST_CASE("A wait for one queue leaves the kernels of another to other threads",
          "[clause:host-asynchronous]") {
  sycl::queue busy, awaited;
  support::gate held;
  std::atomic<bool> ran_here = false;
  // One more than there are threads, so that one is still to be had.
  const auto threads = busy.get_device().get_info<sycl::info::device::max_compute_units>();
  for (std::size_t count = 0; count <= threads; ++count)
    busy.single_task([here = gettid(), seen = &ran_here, until = &held] {
      if (gettid() == here)
        *seen = true;
      else
        until->waiter()();
    });
  awaited.single_task([] {}).wait();
  CHECK_FALSE(ran_here);
  held.open();
  busy.wait();
}

TEST_CASE("A command of an in-order queue does not overtake a running kernel",
          "[clause:queue-in-order]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int value = 0;
  CHECK(stays_behind_kernel(queue, [&](const sycl::event&) { return queue.fill(&value, 1, 1); }));
}

TEST_CASE("A command does not overtake the running kernel that it depends on",
          "[clause:handler-depends-on]") {
  sycl::queue queue, other;
  int value = 0;
  CHECK(stays_behind_kernel(
      queue, [&](const sycl::event& first) { return other.fill(&value, 1, 1, first); }));
}

TEST_CASE("Freed memory goes back to the system", "[clause:usm-free]") {
  constexpr std::size_t bytes = 64 << 20, rounds = 32;
  const sycl::queue queue;
  const std::size_t before = mapped_bytes();
  for (std::size_t round = 0; round < rounds; ++round)
    sycl::free(sycl::malloc_device(bytes, queue), queue);
  CHECK(mapped_bytes() < before + rounds / 2 * bytes);
}

TEST_CASE("Work-items that do not meet fail the command, and later kernels run",
          "[clause:host-divergence-reported]") {
  const int mistake = GENERATE(0, 1, 2, 3, 4);
  const support::error_log log;
  sycl::queue queue{[record = log.handler()](const sycl::exception_list& raised) {
    for (const std::exception_ptr& error : raised)
      CHECK_ERRC(kernel, std::rethrow_exception(error));
    record(raised);
  }};
  const auto run = [&](int how) {
    queue.parallel_for(sycl::nd_range<3>{{3, 5, 256}, {1, 1, 64}}, [=](nd_item<3> item) {
      const auto g = item.get_group();
      const bool low = item.get_local_id(2) < 5;
      if (item.get_group_linear_id() != 55 || how < 0) return sycl::group_barrier(g);
      if (how == 0 && low) sycl::group_barrier(g);
      if (how == 1 && !low) sycl::group_barrier(g);
      if (how == 2 && low) sycl::group_barrier(item.get_sub_group());
      if (how == 3) low ? sycl::group_barrier(item.get_sub_group()) : sycl::group_barrier(g);
      if (how == 4) low ? (void)sycl::group_broadcast(g, 1) : sycl::group_barrier(g);
    });
    queue.wait_and_throw();
  };
  run(mistake);
  run(-1);
  REQUIRE(log.messages().size() == 1);
  CHECK_THAT(log.messages()[0], ContainsSubstring("work-group 55 ") &&
                                    ContainsSubstring("[clause:group-function-converged]"));
}

TEST_CASE("Sub-groups are runs of linear ids and synchronise independently",
          "[clause:host-sub-groups]") {
  std::mt19937 random{Catch::getSeed()};
  sycl::queue queue;
  for (const std::size_t width : {1, 15, 16, 17, 100, 1024}) {
    // Between work-group barriers, each sub-group does a random number of reductions.
    constexpr std::size_t phases = 3;
    const std::size_t size = 3 * width, per_group = (width + 15) / 16;
    std::vector<unsigned> rounds(3 * per_group * phases);
    for (unsigned& count : rounds) count = random() % 3;
    device_array<unsigned> values(queue, support::sequence<unsigned>(size));
    queue.parallel_for(sycl::nd_range<1>{size, width}, [=, plan = rounds.data(),
                                                        data = values.data()](nd_item<1> item) {
      const sycl::sub_group g = item.get_sub_group();
      const std::size_t lanes = item.get_group(0) * per_group + g.get_group_id()[0];
      unsigned& value = data[item.get_global_id()];
      for (std::size_t phase = 0; phase < phases; ++phase) {
        if (phase != 0) sycl::group_barrier(item.get_group());
        for (unsigned r = 0; r < plan[lanes * phases + phase]; ++r)
          value += sycl::reduce_over_group(g, value, sycl::plus<>{});
      }
    });

    std::vector expected = support::sequence<unsigned>(size);
    for (std::size_t lanes = 0; lanes < 3 * per_group; ++lanes) {
      const std::size_t group = lanes / per_group * width, first = group + lanes % per_group * 16;
      const std::size_t last = std::min(first + 16, group + width);
      for (std::size_t phase = 0; phase < phases; ++phase)
        for (unsigned r = 0; r < rounds[lanes * phases + phase]; ++r) {
          unsigned sum = 0;
          for (std::size_t i = first; i < last; ++i) sum += expected[i];
          for (std::size_t i = first; i < last; ++i) expected[i] += sum;
        }
    }
    CHECK(values.read() == expected);
  }
}

TEST_CASE("A floating-point reduction gives the same bits each time",
          "[clause:host-reduction-repeatable]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<float> sums(queue, 8);
  for (std::size_t run = 0; run < sums.size(); ++run)
    queue.parallel_for(50'000, sycl::reduction(sums.data() + run, sycl::plus<>{}),
                       [](int i, auto& sum) { sum += 1.0F / static_cast<float>(i + 1); });
  const std::vector<float> results = sums.read();
  CHECK(results[0] > 11);
  CHECK(results == std::vector(8, results[0]));
}

TEST_CASE("A reduction is refused a range that cannot be counted", "[clause:nd-range-too-large]") {
  sycl::queue queue;
  int sum = 0;
  constexpr std::size_t side = std::size_t{1} << 32;
  CHECK_ERRC(nd_range,
             queue.parallel_for(sycl::range{side, side}, sycl::reduction(&sum, sycl::plus<>{}),
                                [](sycl::id<2>, auto&) {}));
}

TEST_CASE("An automatic variable is private to its own code, and global to a kernel") {
  constexpr auto is_private = [](int* pointer) {
    return sycl::address_space_cast<sycl::access::address_space::private_space,
                                    sycl::access::decorated::no>(pointer) != nullptr;
  };
  int own = -1;
  std::vector<int> allocated(1);
  sycl::queue{}.single_task([=, seen = &own] { *seen = is_private(seen); }).wait();
  CHECK(own == 0);
  CHECK(is_private(&own));
  CHECK_FALSE(is_private(allocated.data()));
}

TEST_CASE("After a work-group barrier, each sub-group runs to the end before the next begins") {
  sycl::queue queue;
  device_array<int> log(queue, 65);
  queue.fill(log.data(), 0, 65).wait();
  queue.parallel_for(sycl::nd_range<1>{64, 64}, [out = log.data()](nd_item<1> item) {
    sycl::group_barrier(item.get_group());
    using counter =
        sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group>;
    out[++counter{out[0]}] = static_cast<int>(item.get_sub_group().get_group_linear_id());
    sycl::group_barrier(item.get_sub_group());
  });
  const std::vector<int> order = log.read();
  CHECK(order[0] == 64);
  CHECK(std::is_sorted(order.begin() + 1, order.end()));
}

TEST_CASE("child: no platform", "[.]") { CHECK(sycl::platform::get_platforms().empty()); }

TEST_CASE("A platform whose devices are all hidden is not listed",
          "[clause:platform-never-empty]") {
  CHECK(support::run_child("child: no platform", {"ONEAPI_DEVICE_SELECTOR=host:gpu"}).succeeded());
}

TEST_CASE("The host device names its processor and its clock", "[clause:device-info-types]") {
  namespace ask = sycl::info::device;
  const sycl::device device;
  CHECK_THAT(device.get_info<ask::name>(), ContainsSubstring("RefSYCL host device ("));
  CHECK_FALSE(device.get_info<ask::vendor>().empty());
  const std::string version = device.get_platform().get_info<sycl::info::platform::version>();
  CHECK(device.get_info<ask::version>() == version);
  CHECK(device.get_info<ask::driver_version>() == version);
  CHECK(device.get_info<ask::backend_version>() == version);
#ifdef __x86_64__
  CHECK(device.get_info<ask::max_clock_frequency>() > 0);
#endif
  std::timespec tick{};
  clock_getres(CLOCK_MONOTONIC, &tick);
  CHECK(std::cmp_equal(device.get_info<ask::profiling_timer_resolution>(), tick.tv_nsec));
}

TEST_CASE("The host device's vectors fill a register", "[clause:device-vector-widths]") {
  namespace ask = sycl::info::device;
  const sycl::device device;
#ifdef __x86_64__
  const unsigned bytes = __builtin_cpu_supports("avx512f") ? 64
                         : __builtin_cpu_supports("avx2")  ? 32
                                                           : 16;
#else
  const unsigned bytes = 16;
#endif
  const auto have = [&]<class... Widths>(std::size_t element) {
    return ((device.get_info<Widths>() * element == bytes) && ...);
  };
#define FILL(TYPE, BYTES)                                                                          \
  have.operator()<ask::preferred_vector_width_##TYPE, ask::native_vector_width_##TYPE>(BYTES)
  CHECK((FILL(char, 1) && FILL(short, 2) && FILL(int, 4)));
  CHECK((FILL(long, 8) && FILL(long_long, 8) && FILL(float, 4) && FILL(double, 8)));
  CHECK(FILL(half, sizeof(float))); // It is computed as float.
#undef FILL
}

TEST_CASE("The host device has the memory of the machine",
          "[clause:device-global-memory][clause:device-memory-limits]") {
  namespace ask = sycl::info::device;
  const sycl::device device;
  const auto total = device.get_info<ask::global_mem_size>();
  CHECK(std::cmp_equal(total, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  CHECK(device.get_info<ask::max_mem_alloc_size>() == total);
  CHECK(device.get_info<ask::host_unified_memory>());
  CHECK(device.get_info<ask::global_mem_cache_type>() ==
        sycl::info::global_mem_cache_type::read_write);
  CHECK(device.get_info<ask::global_mem_cache_line_size>() >= 16);
  if (const long last_level = sysconf(_SC_LEVEL3_CACHE_SIZE); last_level > 0)
    CHECK(std::cmp_equal(device.get_info<ask::global_mem_cache_size>(), last_level));
  CHECK(device.get_info<ask::local_mem_type>() == sycl::info::local_mem_type::global);
}

TEST_CASE("The host device lists what its arithmetic does", "[clause:device-fp-config]") {
  namespace ask = sycl::info::device;
  using sycl::info::fp_config;
  const sycl::device device;
  CHECK(std::ranges::count(device.get_info<ask::single_fp_config>(),
                           fp_config::correctly_rounded_divide_sqrt) == 1);
  CHECK(std::ranges::count(device.get_info<ask::half_fp_config>(), fp_config::soft_float) == 1);
}
