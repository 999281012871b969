// A copy shifts a range by one element, onto itself.
#include <sycl/ext/refsycl/algorithm.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  sycl::queue q = par::default_policy.queue();
  int* data = sycl::malloc_device<int>(64, q);
  par::fill(par::default_policy, data, data + 32, 7);
  // fix: par::copy(par::default_policy, data, data + 32, data + 32);
  par::copy(par::default_policy, data, data + 32, data + 1); // breach
  sycl::free(data, q);
  return 0;
}
