// A work-item reads its neighbour's variable through a pointer in local memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(2, q);
  q.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<int*> places{2, cgh};
    cgh.parallel_for(sycl::nd_range<1>{2, 2}, [=](sycl::nd_item<1> item) {
      const std::size_t i = item.get_local_id(0);
      // fix: int& mine = data[i] = 7;
      int mine = 7;
      places[i] = &mine;
      sycl::group_barrier(item.get_group());
      const int theirs = *places[1 - i]; // breach
      sycl::group_barrier(item.get_group());
      data[i] = mine + theirs;
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
