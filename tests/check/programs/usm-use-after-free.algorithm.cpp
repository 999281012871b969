// An algorithm is given memory that has been freed.
#include <sycl/ext/refsycl/algorithm.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  sycl::queue q = par::default_policy.queue();
  int* old_data = sycl::malloc_shared<int>(64, q);
  sycl::free(old_data, q);
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: par::reverse(par::default_policy, data, par::fill_n(par::default_policy, data, 64, 7));
  par::reverse(par::default_policy, old_data, old_data + 64); // breach
  sycl::free(data, q);
  return 0;
}
