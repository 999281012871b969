// A placeholder is required after its buffer has given the program its memory back.
#include <sycl/sycl.hpp>

#include <optional>

int main() {
  sycl::queue q;
  int value = 0;
  std::optional<sycl::buffer<int>> values{std::in_place, &value, 1};
  const sycl::accessor out{*values, sycl::write_only};
  // fix: // The buffer lives until the end of main.
  values.reset();
  q.submit([&](sycl::handler& h) {
    h.require(out); // breach
    h.single_task([=] { out[0] = 7; });
  });
  q.wait();
  return 0;
}
