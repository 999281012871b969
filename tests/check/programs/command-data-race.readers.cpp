// A kernel that writes follows only one of two that read.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  const auto read = [&](int into) {
    return q.single_task([=] {
      data[into] = data[0]; // breach
    });
  };
  const sycl::event first = read(1), second = read(2);
  // fix: q.single_task({first, second}, [=] {
  q.single_task(first, [=] {
    data[0] = 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
