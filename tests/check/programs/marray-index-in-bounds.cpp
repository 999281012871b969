// A kernel takes the size of an marray for the index of its last element.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(1, q);
  q.single_task([=] {
    sycl::marray<int, 5> history{0};
    // fix: history[history.size() - 1] = 1;
    history[history.size()] = 1; // breach
    *out = history[4];
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
