// A kernel stores a length behind a tag of one byte.
#include <sycl/sycl.hpp>

#include <cstring>

int main() {
  sycl::queue q;
  auto* packet = sycl::aligned_alloc_device<unsigned char>(alignof(int), 8, q);
  q.single_task([=] {
    const int length = 3;
    int* const field = reinterpret_cast<int*>(packet + 1);
    // fix: std::memcpy(field, &length, sizeof(int));
    *field = length; // breach
  });
  q.wait();
  sycl::free(packet, q);
  return 0;
}
