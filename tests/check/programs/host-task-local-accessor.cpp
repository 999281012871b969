// A host task uses a local accessor as its scratch memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    // fix: std::vector<int> scratch(64);
    sycl::local_accessor<int> scratch{64, h};
    h.host_task([=]() mutable {
      scratch[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
