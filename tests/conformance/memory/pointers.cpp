#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <type_traits>

namespace {

using sycl::access::address_space;
using sycl::access::decorated;

/// Runs `function(global, local)` in one work-item and returns its result. Both accessors have
/// the elements 10, 11, 12 and 13; the global one starts at the second.
template <class Function>
auto with_accessors(Function function) {
  using result = std::invoke_result_t<Function, sycl::accessor<int>, sycl::local_accessor<int>>;
  sycl::queue queue;
  const std::vector<int> values = support::sequence(4, 10);
  sycl::buffer<int> elements(values.begin(), values.end());
  support::device_array<result> out(queue, 1);
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor<int> global(elements, group, sycl::range(3), sycl::id(1));
    const sycl::accessor whole(elements, group); // So a pointer may reach the first element.
    const sycl::local_accessor<int> local(4, group);
    group.parallel_for(sycl::nd_range<1>(1, 1), [=, out = out.data()](sycl::nd_item<1>) {
      for (int i = 0; i < 4; ++i) local[i] = whole[i];
      *out = function(global, local);
    });
  });
  return out.read().front();
}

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

int& doubled(int* pointer) { return *pointer *= 2; }
int element(const int* table, int index) { return table[index]; }

constexpr int namespace_table[] = {1, 2, 3};
struct holder {
  static constexpr int table[] = {4, 5, 6};
};

template <class Pointer>
concept reaches_objects = requires { typename Pointer::reference; } ||
                          requires(Pointer p) { *p; } || requires(Pointer p) { ++p; };

template <class From, class To>
concept only_explicitly = std::is_constructible_v<To, From> && !std::is_convertible_v<From, To>;

template <class Accessor>
using deduced = decltype(sycl::multi_ptr(std::declval<Accessor>()));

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
  CHECK(results == std::array{23, 27, 15, 1});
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
    const int index = global[0] - 10;
    return std::array{element(namespace_table, index), element(holder::table, index),
                      element(function_table, index)};
  });
  CHECK(results == std::array{2, 5, 8});
}

TEST_CASE("address_space_cast succeeds for the object's own space and the generic one",
          "[clause:address-space-cast][clause:address-space-cast-mismatch]"
          "[clause:address-space-automatic-private]") {
  const auto results = with_accessors([](auto global, auto local) {
    int own = 0;
    return std::array{spaces_of(&global[0]), spaces_of(&local[3]), spaces_of(&own),
                      spaces_of(nullptr)};
  });
  CHECK(results == std::array{1 | 8, 2 | 8, 4 | 8, 0});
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
      return sycl::make_ptr<int, address_space::local_space, decorated::legacy>(pointer);
    };
    return std::array<int, 2>{*make(&local[2]), make(&global[0]) == nullptr};
  });
  CHECK(results == std::array{12, 1});
}

TEST_CASE("A multi_ptr describes itself in its members",
          "[clause:multi-ptr-member-types][clause:multi-ptr-remove-decoration]") {
  using raw = sycl::multi_ptr<const int, address_space::local_space, decorated::no>;
  using marked = sycl::multi_ptr<int, address_space::global_space, decorated::yes>;
  CHECK(std::is_same_v<raw::value_type, const int>);
  CHECK(std::is_same_v<raw::difference_type, std::ptrdiff_t>);
  CHECK(std::is_same_v<raw::pointer, const int*>);
  CHECK(std::is_same_v<raw::reference, const int&>);
  CHECK(raw::address_space == address_space::local_space);
  CHECK_FALSE(raw::is_decorated);
  CHECK(marked::is_decorated);
  CHECK(std::is_same_v<sycl::remove_decoration_t<marked::pointer>, int*>);
  CHECK(std::is_same_v<sycl::remove_decoration_t<marked::reference>, int&>);
  CHECK(std::is_same_v<sycl::remove_decoration_t<const float>, const float>);
}

TEST_CASE("A multi_ptr to void reaches no object", "[clause:multi-ptr-void-no-access]") {
  CHECK(reaches_objects<sycl::raw_global_ptr<int>>);
  CHECK_FALSE(reaches_objects<sycl::raw_global_ptr<void>>);
  CHECK_FALSE(reaches_objects<sycl::decorated_local_ptr<const void>>);
}

