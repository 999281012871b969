// Host and shared USM serve a buffer as its host data.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int wrong = 0;
  for (const auto kind : {sycl::usm::alloc::host, sycl::usm::alloc::shared}) {
    int* data = sycl::malloc<int>(1, q, kind);
    *data = 1;
    {
      sycl::buffer<int> values{data, 1};
      q.submit([&](sycl::handler& h) {
        const sycl::accessor element{values, h};
        h.single_task([=] { ++element[0]; });
      });
    }
    if (*data != 2) ++wrong;
    sycl::free(data, q);
  }
  return wrong;
}
