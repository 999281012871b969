// A queue is made in a context that has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<sycl::context> contexts(1);
  const sycl::context first = std::move(contexts[0]);
  // fix: const sycl::queue q{first, sycl::device{}};
  const sycl::queue q{contexts[0], sycl::device{}}; // breach
  return 0;
}
