// A handler is kept, and used after its submission.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  const auto add_kernel = [](sycl::handler& h) {
    h.single_task([] {}); // breach
  };
  sycl::handler* kept = nullptr;
  q.submit([&](sycl::handler& h) { kept = &h; });
  // fix: q.submit(add_kernel);
  add_kernel(*kept);
  q.wait();
  return 0;
}
