// Keeps the even numbers of an array, in order, with the group algorithms of one work-group.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <vector>

int main() {
  const std::vector<int> numbers{3, 8, 6, 1, 7, 4, 9, 2};
  std::vector<int> evens(numbers.size());
  int count = 0;
  {
    sycl::queue queue;
    sycl::buffer<int> input{numbers.begin(), numbers.end()};
    sycl::buffer<int> output{evens}, total{&count, 1};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor in{input, cgh, sycl::read_only};
      const sycl::accessor out{output, cgh}, kept{total, cgh};
      const std::size_t n = numbers.size();
      // tag::kernel[]
      // Keep the even numbers: each one's place is the count of those before it.
      cgh.parallel_for(sycl::nd_range<1>{n, n}, [=](sycl::nd_item<1> item) {
        const sycl::group<1> g = item.get_group();
        const int value = in[item.get_global_id()], keep = value % 2 == 0 ? 1 : 0;
        const int place = sycl::exclusive_scan_over_group(g, keep, sycl::plus<>{});
        const int all = sycl::reduce_over_group(g, keep, sycl::plus<>{});
        if (keep != 0) out[place] = value;
        if (g.leader()) kept[0] = all;
      });
      // end::kernel[]
    });
  }
  evens.resize(count);
  return evens == std::vector{8, 6, 4, 2} ? 0 : 1;
}
