// A kernel asks for OpenCL's pointer, whatever the back end of its queue.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    sycl::accessor out{values, h, sycl::write_only};
    h.single_task([=] {
      // fix: int* first = out.get_multi_ptr<sycl::access::decorated::no>().get();
      int* first = sycl::get_native<sycl::backend::opencl>(out); // breach
      first[0] = 7;
    });
  });
  q.wait();
  return 0;
}
