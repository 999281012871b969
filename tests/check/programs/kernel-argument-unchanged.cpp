// Work-items count in a mutable member of their function object.
#include <sycl/sycl.hpp>

struct numbering {
  int* out;
  mutable int next = 0;

  void operator()(sycl::id<1> i) const {
    // fix: out[i] = next + static_cast<int>(i);
    out[i] = next++; // breach
  }
};

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.parallel_for(64, numbering{data}).wait();
  sycl::free(data, q);
  return 0;
}
