// A kernel captures a placeholder that was never required.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  const sycl::accessor out{values, sycl::write_only};
  const auto group = [&](sycl::handler& h) {
    // fix: h.require(out);
    // Nothing binds the placeholder.
    h.single_task([=] { out[0] = 7; });
  };
  q.submit(group).wait(); // breach
  return 0;
}
