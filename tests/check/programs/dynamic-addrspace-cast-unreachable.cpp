// A kernel asks for the address space of ordinary host memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  std::vector<int> ordinary(1);
  bool* is_global = sycl::malloc_shared<bool>(1, q);
  // fix: int* data = sycl::malloc_device<int>(ordinary.size(), q);
  int* data = ordinary.data();
  q.single_task([=] {
    const auto cast = sycl::khr::dynamic_addrspace_cast<sycl::addrspace_global>(data); // breach
    *is_global = cast != nullptr;
  });
  q.wait();
  return *is_global ? 0 : 3;
}
