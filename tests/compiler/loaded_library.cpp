// Built twice, with hidden symbols and two values of VALUE, for libraries.cpp to load and unload.

#include "libraries.hpp"

namespace {
class private_kernel;
} // namespace

extern "C" [[gnu::visibility("default")]] void store_value(sycl::queue& queue, int* to) {
  queue.single_task<library_kernel<64>>([=] { to[0] = VALUE; });
  queue.single_task<private_kernel>([=] { to[1] = VALUE; });
  queue.wait();
}
