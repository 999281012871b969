#include "support/second_file.hpp"

namespace {
constexpr sycl::specialization_id<int> count(5);
}

void support::set_own_count(sycl::handler& group, int value) {
  group.set_specialization_constant<count>(value);
}

void support::read_own_count(sycl::handler& group, int* out) {
  group.single_task([out](sycl::kernel_handler constants) {
    *out = constants.get_specialization_constant<count>();
  });
}
