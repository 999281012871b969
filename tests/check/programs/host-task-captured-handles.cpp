// A host task submits to a queue that it has captured.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  const auto follow_up = [&] {
    q.single_task([] {}); // breach
  };
  // fix: follow_up();
  q.submit([&](sycl::handler& h) { h.host_task(follow_up); }).wait();
  q.wait();
  return 0;
}
