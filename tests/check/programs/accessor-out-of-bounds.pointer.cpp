// A pointer from a ranged accessor reaches the buffer's first element.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    sycl::accessor part{values, h, sycl::range{8}, sycl::id{16}, sycl::write_only};
    h.single_task([=] {
      int* start = part.get_multi_ptr<sycl::access::decorated::no>().get();
      // fix: start[16] = 7;
      start[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
