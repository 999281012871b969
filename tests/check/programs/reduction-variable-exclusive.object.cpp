// A kernel copies the whole of an object, and is reducing into its second member.
#include <sycl/sycl.hpp>

struct tally {
  int step, total;
};

int main() {
  sycl::queue q;
  tally* data = sycl::malloc_shared<tally>(2, q);
  data[0] = {1, 0};
  q.parallel_for(sycl::range{1}, sycl::reduction(&data[0].total, sycl::plus<>{}),
                 [=](sycl::id<1>, auto& sum) {
                   // fix: data[1].step = data[0].step;
                   data[1] = data[0]; // breach
                   sum += data[1].step;
                 });
  q.wait();
  sycl::free(data, q);
  return 0;
}
