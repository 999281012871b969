// Sets a specialization constant in a bundle, builds it, and runs from it.

#include <sycl/sycl.hpp>

#include <cstdio>
#include <vector>

constexpr sycl::specialization_id<int> factor{1};
class scale; // Names the kernel.

int main() {
  constexpr auto input = sycl::bundle_state::input;
  sycl::queue queue;
  const sycl::context context = queue.get_context();
  const std::vector devices{queue.get_device()};
  const std::vector kernels{sycl::get_kernel_id<scale>()};
  if (!sycl::has_kernel_bundle<input>(context, devices, kernels)) return 77;

  auto source = sycl::get_kernel_bundle<input>(context, devices, kernels);
  std::printf("default: %d\n", source.get_specialization_constant<factor>());
  source.set_specialization_constant<factor>(6);
  const auto executable = sycl::build(source);

  sycl::buffer<int> result{1};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{result, cgh, sycl::write_only, sycl::no_init};
    cgh.use_kernel_bundle(executable);
    cgh.single_task<scale>([=](sycl::kernel_handler constants) {
      out[0] = 7 * constants.get_specialization_constant<factor>();
    });
  });
  std::printf("7 * factor = %d\n", sycl::host_accessor{result}[0]);
}
