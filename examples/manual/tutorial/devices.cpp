#include "simulate.hpp"

#include <string_view>

void rethrow(const sycl::exception_list& errors) {
  for (const std::exception_ptr& error : errors) std::rethrow_exception(error);
}

int main(int argc, char** argv) {
  try {
    bool gpu = argc > 1 && std::string_view{argv[1]} == "--gpu";
    sycl::device device = gpu ? sycl::device{sycl::gpu_selector_v}
                              : sycl::device{sycl::default_selector_v};
    std::cout << "on " << device.get_info<sycl::info::device::name>() << '\n';

    sycl::queue queue{device, rethrow};
    grid result = simulate(queue);
    queue.wait_and_throw();
    draw(sycl::host_accessor{result, sycl::read_only}.get_pointer());
  } catch (const sycl::exception& error) {
    std::cerr << "heat: " << error.what() << '\n';
    return 1;
  }
}
