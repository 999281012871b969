// A write-back is no host accessor, even in a host task, and its destination may grow to fit.
#include <sycl/sycl.hpp>

#include <iterator>
#include <vector>

int main() {
  sycl::queue q;
  std::vector<int> result;
  q.submit([&](sycl::handler& h) {
    h.host_task([&] {
      const int value = 7;
      sycl::buffer<int> own{&value, 1};
      own.set_final_data(std::back_inserter(result));
      own.set_write_back(true);
    });
  });
  q.wait();
  return result == std::vector{7} ? 0 : 3;
}
