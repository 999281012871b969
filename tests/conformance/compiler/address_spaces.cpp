// Where the compiler puts objects, and how plain pointers reach them.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <vector>

namespace {

using space = sycl::access::address_space;
using sycl::access::decorated;

template <space Space>
bool lies_in(const int& object) {
  return sycl::address_space_cast<Space, decorated::no>(&object) != nullptr;
}

bool parameter_is_private(int parameter) { return lies_in<space::private_space>(parameter); }

const int at_namespace_scope[] = {1, 2};

struct with_constant {
  static constexpr int member[] = {3, 4};
};

const int* in_function() {
  static const int own[] = {5, 6};
  return own;
}

struct reference {
  const int& value;
};
constexpr reference to_temporary{7};

int read(const int* pointer) { return *pointer; }
int& same(int& object) { return object; }

/// What `function(global, local)` returns in one work-item. The accessors hold a 1 and a 2.
template <class Function>
std::array<int, 4> in_work_item(Function function) {
  sycl::queue queue;
  int one = 1;
  sycl::buffer<int> given{&one, 1};
  support::device_array<std::array<int, 4>> result(queue, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor global{given, group};
    const sycl::local_accessor<int> local{1, group};
    group.parallel_for(sycl::nd_range<1>{1, 1}, [=, out = result.data()](sycl::nd_item<1>) {
      local[0] = 2;
      *out = function(global, local);
    });
  });
  return result.read().front();
}

using results = std::array<int, 4>;

} // namespace

TEST_CASE("A plain pointer comes from a variable, a multi_ptr or an accessor",
          "[clause:deduction-sources]") {
  CHECK(in_work_item([](const auto& global, const auto& local) {
          const auto to_global = global.template get_multi_ptr<decorated::no>();
          const auto to_local = local.template get_multi_ptr<decorated::no>();
          static_assert(decltype(to_global)::address_space == space::global_space);
          static_assert(decltype(to_local)::address_space == space::local_space);
          int own = 3;
          static_assert(std::is_same_v<decltype(&own), int*>);
          const int *from_accessor = &global[0], *from_class = to_local.get(),
                    *from_variable = &own;
          return results{*from_accessor, *from_class, *from_variable, *to_global};
        }) == results{1, 2, 3, 1});
}

TEST_CASE("Plain parameters and results reach global, local and private objects",
          "[clause:deduction-generic]") {
  CHECK(in_work_item([](const auto& global, const auto& local) {
          int own = 3;
          const int& alias = same(local[0]);
          return results{read(global.template get_multi_ptr<decorated::no>().get()),
                         read(&local[0]), read(&same(own)), alias};
        }) == results{1, 2, 3, 2});
}

TEST_CASE("A plain pointer reaches each kind of static constant",
          "[clause:deduction-static-storage]") {
  CHECK(in_work_item([](const auto& global, const auto&) {
          const int i = global[0];
          return results{read(at_namespace_scope + i), read(with_constant::member + i),
                         read(in_function() + i), 0};
        }) == results{2, 4, 6, 0});
}

TEST_CASE("Variables and parameters are private", "[clause:deduction-automatic]") {
  CHECK(in_work_item([](const auto& global, const auto&) {
          const int own = global[0];
          return results{lies_in<space::private_space>(own), parameter_is_private(own), 0, 0};
        }) == results{1, 1, 0, 0});
}

TEST_CASE("A temporary is where what it initialises is, or else private",
          "[clause:deduction-temporaries]") {
  CHECK(in_work_item([](const auto& global, const auto&) {
          const int& bound = global[0] + 1;
          return results{lies_in<space::private_space>(bound),
                         lies_in<space::private_space>(global[0] + 2), to_temporary.value, 0};
        }) == results{1, 1, 7, 0});
}

TEST_CASE("A variable of the work-group's scope is one object for all its work-items",
          "[clause:deduction-work-group-scope]") {
  sycl::queue queue;
  support::device_array<int> seen(queue, 4);
  queue.submit([&](sycl::handler& handler) {
    handler.parallel_for_work_group(
        sycl::range{1}, sycl::range{4}, [out = seen.data()](sycl::group<1> group) {
          int tile[4];
          group.parallel_for_work_item([&](sycl::h_item<1> item) {
            tile[item.get_local_id(0)] = static_cast<int>(item.get_local_id(0));
          });
          group.parallel_for_work_item([&](sycl::h_item<1> item) {
            out[item.get_local_id(0)] = tile[3 - item.get_local_id(0)];
          });
        });
  });
  CHECK(seen.read() == std::vector{3, 2, 1, 0});
}

TEST_CASE("What the work-group's scope declares is in local memory",
          "[clause:deduction-work-group-local][clause:model-hierarchical-local]") {
  sycl::queue queue;
#ifdef SYCL_IMPLEMENTATION_REFSYCL
  if (queue.get_backend() == sycl::backend::ext_refsycl_host)
    SKIP("the host device keeps these variables on a stack");
#endif
  support::device_array<int> seen(queue, 5);
  queue.submit([&](sycl::handler& handler) {
    handler.parallel_for_work_group(
        sycl::range{1}, sycl::range{4}, [out = seen.data()](sycl::group<1> group) {
          const int variable = 1;
          out[0] = lies_in<space::local_space>(variable);
          out[1] = lies_in<space::local_space>(reinterpret_cast<const int&>(group));
          out[2] = lies_in<space::local_space>(variable + 1);
          group.parallel_for_work_item([&](sycl::h_item<1> item) {
            const int own = 2;
            if (item.get_local_id(0) != 3) return;
            out[3] = lies_in<space::local_space>(variable);
            out[4] = lies_in<space::private_space>(own);
          });
        });
  });
  CHECK(seen.read() == std::vector(5, 1));
}

TEST_CASE("Static constants are in global memory", "[clause:deduction-constants-global]") {
  CHECK(in_work_item([](const auto& global, const auto&) {
          const int i = global[0];
          return results{lies_in<space::global_space>(at_namespace_scope[i]),
                         lies_in<space::global_space>(with_constant::member[i]),
                         lies_in<space::global_space>(in_function()[i]), 0};
        }) == results{1, 1, 1, 0});
}

TEST_CASE("One variable points into each address space in turn",
          "[clause:deduction-always-generic]") {
  CHECK(in_work_item([](const auto& global, const auto& local) {
          const int own = 3;
          const auto pick = [&](int which) -> const int* {
            if (which == 1) return &global[0];
            return which == 2 ? &local[0] : &own;
          };
          results found{};
          const int* at = nullptr;
          for (const int i : {0, 1, 2}) {
            at = pick(global[0] + i);
            found[i] = *at;
          }
          return found;
        }) == results{1, 2, 3, 0});
}
