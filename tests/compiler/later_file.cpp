// Linked after libraries.cpp, so that its ordinary initialisers run after those of that file.

#include "libraries.hpp"

void store_later(sycl::queue& queue, int* to) {
  queue.submit([&](sycl::handler& group) {
    group.single_task<later_kernel>([=](sycl::kernel_handler constants) {
      *to = constants.get_specialization_constant<later_constant>();
    });
  });
}
