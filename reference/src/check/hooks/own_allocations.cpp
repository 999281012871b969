// The linker sends this library's own calls of `operator new` and `operator delete` here. A program
// may replace those with checked code, which must not be taken for a part of the running kernel.

#include "check/order/threads.hpp"

#define OUTSIDE_KERNEL(result, symbol, parameters, ...)                                            \
  result __real_##symbol parameters;                                                               \
  [[gnu::visibility("hidden")]] result __wrap_##symbol parameters {                                \
    const refsycl::check::outside_kernel allocating;                                               \
    return __real_##symbol(__VA_ARGS__);                                                           \
  }

extern "C" {

OUTSIDE_KERNEL(void*, _Znwm, (std::size_t bytes), bytes)
OUTSIDE_KERNEL(void*, _Znam, (std::size_t bytes), bytes)
OUTSIDE_KERNEL(void, _ZdlPv, (void* block), block)
OUTSIDE_KERNEL(void, _ZdaPv, (void* block), block)
OUTSIDE_KERNEL(void, _ZdlPvm, (void* block, std::size_t bytes), block, bytes)
OUTSIDE_KERNEL(void, _ZdaPvm, (void* block, std::size_t bytes), block, bytes)

} // extern "C"
