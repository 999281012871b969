// Scans in a work-group, and sums in sub-groups of whatever size they have.

#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<int> sums{8}, total{1};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor sum_to{sums, cgh, sycl::write_only, sycl::no_init};
    const sycl::accessor sum{total, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(sycl::nd_range<1>{8, 8}, [=](sycl::nd_item<1> item) {
      const sycl::group<1> group = item.get_group();
      const sycl::sub_group lanes = item.get_sub_group();
      const sycl::id<1> i = item.get_local_id();
      const int x = static_cast<int>(i) + 1;
      const sycl::plus<int> plus;

      sum_to[i] = sycl::inclusive_scan_over_group(group, x, plus);

      // Each sub-group adds up its own values, and its leader hands them on.
      const int part = sycl::reduce_over_group(lanes, x, plus);
      const int share = lanes.leader() ? part : 0;
      const int all = sycl::reduce_over_group(group, share, plus);
      if (group.leader()) sum[0] = all;
    });
  });

  std::printf("running sums:");
  for (const int sum : sycl::host_accessor{sums}) std::printf(" %d", sum);
  std::printf("\ntotal: %d\n", sycl::host_accessor{total}[0]);
}
