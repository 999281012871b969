// A specialization constant's value reaches a kernel, but what it points to does not.
#include <sycl/sycl.hpp>

#include <vector>

constexpr sycl::specialization_id<const int*> source{nullptr};

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(2, q);
  data[1] = 7;
  const std::vector<int> ordinary{7};
  q.submit([&](sycl::handler& h) {
    // fix: h.set_specialization_constant<source>(data + 1);
    h.set_specialization_constant<source>(ordinary.data());
    h.single_task([=](sycl::kernel_handler constants) {
      *data = *constants.get_specialization_constant<source>(); // breach
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
