// Two work-groups set bits with an atomic operation whose scope is one work-group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  unsigned* mask = sycl::malloc_shared<unsigned>(1, q);
  *mask = 0;
  q.parallel_for(sycl::nd_range<1>{2, 1}, [=](sycl::nd_item<1> item) {
    // fix: constexpr auto scope = sycl::memory_scope::device;
    constexpr auto scope = sycl::memory_scope::work_group;
    const sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, scope> done{*mask};
    done.fetch_or(1U << item.get_group(0)); // breach
  });
  q.wait();
  sycl::free(mask, q);
  return 0;
}
