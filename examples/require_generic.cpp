// One function requires whatever accessor it is given, empty or not, bound or not.
#include <sycl/sycl.hpp>

#include <vector>

using numbers = sycl::accessor<int>;

static void add_one(sycl::handler& cgh, const numbers& data) {
  cgh.require(data);
  cgh.parallel_for(data.get_range(), [=](sycl::id<1> i) { data[i] += 1; });
}

int main() {
  std::vector<int> values{10, 20};
  sycl::queue queue;
  {
    sycl::buffer<int> full{values}, empty{sycl::range{0}};
    const numbers whole{full}, no_range{full, sycl::range{0}}, no_buffer{empty}, unset;
    for (const numbers& data : {whole, no_range, no_buffer, unset})
      queue.submit([&](sycl::handler& cgh) { add_one(cgh, data); });
    queue.submit([&](sycl::handler& cgh) { add_one(cgh, numbers{full, cgh}); });
  }
  queue.wait();
  return values == std::vector{12, 22} ? 0 : 1; // The first and the last command had elements.
}
