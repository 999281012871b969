// A copy is given the memory of a buffer that is gone.
#include <sycl/sycl.hpp>

#include <optional>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(4, q);
  std::optional<sycl::buffer<int>> values{std::in_place, 4};
  std::optional<sycl::host_accessor<int>> view{std::in_place, *values};
  for (int& each : *view) each = 7;
  const int* source = view->get_pointer();
  // fix: // The accessor and the buffer are kept.
  view.reset(), values.reset();
  q.copy(source, on_device, 4).wait(); // breach
  sycl::free(on_device, q);
  return 0;
}
