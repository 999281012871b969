// Copies data to device memory, and gets a kernel's results in shared memory.
#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  if (!queue.get_device().has(sycl::aspect::usm_device_allocations) ||
      !queue.get_device().has(sycl::aspect::usm_shared_allocations))
    return 77;

  const std::array numbers{1, 2, 3, 4};
  int* const in = sycl::malloc_device<int>(numbers.size(), queue);
  int* const out = sycl::malloc_shared<int>(numbers.size(), queue);
  if (in == nullptr || out == nullptr) return 1;

  // The queue is in order, so the kernel starts after the copy.
  queue.memcpy(in, numbers.data(), numbers.size() * sizeof(int));
  queue.parallel_for(sycl::range{numbers.size()},
                     [=](sycl::id<1> i) { out[i] = 10 * in[i]; });
  queue.wait();

  // The host may read shared memory, but not device memory.
  for (std::size_t i = 0; i < numbers.size(); ++i) std::printf("%d\n", out[i]);
  const sycl::usm::alloc kind = sycl::get_pointer_type(in, queue.get_context());
  if (kind == sycl::usm::alloc::device) std::puts("in is device memory");

  sycl::free(in, queue);
  sycl::free(out, queue);
}
