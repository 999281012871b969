// A class that points into itself is declared device copyable.
#include <sycl/sycl.hpp>

struct cursor {
  cursor() = default;
  // fix: cursor(const cursor& other) : value(other.value), at(other.at) {}
  cursor(const cursor& other) : value(other.value), at(&value) {}

  int value = 7;
  const int* at = nullptr;
};

template <>
struct sycl::is_device_copyable<cursor> : std::true_type {};

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  const cursor argument;
  q.single_task([=] { *data = argument.value; }).wait(); // breach
  sycl::free(data, q);
  return 0;
}
