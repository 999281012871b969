// A kernel reads past what a library function has written.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue q;
  char* data = sycl::malloc_shared<char>(64, q);
  std::snprintf(data, 64, "%p", static_cast<void*>(data));
  q.single_task([=] {
    // fix: data[63] = data[3];
    data[63] = data[32]; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
