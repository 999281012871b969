// Overloads by address space, and asks where a plain pointer points.
#include <sycl/sycl.hpp>

#include <cstdio>

namespace {
using sycl::access::address_space;
using sycl::access::decorated;

char initial(sycl::raw_global_ptr<char> /*pointer*/) { return 'g'; }
char initial(sycl::raw_local_ptr<char> /*pointer*/) { return 'l'; }
} // namespace

int main() {
  sycl::queue queue;
  sycl::buffer<char> answers{sycl::range{3}};

  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{answers, cgh, sycl::write_only, sycl::no_init};
    const sycl::local_accessor<char> scratch{sycl::range{1}, cgh};

    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      out[0] = initial(out.get_multi_ptr<decorated::no>());
      out[1] = initial(scratch.get_multi_ptr<decorated::no>());

      constexpr auto local = address_space::local_space;
      const auto cast = sycl::address_space_cast<local, decorated::no>(&out[0]);
      out[2] = cast == nullptr ? 'n' : 'y';
    });
  });

  const sycl::host_accessor result{answers, sycl::read_only};
  std::printf("accessor: %c\nlocal_accessor: %c\n", result[0], result[1]);
  std::printf("a buffer's element is local: %c\n", result[2]);
}