TEST_CASE("The pointer aliases name a space and a flavour", "[clause:pointer-aliases]") {
  const auto check = []<address_space Space, class Legacy, class Raw, class Marked> {
    CHECK(std::is_same_v<Legacy, sycl::multi_ptr<int, Space, decorated::legacy>>);
    CHECK(std::is_same_v<Raw, sycl::multi_ptr<int, Space, decorated::no>>);
    CHECK(std::is_same_v<Marked, sycl::multi_ptr<int, Space, decorated::yes>>);
  };
  using namespace sycl;
  check.operator()<address_space::global_space, global_ptr<int>, raw_global_ptr<int>,
                   decorated_global_ptr<int>>();
  check.operator()<address_space::local_space, local_ptr<int>, raw_local_ptr<int>,
                   decorated_local_ptr<int>>();
  check.operator()<address_space::private_space, private_ptr<int>, raw_private_ptr<int>,
                   decorated_private_ptr<int>>();
  check.operator()<address_space::generic_space, generic_ptr<int>, raw_generic_ptr<int>,
                   decorated_generic_ptr<int>>();
  CHECK(std::is_same_v<constant_ptr<int>, multi_ptr<int, address_space::constant_space>>);
}

TEST_CASE("A multi_ptr holds null or the pointer that it was given",
          "[clause:multi-ptr-null][clause:multi-ptr-from-pointer][clause:multi-ptr-get]") {
  using pointer = sycl::raw_global_ptr<int>;
  CHECK(only_explicitly<sycl::decorated_global_ptr<int>::pointer, pointer>);
  const auto results = with_accessors([](auto global, auto) {
    pointer held((sycl::decorated_global_ptr<int>(global) + 2).get());
    const int* const converted = held;
    const std::array reached{*held.get(), *held.get_raw(), *held.get_decorated(), *converted};
    held = nullptr;
    return std::array<int, 7>{reached[0],
                              reached[1],
                              reached[2],
                              reached[3],
                              pointer().get() == nullptr,
                              pointer(nullptr).get() == nullptr,
                              held.get() == nullptr};
  });
  CHECK(results == std::array{12, 12, 12, 12, 1, 1, 1});
}

TEST_CASE("A multi_ptr made from an accessor points to the start of its memory",
          "[clause:multi-ptr-from-accessor][clause:multi-ptr-from-local-accessor]") {
  const auto results = with_accessors([](auto global, auto local) {
    local[0] = 20;
    return std::array{*sycl::raw_global_ptr<int>(global), *sycl::raw_generic_ptr<const int>(global),
                      *sycl::decorated_local_ptr<int>(local), *sycl::raw_generic_ptr<int>(local)};
  });
  CHECK(results == std::array{10, 10, 20, 20});
}

TEST_CASE("Legacy pointers come from deprecated accessors and from raw pointers",
          "[clause:multi-ptr-from-deprecated-accessor][clause:multi-ptr-legacy-from-raw]") {
  sycl::queue queue;
  const std::vector<int> values{5, 6};
  sycl::buffer<int> elements(values.begin(), values.end());
  support::device_array<int> out(queue, 3);
  queue.submit([&](sycl::handler& group) {
    using sycl::access_mode, sycl::target;
    const sycl::accessor<int, 1, access_mode::read, target::constant_buffer> constant(elements,
                                                                                      group);
    const sycl::accessor<int, 1, access_mode::read_write, target::local> local(2, group);
    group.parallel_for(sycl::nd_range<1>(1, 1), [=, out = out.data()](sycl::nd_item<1>) {
      local[0] = 7;
      out[0] = *sycl::constant_ptr<int>(constant);
      out[1] = *sycl::local_ptr<int>(local);
      const sycl::global_ptr<int> legacy = out + 2;
      int* const raw = legacy;
      *raw = 9;
    });
  });
  CHECK(out.read() == std::vector{5, 7, 9});
}

