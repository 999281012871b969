// A kernel asks a one-dimensional id for its second dimension.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.parallel_for(64, [=](sycl::id<1> i) {
    // fix: data[i] = static_cast<int>(i[0]);
    data[i] = static_cast<int>(i[1]); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
