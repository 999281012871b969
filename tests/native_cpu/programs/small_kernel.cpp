// Kernels for building.cpp, which compiles them in many ways and never runs them. They do without
// sycl.hpp, which would take five times as long.

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/kernel_entry.hpp>

#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif

namespace {

using sycl::detail::kernel_form;

struct arithmetic { // The range kernel.
  unsigned* data;
  ATTRIBUTES void operator()(std::size_t i) const {
    const unsigned square = data[i] * data[i]; // The product.
    data[i] = square >> (data[i] % 8);         // The shift.
  }
};

struct clearing { // The single task.
  unsigned* data;
  void operator()(std::size_t i) const { data[i] = 0; }
};

template <class Function, kernel_form Form>
struct body {
  using function_type = Function;
  static constexpr kernel_form form = Form;
  static constexpr int dimensions = 1;
  static constexpr bool is_serial = false;

  Function function;

#ifdef __SYCL_DEVICE_ONLY__
  void run_on_device() const { function(__refsycl_global_id(0)); }
#else
  // Empty, so that all the arithmetic in the object file is the device's.
  void run_on_host(sycl::detail::host_work& /*work*/) const {}
#endif
};

[[gnu::used]] void define_kernels() {
  sycl::detail::define_kernel<arithmetic>(body<arithmetic, kernel_form::range>{});
  sycl::detail::define_kernel<clearing>(body<clearing, kernel_form::single_task>{});
}

} // namespace
