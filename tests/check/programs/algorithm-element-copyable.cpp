// A sum is kept in a type that has a copy constructor of its own.
#include <sycl/ext/refsycl/numeric.hpp>

struct total {
  total(int start = 0) : value(start) {}
  // fix: total(const total& other) = default;
  total(const total& other) : value(other.value) {} // NOLINT(*-equals-default)
  total& operator=(const total& other) = default;
  total operator+(const total& other) const { return value + other.value; }
  int value;
};

int main() {
  namespace par = sycl::ext::refsycl;
  int numbers[3] = {1, 2, 3};
  const sycl::buffer<int> data{numbers, 3};
  par::reduce(par::default_policy, par::begin(data), par::end(data), total{}); // breach
  return 0;
}
