// Counts into a histogram from many work-items at once.

#include <sycl/sycl.hpp>

#include <array>
#include <cstddef>
#include <cstdio>

using counter = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                 sycl::memory_scope::device>;

int main() {
  std::array<int, 3> counts{};
  {
    sycl::queue queue;
    sycl::buffer buffer{counts};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor bins{buffer, cgh};
      cgh.parallel_for(1000, [=](std::size_t i) {
        // A plain ++ on the bin would be a data race.
        counter{bins[i % 3]}.fetch_add(1);
      });
    });
  }
  for (std::size_t bin = 0; bin < counts.size(); ++bin)
    std::printf("remainder %zu: %d numbers\n", bin, counts[bin]);
}
