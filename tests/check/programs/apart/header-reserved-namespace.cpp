// A helper function is added to namespace sycl.
#include <sycl/sycl.hpp>

struct point {
  float x, y;
};

namespace sycl {
template <>
struct is_device_copyable<point> : std::true_type {}; // This template invites it.
} // namespace sycl

// fix: namespace helpers {
namespace sycl {
float sum(sycl::float2 pair) { return pair.x() + pair.y(); } // breach
// fix: } // namespace helpers
} // namespace sycl

int main() { return 0; }
