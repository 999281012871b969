// A kernel stores a vec behind a header of one byte.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  char* const packet = sycl::malloc_shared<char>(64, q);
  // fix: const int header = 4;
  const int header = 1;
  q.single_task([=] {
    const sycl::int4 payload{1, 2, 3, 4};
    payload.store(0, reinterpret_cast<int*>(packet + header)); // breach
  });
  q.wait();
  sycl::free(packet, q);
  return 0;
}
