// With REFSYCL_CHECK_TAKE_TURNS=1: the host writes one element while a kernel writes another.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  data[2] = 0;
  q.single_task([=] {
    data[0] = 7; // breach
  });
  // fix: q.wait();
  // Nothing waits for the kernel.
  data[1] = 8; // breach
  q.wait();
  q.single_task([=] { data[2] += data[0] + data[1]; }).wait();
  return data[2] == 15 ? 0 : 3;
}
