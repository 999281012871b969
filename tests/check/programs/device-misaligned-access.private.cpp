// A kernel reads an int from an odd place in an array of its own.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  // fix: *data = 4;
  *data = 1;
  q.single_task([=] {
    int words[4]{1, 2, 3, 4};
    const char* const bytes = reinterpret_cast<char*>(words);
    *data = *reinterpret_cast<const int*>(bytes + *data); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
