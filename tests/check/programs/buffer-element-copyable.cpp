// A buffer holds strings, which cannot be moved as bytes.
#include <sycl/sycl.hpp>

#include <string>

int main() {
  struct name {
    // fix: char text[8];
    std::string text;
  };
  name first{"Ada"};
  sycl::buffer<name> names{&first, 1}; // breach
  return sycl::host_accessor{names}[0].text[0] == 'A' ? 0 : 1;
}
