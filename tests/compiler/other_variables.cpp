#include "other_variables.hpp"

SYCL_EXTERNAL device_global<int> common_count{5};
static device_global<int> own_count{200};

int count_in_other_file() {
  common_count += 1;
  return own_count += 10;
}

int read_other_count(sycl::queue& queue) {
  int value = 0;
  queue.copy(own_count, &value).wait();
  return value;
}
