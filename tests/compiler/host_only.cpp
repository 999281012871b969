// Compiled by a plain C++ compiler.

#include "other_files.hpp"

void store_on_host_only(sycl::queue& queue, int* to) {
  queue.single_task([=] { *to = 3; });
}
