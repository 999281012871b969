// An accessor of eight elements is copied to an array of four.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  const int values[8] = {};
  sycl::buffer<int> source{values, 8};
  // fix: int target[8];
  int target[4];
  q.submit([&](sycl::handler& h) { // breach
    h.copy(sycl::accessor{source, h, sycl::read_only}, target);
  });
  q.wait();
  return 0;
}
