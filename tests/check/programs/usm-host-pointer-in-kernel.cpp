// A kernel reads a vector's memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  const std::vector<int> ordinary(64, 7);
  q.copy(ordinary.data(), data, 64).wait();
  // fix: const int* in = data + 1;
  const int* in = ordinary.data();
  q.single_task([=] {
    *data = *in; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
