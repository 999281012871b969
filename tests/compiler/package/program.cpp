#include <sycl/sycl.hpp>

SYCL_EXTERNAL int square(int x);

int main() {
  sycl::buffer<int> result{1};
  sycl::queue{}.submit([&](sycl::handler& group) {
    const sycl::accessor to{result, group};
    group.single_task([=] { to[0] = square(7); });
  });
  return sycl::host_accessor{result}[0] == 49 ? 0 : 1;
}
