// An array is deleted while a buffer has it.
#include <sycl/sycl.hpp>

#include <optional>

int main() {
  int* lent = new int[4]{};
  std::optional<sycl::buffer<int>> values{std::in_place, lent, sycl::range{4}};
  // fix: values.reset();
  // The buffer lives on.
  delete[] lent; // breach
  return 0;
}
