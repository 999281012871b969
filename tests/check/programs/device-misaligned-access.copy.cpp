// A kernel copies a struct from the middle of a buffer of bytes.
#include <sycl/sycl.hpp>

struct extent {
  int width, height;
};

int main() {
  sycl::queue q;
  sycl::buffer<int> words{4};
  auto bytes = words.reinterpret<char>();
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor{bytes, h}, '\0'); });
  q.submit([&](sycl::handler& h) {
    const sycl::accessor file{bytes, h};
    h.single_task([=] {
      // fix: const int header = 4;
      const int header = 2;
      const extent size = *reinterpret_cast<const extent*>(&file[header]); // breach
      file[0] = static_cast<char>(size.width + size.height);
    });
  });
  q.wait();
  return 0;
}
