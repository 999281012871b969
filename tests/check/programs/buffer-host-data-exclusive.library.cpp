// A library function changes the text that the host has lent to a buffer.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  char lent[8] = {};
  sycl::buffer<char> text{lent, 8};
  // fix: std::snprintf(&sycl::host_accessor{text}[0], 8, "%x", 7U);
  std::snprintf(lent, 8, "%x", 7U);
  const sycl::host_accessor view{text}; // breach
  return view[0] == '7' ? 0 : 3;
}
