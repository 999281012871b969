// A kernel counts digits in a table that has no place for the nine.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(100, q);
  q.parallel_for(100, [=](sycl::id<1> i) {
    // fix: int seen[10]{};
    int seen[9]{};
    for (std::size_t rest = i; rest != 0; rest /= 10) ++seen[rest % 10]; // breach
    out[i] = seen[1];
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
