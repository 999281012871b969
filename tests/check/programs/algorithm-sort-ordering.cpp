// A sort compares with <=, by which each element comes before itself.
#include <sycl/ext/refsycl/algorithm.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  int numbers[3] = {2, 1, 2};
  const sycl::buffer<int> data{numbers, 3};
  // fix: const auto less = [](int a, int b) { return a < b; };
  const auto less = [](int a, int b) { return a <= b; };
  par::sort(par::default_policy, par::begin(data), par::end(data), less); // breach
  return 0;
}
