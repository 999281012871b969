// set_arg is to replace what a lambda has captured.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  const auto store = [&](sycl::handler& h) {
    int value = 0;
    // fix: value = 7;
    h.set_arg(1, 7);
    h.single_task([=] { *data = value; });
  };
  q.submit(store); // breach
  q.wait();
  sycl::free(data, q);
  return 0;
}
