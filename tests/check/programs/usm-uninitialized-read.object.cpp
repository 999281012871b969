// A kernel takes a copy of an object that has no value. One whose padding has none is fine.
#include <sycl/sycl.hpp>

struct sample {
  char channel;
  double level;
};

int main() {
  sycl::queue q;
  sample* samples = sycl::malloc_device<sample>(2, q);
  q.single_task([=] {
     samples[0].channel = 1;
     samples[0].level = 0.5;
   }).wait();
  q.single_task([=] {
    // fix: sample louder = samples[0];
    sample louder = samples[1]; // breach
    louder.level *= 2;
    samples[1] = louder;
  });
  q.wait();
  sycl::free(samples, q);
  return 0;
}
