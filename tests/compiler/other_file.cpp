#include "other_files.hpp"

static void store_number(sycl::queue& queue, int* to) {
  queue.single_task([=] { *to = 2; });
}

void store_other_number(sycl::queue& queue, int* to) { store_number(queue, to); }

int triple(int x) { return add_self(x) + x; }

void store_id(const sycl::accessor<int>& to, sycl::nd_item<1> item) {
  to[item.get_global_id()] = static_cast<int>(item.get_local_id(0));
}

void impossible() {}
