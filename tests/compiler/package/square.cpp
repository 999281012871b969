#include <sycl/feature_test.hpp>

SYCL_EXTERNAL int square(int x) { return x * x; }
