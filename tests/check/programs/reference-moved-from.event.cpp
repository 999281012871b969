// An event is waited for after it has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  std::vector<sycl::event> events{q.single_task([] {})};
  // fix: const sycl::event first = events[0];
  const sycl::event first = std::move(events[0]);
  sycl::event::wait(events); // breach
  return 0;
}
