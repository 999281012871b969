// A function object holds placeholders, and binds them to each command group that runs it.
#include <sycl/sycl.hpp>

#include <vector>

namespace {

struct accumulate {
  sycl::accessor<int, 1, sycl::access_mode::read> step;
  sycl::accessor<int> total;

  void bind(sycl::handler& cgh) const {
    cgh.require(step);
    cgh.require(total);
  }
  void operator()(sycl::id<1> i) const { total[i] += step[i]; }
};

} // namespace

int main() {
  std::vector<int> steps{1, 2}, totals{0, 0};
  sycl::queue queue;
  {
    sycl::buffer<int> step{steps}, total{totals};
    const accumulate kernel{{step}, {total}};
    for (int round = 0; round < 3; ++round)
      queue.submit([&](sycl::handler& cgh) {
        kernel.bind(cgh);
        cgh.parallel_for(total.get_range(), kernel);
      });

#ifdef SYCL_EXT_REFSYCL_ACCESSOR_REQUIRE
    try { // Without the extension, forgetting bind() is undefined behaviour.
      queue.submit([&](sycl::handler& cgh) { cgh.parallel_for(total.get_range(), kernel); });
      return 1;
    } catch (const sycl::exception& error) {
      if (error.code() != sycl::errc::kernel_argument) return 1;
    }
#endif
  }
  return totals == std::vector{3, 6} ? 0 : 1;
}