TEST_CASE("An accessor gives only a multi_ptr that fits it",
          "[clause:multi-ptr-accessor-constraints][clause:multi-ptr-deduction]") {
  using reader = sycl::accessor<int, 1, sycl::access_mode::read>;
  using writer = sycl::accessor<int, 2, sycl::access_mode::write>;
  using local = sycl::local_accessor<int>;
  CHECK(std::is_constructible_v<sycl::raw_global_ptr<const void>, reader>);
  CHECK(std::is_constructible_v<sycl::raw_global_ptr<void>, writer>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_global_ptr<int>, reader>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_global_ptr<void>, reader>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_global_ptr<float>, writer>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_local_ptr<int>, writer>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_global_ptr<int>, local>);

  CHECK(std::is_same_v<deduced<reader>, sycl::raw_global_ptr<const int>>);
  CHECK(std::is_same_v<deduced<writer>, sycl::raw_global_ptr<int>>);
  CHECK(std::is_same_v<deduced<local>, sycl::raw_local_ptr<int>>);
}

TEST_CASE(
    "A multi_ptr moves and dereferences as a plain pointer does",
    "[clause:multi-ptr-arithmetic][clause:multi-ptr-dereference][clause:multi-ptr-prefetch]") {
  const auto results = with_accessors([](auto global, auto) {
    struct pair {
      int first, second;
    } own{1, 2};
    const auto to_own = sycl::address_space_cast<address_space::private_space, decorated::no>(&own);
    sycl::raw_global_ptr<int> p(global);
    p.prefetch(4);
    // A braced list is evaluated from left to right.
    return std::array{*p++,      *++p, p[-1], *(p + 1),  *(p - 2),
                      *(p += 1), *p--, *--p,  *(p -= 1), to_own->second};
  });
  CHECK(results == std::array{10, 12, 11, 13, 10, 13, 13, 11, 10, 2});
}

TEST_CASE("multi_ptr objects compare as their addresses", "[clause:multi-ptr-comparison]") {
  const auto results = with_accessors([](auto global, auto) {
    const auto relations = [](auto a, auto b) {
      return (a == b) * 100000 + (a != b) * 10000 + (a < b) * 1000 + (a > b) * 100 + (a <= b) * 10 +
             (a >= b);
    };
    const sycl::raw_global_ptr<int> first(global), null;
    return std::array{relations(first, first),     relations(first, first + 1),
                      relations(first + 1, first), relations(null, nullptr),
                      relations(nullptr, first),   relations(first, nullptr)};
  });
  constexpr int equal = 100011, less = 11010, greater = 10101;
  CHECK(results == std::array{equal, less, greater, equal, less, greater});
}

TEST_CASE("Conversions within an address space keep the address",
          "[clause:multi-ptr-implicit-conversions][clause:multi-ptr-from-void]") {
  CHECK(only_explicitly<sycl::raw_local_ptr<void>, sycl::raw_local_ptr<int>>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_local_ptr<int>, sycl::raw_local_ptr<const int>>);
  CHECK_FALSE(std::is_constructible_v<sycl::raw_local_ptr<int>, sycl::raw_local_ptr<const void>>);
  const auto results = with_accessors([](auto, auto local) {
    const sycl::raw_local_ptr<int> raw = sycl::raw_local_ptr<int>(local) + 1;
    const sycl::decorated_local_ptr<int> marked = raw;
    const sycl::raw_local_ptr<const int> constant = marked;
    const sycl::raw_local_ptr<void> untyped = raw;
    return std::array{*marked, *constant, *static_cast<sycl::raw_local_ptr<int>>(untyped)};
  });
  CHECK(results == std::array{11, 11, 11});
}

TEST_CASE("A generic multi_ptr takes any other, and gives it back by a cast",
          "[clause:multi-ptr-assign-to-generic][clause:multi-ptr-from-generic]") {
  CHECK(only_explicitly<sycl::raw_generic_ptr<int>, sycl::raw_global_ptr<int>>);
  const auto results = with_accessors([](auto global, auto local) {
    int own = 7;
    const auto round_trip = [](auto named) {
      sycl::raw_generic_ptr<int> generic;
      generic = named;
      return *static_cast<decltype(named)>(generic);
    };
    return std::array{
        round_trip(sycl::decorated_global_ptr<int>(global)),
        round_trip(sycl::raw_local_ptr<int>(local) + 3),
        round_trip(sycl::address_space_cast<address_space::private_space, decorated::no>(&own))};
  });
  CHECK(results == std::array{10, 13, 7});
}
