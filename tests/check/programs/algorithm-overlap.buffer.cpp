// The second input of a transform overlaps its output, in a buffer.
#include <sycl/ext/refsycl/algorithm.hpp>

int main() {
  namespace par = sycl::ext::refsycl;
  const sycl::buffer<int> data{8};
  const auto at = par::begin(data);
  par::fill(par::default_policy, at, at + 8, 7);
  // fix: par::transform(par::default_policy, at, at + 4, at + 4, at, std::plus());
  par::transform(par::default_policy, at, at + 4, at + 3, at, std::plus()); // breach
  return 0;
}
