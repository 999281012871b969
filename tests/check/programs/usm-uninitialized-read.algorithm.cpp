// An algorithm sums more elements than were filled.
#include <sycl/ext/refsycl/algorithm.hpp>
#include <sycl/ext/refsycl/numeric.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  sycl::queue q = par::default_policy.queue();
  int* data = sycl::malloc_device<int>(64, q);
  // fix: par::fill(par::default_policy, data, data + 64, 1);
  par::fill(par::default_policy, data, data + 32, 1);
  const int sum = par::reduce(par::default_policy, data, data + 64); // breach
  sycl::free(data, q);
  return sum == 64 ? 0 : 1;
}
