// An object of 16 bytes needs only the alignment of its type, which may be 8.
#include <sycl/sycl.hpp>

using two_longs [[gnu::vector_size(16), gnu::aligned(8)]] = long;

int main() {
  sycl::queue q;
  long* data = sycl::aligned_alloc_shared<long>(16, 3, q);
  q.fill(data, 1L, 3).wait();
  q.single_task([=] {
    // NOLINTNEXTLINE(modernize-use-auto): auto would drop the alignment.
    two_longs* const last_two = reinterpret_cast<two_longs*>(data + 1);
    *last_two += *last_two;
  });
  q.wait();
  const long result = data[2];
  sycl::free(data, q);
  return result == 2 ? 0 : 3;
}
