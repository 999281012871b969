// A kernel sets a bit in a bit-field that has no value. To assign to one is fine.
#include <sycl/sycl.hpp>

struct node {
  unsigned flags : 3, depth : 13;
  unsigned long long parent : 40;
};

int main() {
  sycl::queue q;
  node* nodes = sycl::malloc_device<node>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    // fix: nodes[i].flags = 1;
    nodes[i].flags |= 1; // breach
    nodes[i].parent = i / 2;
  });
  q.wait();
  sycl::free(nodes, q);
  return 0;
}
