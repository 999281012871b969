// The native CPU device, its memory, and which of a kernel's versions it runs.

#include "pages.hpp"
#include "support/child.hpp"
#include "support/errors.hpp"
#include "support/lean_assertions.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <csignal>
#include <cstring>

#include <ucontext.h>

namespace {

#ifdef __SYCL_DEVICE_ONLY__
constexpr bool is_device_pass = true;
#else
constexpr bool is_device_pass = false;
#endif

/// Uses two places, which the compiler cannot know, of an array that only the device has.
template <std::size_t Bytes>
int through_array(std::size_t near, std::size_t far, int value) {
  std::array<volatile char, is_device_pass ? Bytes : 1> array;
  array[near % array.size()] = static_cast<char>(value);
  array[far % array.size()] = 1;
  return array[near % array.size()] + array[far % array.size()];
}

/// The first bytes of the instruction with which a kernel reads an array of integers.
std::array<unsigned char, 3> reading_instruction() {
  static const support::guarded_pages pages;
  static std::array<unsigned char, 3> bytes{};
  sycl::queue queue;
  const auto add = [&] {
    queue
        .parallel_for(sycl::nd_range<1>{64, 64},
                      [data = pages.begin<int>()](sycl::nd_item<1> item) {
                        data[item.get_global_id(0)] += 3;
                      })
        .wait();
  };
  add(); // By now the runtime has installed its own handler.

  struct sigaction noting{}, before{};
  noting.sa_flags = SA_SIGINFO;
  noting.sa_sigaction = [](int, siginfo_t*, void* context) {
    const greg_t address = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
    std::memcpy(bytes.data(), reinterpret_cast<const void*>(address), bytes.size());
    pages.allow(PROT_READ | PROT_WRITE);
  };
  sigaction(SIGSEGV, &noting, &before);
  pages.allow(PROT_NONE);
  add();
  sigaction(SIGSEGV, &before, nullptr);
  CHECK(pages.begin<int>()[63] == 6);
  return bytes;
}

/// The instructions of AVX and AVX2 start with one of these, and have a bit for their width.
constexpr unsigned char short_vex = 0xc5, long_vex = 0xc4, vex_256_bits = 4;

} // namespace

TEST_CASE("The native CPU device is a CPU with these aspects", "[clause:native-cpu-device]") {
  const sycl::device device;
  CHECK(device.get_backend() == sycl::backend::ext_oneapi_native_cpu);
  CHECK(device.is_cpu());
  for (const auto each : {sycl::aspect::fp16, sycl::aspect::fp64, sycl::aspect::atomic64,
                          sycl::aspect::usm_system_allocations})
    CHECK(device.has(each));
  CHECK_FALSE(device.has(sycl::aspect::image));
}

TEST_CASE("A kernel is the device pass's code, and uses any memory of the process",
          "[clause:native-cpu-device]") {
  static int in_static_storage = 20;
  const auto on_heap = std::make_unique<int>(300);
  int on_stack = 0;
  sycl::queue{}
      .single_task([a = &in_static_storage, b = on_heap.get(), sum = &on_stack] {
        *sum = *a + *b + (is_device_pass ? 1 : 0);
      })
      .wait();
  CHECK(on_stack == 321);
}

TEST_CASE("The native CPU back end has no native objects", "[clause:native-cpu-no-interop]") {
  constexpr auto native = sycl::backend::ext_oneapi_native_cpu;
  const sycl::queue queue;
  CHECK_ERRC(feature_not_supported, sycl::get_native<native>(queue));
  CHECK_ERRC(feature_not_supported, sycl::get_native<native>(queue.get_device()));
  CHECK_ERRC(feature_not_supported, sycl::get_native<native>(queue.get_context()));
}

TEST_CASE("A work-item's array may be far larger than a stack",
          "[clause:native-cpu-private-memory]") {
  constexpr std::size_t bytes = std::size_t{64} << 20;
  std::array<int, 11> results{};
  sycl::queue{}
      .parallel_for(results.size(),
                    [to = results.data()](std::size_t i) {
                      to[i] = through_array<bytes>(i, bytes - 1 - i, static_cast<int>(i));
                    })
      .wait();
  CHECK(results == std::array{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
}

TEST_CASE("A kernel whose variables do not fit in memory ends with an asynchronous error",
          "[clause:native-cpu-private-memory]") {
  constexpr std::size_t beyond_address_space = std::size_t{1} << 57;
  sycl::queue queue{[](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) std::rethrow_exception(error);
  }};
  int result = 0;
  queue.single_task([to = &result] { *to = through_array<beyond_address_space>(*to, *to + 1, 5); });
  CHECK_ERRC(memory_allocation, queue.wait_and_throw());
  CHECK(result == 0);
}

TEST_CASE("A kernel adds integers in the registers of AVX2 if the processor has them",
          "[clause:native-cpu-dispatch]") {
#if defined(__AVX__)
  SKIP("this build is for a chosen processor");
#elif !defined(__SYCL_DEVICE_ONLY__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2"))
    SKIP("this processor lacks the features of x86-64-v3");
#endif
  const auto bytes = reading_instruction();
  REQUIRE((bytes[0] == short_vex || bytes[0] == long_vex));
  CHECK((bytes[bytes[0] == short_vex ? 1 : 2] & vex_256_bits) != 0);
}

TEST_CASE("child: without AVX2", "[.]") {
  const auto bytes = reading_instruction();
  CHECK(bytes[0] != 0);
  CHECK(bytes[0] != short_vex);
  CHECK(bytes[0] != long_vex);
}

TEST_CASE("A kernel does without AVX if the processor lacks a feature of x86-64-v3",
          "[clause:native-cpu-dispatch]") {
#ifdef __AVX__
  SKIP("this build is for a chosen processor");
#endif
  for (const std::string feature : {"AVX2", "FMA", "BMI2"}) {
    const auto child =
        support::run_child("child: without AVX2", {"GLIBC_TUNABLES=glibc.cpu.hwcaps=-" + feature});
    CAPTURE(feature, child.output);
    CHECK(child.succeeded());
  }
}
