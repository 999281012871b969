// An event is waited for after it has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  std::vector<sycl::event> events{q.single_task([] {})};
  const sycl::event first = std::move(events[0]);
  // fix: sycl::event::wait({first});
  sycl::event::wait(events); // breach
  return 0;
}
