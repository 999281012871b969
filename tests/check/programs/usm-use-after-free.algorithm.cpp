// An algorithm is given memory that has been freed.
#include <sycl/ext/refsycl/algorithm.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  sycl::queue q = par::default_policy.queue();
  int* old_data = sycl::malloc_shared<int>(64, q);
  sycl::free(old_data, q);
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: par::fill(par::default_policy, data, data + 64, 7);
  par::fill(par::default_policy, old_data, old_data + 64, 7); // breach
  sycl::free(data, q);
  return 0;
}
