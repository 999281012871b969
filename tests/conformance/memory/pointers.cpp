#include "pointer_support.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <set>

namespace {

using namespace pointer_support;
using sycl::access::address_space;
using sycl::access::decorated;

/// One bit for each address space that `pointer` can be cast to: global, local, private, generic.
int spaces_of(int* pointer) {
  const auto bit = [pointer](auto cast, int value) {
    return cast == nullptr ? 0 : cast.get() == pointer ? value : 16;
  };
  return bit(sycl::address_space_cast<address_space::global_space, decorated::no>(pointer), 1) |
         bit(sycl::address_space_cast<address_space::local_space, decorated::no>(pointer), 2) |
         bit(sycl::address_space_cast<address_space::private_space, decorated::no>(pointer), 4) |
         bit(sycl::address_space_cast<address_space::generic_space, decorated::no>(pointer), 8);
}

struct places {
  int global, local, own, parameter, null;
};

places places_in_a_kernel() {
  return with_accessors([](auto global, auto local) {
    int own = 0;
    const auto of_parameter = [](int parameter) { return spaces_of(&parameter); };
    return places{spaces_of(&global[0]), spaces_of(&local[3]), spaces_of(&own), of_parameter(0),
                  spaces_of(nullptr)};
  });
}

int& doubled(int* pointer) { return *pointer *= 2; }
int element(const int* table, int index) { return table[index]; }

constexpr int namespace_table[] = {1, 2, 3};
struct holder {
  static constexpr int table[] = {4, 5, 6};
};

} // namespace

TEST_CASE("One function reaches global, local and private objects through a plain pointer",
          "[clause:address-space-not-in-type][clause:address-space-any-pointer]") {
  const auto results = with_accessors([](auto global, auto local) {
    int own = 7;
    ++doubled(&global[0]);
    ++doubled(&local[3]);
    ++doubled(&own);
    constexpr bool plain = std::is_same_v<decltype(&global[0]), int*> &&
                           std::is_same_v<decltype(&local[0]), int*> &&
                           std::is_same_v<decltype(&own), int*>;
    return std::array<int, 4>{global[0], local[3], own, plain};
  });
  CHECK(results == std::array{21, 27, 15, 1});
}

TEST_CASE("A pointer's address space can differ between work-items",
          "[clause:address-space-chosen-at-run-time]") {
  sycl::queue queue;
  support::device_array<int> values(queue, 3, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> local(3, group);
    group.parallel_for(sycl::nd_range<1>(3, 3), [=, global = values.data()](sycl::nd_item<1> item) {
      const std::size_t i = item.get_local_id(0);
      int own = 1;
      local[i] = 1;
      doubled(i == 0 ? &global[i] : i == 1 ? &local[i] : &own);
      global[i] = 100 * global[i] + 10 * local[i] + own;
    });
  });
  CHECK(values.read() == std::vector{211, 121, 112});
}

TEST_CASE("A kernel reads static constants through plain pointers",
          "[clause:address-space-constants]") {
  const auto results = with_accessors([](auto global, auto) {
    static constexpr int function_table[] = {7, 8, 9};
    const int index = global[1] - 10;
    return std::array{element(namespace_table, index), element(holder::table, index),
                      element(function_table, index)};
  });
  CHECK(results == std::array{2, 5, 8});
}

TEST_CASE("address_space_cast succeeds for the object's own space and the generic one",
          "[clause:address-space-cast][clause:address-space-automatic-private]") {
  const places seen = places_in_a_kernel();
  CHECK((seen.global & (1 | 8 | 16)) == (1 | 8));
  CHECK((seen.local & (2 | 8 | 16)) == (2 | 8));
  CHECK((seen.own & (4 | 8 | 16)) == (4 | 8));
  CHECK((seen.parameter & (4 | 8 | 16)) == (4 | 8));
  const int* const none = nullptr;
  STATIC_CHECK(std::is_same_v<
               decltype(sycl::address_space_cast<address_space::local_space, decorated::yes>(none)),
               sycl::decorated_local_ptr<const int>>);
}

TEST_CASE("A kernel without work-groups tells its variables from those of the host",
          "[clause:address-space-automatic-private]") {
  sycl::queue queue;
  // The thread that waits may be the one that runs the kernel, on the stack that holds `seen`.
  for (int round = 0; round < 20; ++round) {
    std::array<int, 2> seen{};
    {
      sycl::buffer<int> elements(seen.data(), seen.size());
      queue
          .submit([&](sycl::handler& group) {
            const sycl::accessor<int> global(elements, group);
            group.single_task([=] {
              int own = 0;
              global[0] = spaces_of(&global[0]);
              global[1] = spaces_of(&own);
            });
          })
          .wait();
    }
    CHECK(seen == std::array{1 | 8, 4 | 8});
  }
}

TEST_CASE("address_space_cast gives null for any other space",
          "[clause:address-space-cast-mismatch]") {
  const places seen = places_in_a_kernel();
  CHECK((seen.global & (2 | 4)) == 0);
  CHECK((seen.local & (1 | 4)) == 0);
  CHECK((seen.own & (1 | 2)) == 0);
  CHECK(seen.null == 0);
}

TEST_CASE("A cast compiles whatever its pointer is to",
          "[clause:address-space-cast-always-compiles]") {
  const auto results = with_accessors([](auto global, auto) {
    using sycl::address_space_cast;
    int own = 0;
    return std::array<int, 3>{
        address_space_cast<address_space::local_space, decorated::no>(&own) == nullptr,
        address_space_cast<address_space::constant_space, decorated::no>(&own) == nullptr,
        *address_space_cast<address_space::constant_space, decorated::no>(&global[2])};
  });
  CHECK(results == std::array{1, 1, 12});
}

TEST_CASE("A captured value is in private memory", "[clause:address-space-argument-private]") {
  sycl::queue queue;
  const std::array<int, 3> captured{1, 2, 3};
  const auto spaces = [captured] { return spaces_of(const_cast<int*>(&captured[1])); };
  CHECK(support::on_device(queue, spaces) == (4 | 8));
  CHECK(with_accessors([spaces](auto, auto) { return spaces(); }) == (4 | 8));
}

TEST_CASE("make_ptr checks the address space", "[clause:make-ptr]") {
  const auto results = with_accessors([](auto global, auto local) {
    const auto make = [](int* pointer) {
      return sycl::make_ptr<int, address_space::local_space, decorated::no>(pointer);
    };
    return std::array<int, 2>{*make(&local[2]), make(&global[0]) == nullptr};
  });
  CHECK(results == std::array{12, 1});
  STATIC_CHECK(
      std::is_same_v<decltype(sycl::make_ptr<int, address_space::global_space, decorated::yes>(
                         std::declval<int*>())),
                     sycl::decorated_global_ptr<int>>);
}

TEST_CASE("There are five address spaces", "[clause:address-space-enumerators]") {
  using enum address_space;
  const std::set spaces{global_space, local_space, constant_space, private_space, generic_space};
  CHECK(spaces.size() == 5);
}

TEST_CASE("Four address spaces have short names", "[clause:address-space-short-names]") {
  STATIC_CHECK(std::is_same_v<sycl::addrspace, address_space>);
  STATIC_CHECK(sycl::addrspace_global == address_space::global_space);
  STATIC_CHECK(sycl::addrspace_local == address_space::local_space);
  STATIC_CHECK(sycl::addrspace_private == address_space::private_space);
  STATIC_CHECK(sycl::addrspace_generic == address_space::generic_space);
}
