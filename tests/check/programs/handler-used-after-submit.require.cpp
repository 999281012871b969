// A placeholder is required of a handler that was kept past its submission.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{1};
  const sycl::accessor placeholder{values};
  const auto add_requirement = [&](sycl::handler& h) {
    h.require(placeholder); // breach
  };
  sycl::handler* kept = nullptr;
  q.submit([&](sycl::handler& h) { kept = &h; });
  // fix: q.submit(add_requirement);
  add_requirement(*kept);
  q.wait();
  return 0;
}
