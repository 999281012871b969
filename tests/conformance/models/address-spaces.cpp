#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>

namespace {

using sycl::access::address_space;
using sycl::access::decorated;

template <address_space Space>
bool lies_in(int* pointer) {
  return sycl::address_space_cast<Space, decorated::no>(pointer) != nullptr;
}

std::size_t group_size(const sycl::queue& queue) {
  return std::min<std::size_t>(
      8, queue.get_device().get_info<sycl::info::device::max_work_group_size>());
}

template <class Raw, class Decorated, address_space Space>
constexpr bool are_aliases = std::is_same_v<Raw, sycl::multi_ptr<int, Space, decorated::no>> &&
                             std::is_same_v<Decorated, sycl::multi_ptr<int, Space, decorated::yes>>;

} // namespace

TEST_CASE("Any work-group reaches any element of global memory, which outlasts the kernel",
          "[clause:model-global-memory]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  const std::size_t size = group_size(queue), count = 4 * size;
  support::device_array<int> usm(queue, support::sequence(count));
  sycl::buffer<int> buffer(count);
  for (const bool back : {false, true})
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor elements(buffer, cgh);
      cgh.parallel_for(sycl::nd_range<1>(count, size), [=, usm = usm.data()](sycl::nd_item<1> it) {
        const std::size_t i = it.get_global_id(0);
        if (back)
          usm[i] = elements[i];
        else
          elements[count - 1 - i] = usm[i];
      });
    });
  std::vector<int> values = usm.read();
  std::ranges::reverse(values);
  CHECK(values == support::sequence(count));
}

TEST_CASE("Local memory is one for each work-group, and private memory one for each work-item",
          "[clause:model-local-memory][clause:model-private-memory]") {
  sycl::queue queue;
  const std::size_t size = group_size(queue), count = 4 * size;
  support::device_array<std::size_t> shared(queue, count), own(queue, count);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<std::size_t> local(1, cgh);
    cgh.parallel_for(sycl::nd_range<1>(count, size),
                     [=, shared = shared.data(), own = own.data()](sycl::nd_item<1> item) {
                       const std::size_t i = item.get_global_id(0);
                       std::array<std::size_t, 2> mine{};
                       mine[i % 2] = i;
                       if (item.get_group().leader()) local[0] = item.get_group(0);
                       sycl::group_barrier(item.get_group());
                       shared[i] = local[0] * size + item.get_local_id(0);
                       own[i] = mine[0] + mine[1];
                     });
  });
  CHECK(shared.read() == support::sequence<std::size_t>(count));
  CHECK(own.read() == support::sequence<std::size_t>(count));
}

TEST_CASE("A pointer keeps the address space that it came from",
          "[clause:model-accessor-pointers][clause:model-usm-arguments]"
          "[clause:model-private-memory]") {
  sycl::queue queue;
  support::device_array<int> found(queue, 6);
  sycl::buffer<int> whole(4), parent(4), part(parent, 0, 2);
  struct {
    int* pointer;
  } const holder{found.data()};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor all(whole, cgh), some(part, cgh);
    const sycl::local_accessor<int> local(1, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=, out = found.data()](sycl::nd_item<1>) {
      int own = 0;
      int* const first = &all[0];
      int* const derived = first + 1;
      out[0] = lies_in<address_space::global_space>(derived);
      out[1] = lies_in<address_space::global_space>(&some[1]);
      out[2] = lies_in<address_space::local_space>(&local[0]);
      out[3] = lies_in<address_space::private_space>(&own);
      out[4] = lies_in<address_space::global_space>(out);
      holder.pointer[5] = lies_in<address_space::global_space>(holder.pointer);
    });
  });
  CHECK(found.read() == std::vector(6, 1));
}

TEST_CASE("Each address space has a raw and a decorated pointer class",
          "[clause:model-explicit-pointers]") {
  using namespace sycl;
  using enum address_space;
  STATIC_CHECK(are_aliases<raw_global_ptr<int>, decorated_global_ptr<int>, global_space>);
  STATIC_CHECK(are_aliases<raw_local_ptr<int>, decorated_local_ptr<int>, local_space>);
  STATIC_CHECK(are_aliases<raw_private_ptr<int>, decorated_private_ptr<int>, private_space>);
  STATIC_CHECK(are_aliases<raw_generic_ptr<int>, decorated_generic_ptr<int>, generic_space>);
  STATIC_CHECK(std::is_same_v<raw_local_ptr<int>::pointer, int*>);
  STATIC_CHECK(std::is_same_v<remove_decoration_t<decorated_local_ptr<int>::pointer>, int*>);
  STATIC_CHECK(std::is_convertible_v<accessor<int>, raw_global_ptr<int>>);
  STATIC_CHECK(std::is_convertible_v<local_accessor<int>, decorated_local_ptr<int>>);
  STATIC_CHECK(std::is_convertible_v<accessor<int, 1, access_mode::read, target::constant_buffer>,
                                     constant_ptr<int>>);
}

TEST_CASE("The runtime fills constant memory, and a kernel cannot write it",
          "[clause:model-constant-memory]") {
  using constants = sycl::accessor<int, 1, sycl::access_mode::read, sycl::target::constant_buffer>;
  STATIC_CHECK_FALSE(std::is_assignable_v<constants::reference, int>);
  sycl::queue queue;
  std::array values{3, 4};
  sycl::buffer<int> buffer(values.begin(), values.end());
  support::device_array<int> product(queue, 1);
  queue.submit([&](sycl::handler& cgh) {
    const constants in(buffer, cgh);
    cgh.single_task([=, out = product.data()] { *out = in[0] * in[1]; });
  });
  CHECK(product.read().front() == 12);
}
