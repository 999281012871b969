// Sorts numbers on the default device, and sums their squares.
#include <sycl/ext/refsycl/algorithm.hpp>
#include <sycl/ext/refsycl/numeric.hpp>

#include <vector>

namespace par = sycl::ext::refsycl;

int main() {
  std::vector<int> numbers{3, 1, 2};
  int squares = 0;
  {
    const sycl::buffer data{numbers};
    par::sort(par::default_policy, par::begin(data), par::end(data));
    squares = par::transform_reduce(par::default_policy, par::begin(data), par::end(data), 0,
                                    std::plus(), [](int x) { return x * x; });
  }
  return numbers == std::vector{1, 2, 3} && squares == 14 ? 0 : 1;
}
