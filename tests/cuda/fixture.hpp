#pragma once

// These tests run on a real GPU if ONEAPI_DEVICE_SELECTOR names one, and otherwise on the stand-in.

#include "stand_in.hpp"
#include "support/errors.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdlib>

#include <dlfcn.h>

namespace cuda_test {

namespace cuda = refsycl::backend::cuda;
using Catch::Matchers::ContainsSubstring;
constexpr auto cuda_backend = sycl::backend::ext_oneapi_cuda;

inline const bool is_real = [] {
  const char* const selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  if (selector != nullptr && std::string_view{selector}.starts_with("cuda:")) return true;
  setenv("ONEAPI_DEVICE_SELECTOR", "host:*;cuda:*", 1);
  setenv("REFSYCL_CUDA_DRIVER", STAND_IN, 1);
  return false;
}();

template <class Function>
Function* driver_function(const char* symbol) {
  static void* const library = dlopen(is_real ? "libcuda.so.1" : STAND_IN, RTLD_NOW);
  return reinterpret_cast<Function*>(dlsym(library, symbol));
}

/// The driver, as a program that links it would call it.
namespace cu {
using namespace cuda;
#define REFSYCL_CUDA_CALL(NAME, SUFFIX, ...)                                                       \
  inline bool NAME(auto... arguments) {                                                            \
    return driver_function<cuda::result(__VA_ARGS__)>("cu" #NAME #SUFFIX)(arguments...) ==         \
           cuda::result::success;                                                                  \
  }
REFSYCL_CUDA_FUNCTIONS(REFSYCL_CUDA_CALL)
#undef REFSYCL_CUDA_CALL
} // namespace cu

inline stand_in::locked_controls controls() {
  stand_in::locked_controls result;
  driver_function<decltype(stand_in_lock)>("stand_in_lock")(&result);
  return result;
}

/// A queue in a context of its own, whose memory goes with it.
struct on_gpu {
  on_gpu() {
    if (!is_real) *controls() = {};
  }

  template <class T>
  T* make(std::size_t count, sycl::usm::alloc kind = sycl::usm::alloc::device) {
    T* const memory = sycl::malloc<T>(count, queue, kind);
    REQUIRE(memory != nullptr);
    return memory;
  }

  template <class T>
  std::vector<T> read(const T* memory, std::size_t count) {
    std::vector<T> values(count);
    queue.copy(memory, values.data(), count).wait();
    return values;
  }

  /// Gives the queue's stream work that the stand-in keeps until something waits.
  sycl::event keep_busy() {
    return queue.single_task([] {});
  }

  support::error_log errors;
  sycl::device gpu{sycl::gpu_selector_v};
  sycl::context context{gpu};
  sycl::queue queue{context, gpu, errors.handler(), sycl::property::queue::in_order{}};
};

struct on_stand_in : on_gpu {
  on_stand_in() {
    if (is_real) SKIP("it needs the stand-in for the driver");
  }
  on_stand_in(const on_stand_in&) = delete;
  on_stand_in& operator=(const on_stand_in&) = delete;
  ~on_stand_in() { *controls() = {}; }
};

} // namespace cuda_test
