// A valid program whose operator new, which the checker calls too, is checked code.

#include <sycl/sycl.hpp>

#include <atomic>
#include <cstdlib>

namespace {

std::atomic<long> allocations{0};

} // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* const block = std::malloc(bytes)) return block;
  throw std::bad_alloc{};
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  int* const data = sycl::malloc_shared<int>(1, q);
  int result = 0;
  q.single_task([=] { *data = 7; });
  q.submit([&](sycl::handler& h) { h.host_task([=] { ++*data; }); });
  q.copy(data, &result, 1).wait();
  sycl::free(data, q);
  return result == 8 && allocations > 0 ? 0 : 1;
}
