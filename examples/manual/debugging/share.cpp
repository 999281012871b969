#include <cassert>
#include <iostream>
#include <string>
#include <sycl/sycl.hpp>

// Deals out 14 sweets, two each, to as many children as the argument says.
int main(int argc, char** argv) try {
  std::size_t children = argc > 1 ? std::stoul(argv[1]) : 4;
  sycl::queue queue{[](const sycl::exception_list& errors) {
    for (const auto& error : errors) std::rethrow_exception(error);
  }};
  queue.submit([&](sycl::handler& commands) {
    sycl::stream out{1024, 80, commands};
    sycl::nd_range<1> fours{children, 4};
    commands.parallel_for(fours, [=](sycl::nd_item<1> item) {
      int child = int(item.get_global_id(0));
      int left = 14 - 2 * (child + 1);
      assert(left >= 0);
      if (child == 3) out << item << " leaves " << left << sycl::endl;
    });
  });
  queue.wait_and_throw();
} catch (const sycl::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
