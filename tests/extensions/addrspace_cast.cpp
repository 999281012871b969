#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace {

constexpr auto global_space = sycl::access::address_space::global_space;
constexpr auto local_space = sycl::access::address_space::local_space;
constexpr auto private_space = sycl::access::address_space::private_space;

/// Calls `function` in a kernel with pointers to a global 1, a private 2 and a local 3.
template <class Function>
auto with_pointers(Function function) {
  sycl::queue queue;
  const support::device_array<int> global(queue, 1, 1);
  support::device_array<std::invoke_result_t<Function, int*, int*, int*>> result(queue, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> local(1, group);
    group.parallel_for(sycl::nd_range<1>(1, 1), [function, local, global = global.data(),
                                                 out = result.data()](sycl::nd_item<1>) {
      int own = 2;
      local[0] = 3;
      *out = function(global, &own, &local[0]);
    });
  });
  return result.read().front();
}

/// What the pointer refers to, 0 if it is null, and -1 if it is not an `Expected`.
template <class Expected, class Pointer>
int value_of(Pointer pointer) {
  if (!std::is_same_v<Pointer, Expected>) return -1;
  return pointer == nullptr ? 0 : *pointer;
}

} // namespace

TEST_CASE("The address-space casts have their macros",
          "[clause:static-addrspace-cast-macro][clause:dynamic-addrspace-cast-macro]") {
  CHECK(SYCL_KHR_STATIC_ADDRSPACE_CAST == 1);
  CHECK(SYCL_KHR_DYNAMIC_ADDRSPACE_CAST == 1);
}

TEST_CASE("A static cast names the space and keeps the flavour",
          "[clause:static-addrspace-cast-raw][clause:static-addrspace-cast-multi-ptr]") {
  const auto values = with_pointers([](int* global, int* own, int* local) {
    using sycl::khr::static_addrspace_cast;
    const sycl::decorated_generic_ptr<int> generic(own);
    const sycl::raw_generic_ptr<const int> plain(local);
    return std::array{
        value_of<sycl::raw_global_ptr<int>>(static_addrspace_cast<global_space>(global)),
        value_of<sycl::decorated_private_ptr<int>>(static_addrspace_cast<private_space>(generic)),
        value_of<sycl::raw_private_ptr<int>>(static_addrspace_cast<private_space>(own)),
        value_of<sycl::raw_local_ptr<int>>(static_addrspace_cast<local_space>(local)),
        value_of<sycl::raw_local_ptr<const int>>(static_addrspace_cast<local_space>(plain))};
  });
  CHECK(values == std::array{1, 2, 2, 3, 3});
}

TEST_CASE("A dynamic cast gives null for another space",
          "[clause:dynamic-addrspace-cast-raw][clause:dynamic-addrspace-cast-multi-ptr]") {
  const auto values = with_pointers([](int* global, int* own, int* local) {
    using sycl::khr::dynamic_addrspace_cast;
    const sycl::decorated_generic_ptr<int> generic(own);
    const sycl::raw_generic_ptr<const int> plain(local);
    return std::array{
        value_of<sycl::raw_global_ptr<int>>(dynamic_addrspace_cast<global_space>(global)),
        value_of<sycl::raw_private_ptr<int>>(dynamic_addrspace_cast<private_space>(global)),
        value_of<sycl::decorated_global_ptr<int>>(dynamic_addrspace_cast<global_space>(generic)),
        value_of<sycl::decorated_private_ptr<int>>(dynamic_addrspace_cast<private_space>(generic)),
        value_of<sycl::raw_local_ptr<int>>(dynamic_addrspace_cast<local_space>(local)),
        value_of<sycl::raw_local_ptr<int>>(dynamic_addrspace_cast<local_space>(own)),
        value_of<sycl::raw_global_ptr<const int>>(dynamic_addrspace_cast<global_space>(plain)),
        value_of<sycl::raw_local_ptr<const int>>(dynamic_addrspace_cast<local_space>(plain))};
  });
  CHECK(values == std::array{1, 0, 0, 2, 3, 0, 0, 3});
}
