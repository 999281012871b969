// The members of a sub-group permute with different masks.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(16, q);
  q.parallel_for(sycl::nd_range<1>{16, 16}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_local_id(0);
    // fix: const unsigned mask = 1;
    const unsigned mask = i % 2;
    data[i] = sycl::permute_group_by_xor(item.get_sub_group(), 7, mask); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
