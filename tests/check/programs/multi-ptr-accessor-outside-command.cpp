// A command group function makes the pointer that its kernel should have made.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    const sycl::accessor out{values, h, sycl::write_only};
    // fix: const auto& first = out;
    const sycl::raw_global_ptr<int> first{out}; // breach
    h.single_task([=] { *sycl::raw_global_ptr<int>{first} = 7; });
  });
  q.wait();
  return 0;
}
