// A helper function is added to namespace sycl.
#include <sycl/sycl.hpp>

// fix: namespace helpers {
namespace sycl {
float sum(sycl::float2 pair) { return pair.x() + pair.y(); } // breach
// fix: } // namespace helpers
} // namespace sycl

int main() { return 0; }
