// A pointer runs from one local accessor towards the next.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> first{4, h}, second{4, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      second[0] = 1;
      // fix: first.begin()[3] = 7;
      first.begin()[4] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
