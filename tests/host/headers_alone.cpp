#include <sycl/sycl.hpp>

int main() { return (sycl::int2{1, 2} + 1).y() == 3 ? 0 : 1; }
