#include "pointer_support.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace {

using namespace pointer_support;
using sycl::access::address_space;
using sycl::access::decorated;

using std::is_constructible_v, std::is_convertible_v, std::is_same_v;

template <class Pointer>
concept prefetches = requires(Pointer p) { p.prefetch(1); };

template <class Pointer>
concept reaches_objects =
    requires { typename Pointer::reference; } || requires { typename Pointer::const_reference; } ||
    requires(Pointer p) { *p; } || requires(Pointer p) { p.operator->(); } ||
    requires(Pointer p) { p[0]; } || requires(Pointer p) { ++p; } || requires(Pointer p) { --p; } ||
    requires(Pointer p) { p++; } || requires(Pointer p) { p--; } ||
    requires(Pointer p) { p += 1; } || requires(Pointer p) { p -= 1; } ||
    requires(Pointer p) { p + 1; } || requires(Pointer p) { p - 1; } || prefetches<Pointer>;

template <class Accessor>
using deduced = decltype(sycl::multi_ptr(std::declval<Accessor>()));

using reader = sycl::accessor<int, 1, sycl::access_mode::read>;
using writer = sycl::accessor<int, 2, sycl::access_mode::write>;
using scratch = sycl::local_accessor<int>;
using old_local = sycl::accessor<int, 1, sycl::access_mode::read_write, sycl::target::local>;
using old_constant = sycl::accessor<int, 1, sycl::access_mode::read, sycl::target::constant_buffer>;
template <class T>
using raw_constant_ptr = sycl::multi_ptr<T, address_space::constant_space, decorated::no>;

} // namespace

TEST_CASE("A multi_ptr describes itself in its members",
          "[clause:multi-ptr-member-types][clause:multi-ptr-remove-decoration]") {
  using raw = sycl::multi_ptr<const int, address_space::local_space, decorated::no>;
  using marked = sycl::multi_ptr<int, address_space::global_space, decorated::yes>;
  CHECK(std::is_same_v<raw::value_type, const int>);
  CHECK(std::is_same_v<raw::difference_type, std::ptrdiff_t>);
  CHECK(std::is_same_v<raw::pointer, const int*>);
  CHECK(std::is_same_v<raw::reference, const int&>);
  CHECK(is_same_v<raw::iterator_category, std::random_access_iterator_tag>);
  CHECK(raw::address_space == address_space::local_space);
  CHECK_FALSE(raw::is_decorated);
  CHECK(marked::is_decorated);
  CHECK(std::is_same_v<sycl::remove_decoration_t<marked::pointer>, int*>);
  CHECK(std::is_same_v<sycl::remove_decoration_t<marked::reference>, int&>);
  CHECK(is_same_v<sycl::remove_decoration_t<raw::pointer>, const int*>);
  CHECK(is_same_v<sycl::remove_decoration<const float>::type, const float>);
}

TEST_CASE("The flavour is legacy unless another is named", "[clause:multi-ptr-flavours]") {
  constexpr auto space = address_space::global_space;
  STATIC_CHECK(
      is_same_v<sycl::multi_ptr<int, space>, sycl::multi_ptr<int, space, decorated::legacy>>);
  STATIC_CHECK(is_same_v<sycl::multi_ptr<int, space, decorated::no>::pointer, int*>);
  STATIC_CHECK(is_same_v<sycl::multi_ptr<int, space, decorated::no>::reference, int&>);
  STATIC_CHECK(std::is_pointer_v<sycl::multi_ptr<int, space, decorated::yes>::pointer>);
}

TEST_CASE("A decorated type is the plain one", "[clause:multi-ptr-plain-decoration]") {
  const auto is_plain = with_accessors([](auto, auto) {
    using marked = sycl::decorated_local_ptr<int>;
    return int{is_same_v<marked::pointer, int*> && is_same_v<marked::reference, int&>};
  });
  CHECK(is_plain == 1);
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
  CHECK(is_same_v<generic_ptr<int, decorated::no>, raw_generic_ptr<int>>);
  CHECK(std::is_same_v<constant_ptr<int>, multi_ptr<int, address_space::constant_space>>);
}

TEST_CASE("A multi_ptr holds null or the pointer that it was given",
          "[clause:multi-ptr-null][clause:multi-ptr-from-pointer][clause:multi-ptr-get]") {
  using pointer = sycl::raw_global_ptr<int>;
  using marked = sycl::decorated_global_ptr<int>;
  CHECK(only_explicitly<marked::pointer, pointer>);
  const auto results = with_accessors([](auto global, auto) {
    pointer held((marked(global) + 2).get());
    static_assert(is_same_v<decltype(held.get()), int*>);
    static_assert(is_same_v<decltype(marked().get()), marked::pointer>);
    static_assert(is_same_v<decltype(marked().get_raw()), int*>);
    static_assert(is_same_v<decltype(held.get_decorated()), marked::pointer>);
    const int* const converted = held;
    const std::array<int, 4> reached{*held.get(), *held.get_raw(), *held.get_decorated(),
                                     *converted};
    held = nullptr;
    const pointer null = nullptr;
    return std::array<int, 6>{
        reached[0],           reached[1], reached[2], reached[3], null.get() == nullptr,
        held.get() == nullptr};
  });
  CHECK(results == std::array{12, 12, 12, 12, 1, 1});
}

TEST_CASE("A copy of a multi_ptr holds its address", "[clause:multi-ptr-copy]") {
  const auto results = with_accessors([](auto global, auto) {
    using pointer = sycl::raw_global_ptr<int>;
    pointer source = pointer(global) + 1, copied = source, assigned, moved_into;
    const bool gives_itself = &(assigned = source) == &assigned;
    // NOLINTBEGIN(performance-move-const-arg)
    const pointer moved = std::move(copied);
    moved_into = std::move(source);
    // NOLINTEND(performance-move-const-arg)
    return std::array<int, 4>{*assigned, *moved, *moved_into, gives_itself};
  });
  CHECK(results == std::array{11, 11, 11, 1});
}

TEST_CASE("A multi_ptr starts as null", "[clause:multi-ptr-default-null]") {
  const sycl::raw_global_ptr<int> pointer;
  CHECK(pointer.get() == nullptr);
}

TEST_CASE("A multi_ptr made from an accessor points to the start of its memory",
          "[clause:multi-ptr-from-accessor][clause:multi-ptr-from-local-accessor]") {
  const auto results = with_accessors([](auto global, auto local) {
    static_assert(is_convertible_v<decltype(global), sycl::raw_global_ptr<int>>);
    static_assert(is_convertible_v<decltype(local), sycl::raw_local_ptr<int>>);
    static_assert(is_convertible_v<reader, sycl::raw_generic_ptr<const int>>);
    static_assert(is_convertible_v<writer, sycl::raw_global_ptr<int>>);
    local[0] = 20;
    return std::array<int, 4>{
        *sycl::raw_global_ptr<int>(global), *sycl::raw_generic_ptr<const int>(global),
        *sycl::decorated_local_ptr<int>(local), *sycl::raw_generic_ptr<int>(local)};
  });
  CHECK(results == std::array{10, 10, 20, 20});
}

TEST_CASE("A multi_ptr ignores its accessor's offset", "[clause:multi-ptr-from-ranged-accessor]") {
  sycl::buffer<int> elements(4);
  sycl::queue().submit([&](sycl::handler& group) {
    const sycl::accessor part(elements, group, sycl::range(2), sycl::id(1));
    group.single_task(
        [=] { part[0] = static_cast<int>(&part[0] - sycl::raw_global_ptr<int>(part).get()); });
  });
  CHECK(sycl::host_accessor(elements)[1] == 1);
}

TEST_CASE("A multi_ptr comes from the deprecated accessors",
          "[clause:multi-ptr-from-deprecated-accessor]") {
  const std::vector<int> values{5, 6};
  sycl::buffer<int> elements(values.begin(), values.end()), out(3);
  sycl::queue().submit([&](sycl::handler& group) {
    const old_constant constant(elements, group);
    const old_local local(2, group);
    const sycl::accessor seen(out, group);
    group.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      local[0] = 7;
      const raw_constant_ptr<const int> to_constant = constant;
      const sycl::raw_local_ptr<int> to_local = local;
      const sycl::raw_generic_ptr<int> to_any = local;
      seen[0] = *to_constant, seen[1] = *to_local, seen[2] = *to_any;
    });
  });
  CHECK(support::contents(out) == std::vector{5, 7, 7});
}

TEST_CASE("An accessor gives only a multi_ptr that fits it",
          "[clause:multi-ptr-accessor-constraints]") {
  CHECK(is_constructible_v<sycl::raw_global_ptr<const void>, reader>);
  CHECK(is_constructible_v<sycl::raw_global_ptr<void>, writer>);
  CHECK(is_constructible_v<sycl::raw_local_ptr<void>, scratch>);
  CHECK(is_constructible_v<sycl::raw_local_ptr<const int>, scratch>);
  CHECK_FALSE(is_constructible_v<sycl::raw_global_ptr<int>, reader>);
  CHECK_FALSE(is_constructible_v<sycl::raw_global_ptr<void>, reader>);
  CHECK_FALSE(is_constructible_v<sycl::raw_local_ptr<int>, sycl::local_accessor<const int>>);
  CHECK_FALSE(is_constructible_v<sycl::raw_global_ptr<float>, writer>);
  CHECK_FALSE(is_constructible_v<sycl::raw_local_ptr<float>, old_local>);
  CHECK_FALSE(is_constructible_v<sycl::raw_local_ptr<int>, writer>);
  CHECK_FALSE(is_constructible_v<sycl::raw_global_ptr<int>, scratch>);
  CHECK_FALSE(is_constructible_v<sycl::raw_global_ptr<int>, old_local>);
  CHECK_FALSE(is_constructible_v<sycl::raw_private_ptr<int>, writer>);
  CHECK_FALSE(is_constructible_v<sycl::raw_local_ptr<float>, scratch>);
  CHECK(is_constructible_v<sycl::raw_generic_ptr<int>, writer>);
  CHECK(is_constructible_v<sycl::raw_generic_ptr<int>, scratch>);
  CHECK_FALSE(is_constructible_v<sycl::raw_generic_ptr<const int>, old_constant>);
}

TEST_CASE("The type of a multi_ptr is deduced from an accessor", "[clause:multi-ptr-deduction]") {
  CHECK(is_same_v<deduced<reader>, sycl::raw_global_ptr<const int>>);
  CHECK(is_same_v<deduced<writer>, sycl::raw_global_ptr<int>>);
  CHECK(is_same_v<deduced<sycl::accessor<int>>, sycl::raw_global_ptr<int>>);
  CHECK(is_same_v<deduced<scratch>, sycl::raw_local_ptr<int>>);
  CHECK(is_same_v<deduced<old_local>, sycl::raw_local_ptr<int>>);
  CHECK(is_same_v<deduced<old_constant>, raw_constant_ptr<const int>>);
}

TEST_CASE("A multi_ptr moves and dereferences as a plain pointer does",
          "[clause:multi-ptr-arithmetic][clause:multi-ptr-dereference]") {
  const auto results = with_accessors([](auto global, auto) {
    struct pair {
      int first, second;
    } own{1, 2};
    const auto to_own = sycl::address_space_cast<address_space::private_space, decorated::no>(&own);
    sycl::raw_global_ptr<int> p(global);
    static_assert(is_same_v<decltype(*p), int&> && is_same_v<decltype(p[0]), int&>);
    static_assert(is_same_v<decltype(++p), decltype(p)&> && is_same_v<decltype(p--), decltype(p)>);
    static_assert(is_same_v<decltype(p -= 1), decltype(p)&> &&
                  is_same_v<decltype(p + 1), decltype(p)>);
    // A braced list is evaluated from left to right.
    return std::array{*p++, *++p,      p[-1],          *(p + 1),  *(p - 2),  *(p += 1), *p--,
                      *--p, *(p -= 1), to_own->second, *(p += 3), *(p -= 2), p[2]};
  });
  CHECK(results == std::array{10, 12, 11, 13, 10, 13, 13, 11, 10, 2, 13, 11, 13});
}

TEST_CASE("A global multi_ptr prefetches to no effect", "[clause:multi-ptr-prefetch]") {
  CHECK_FALSE(prefetches<sycl::raw_local_ptr<int>>);
  CHECK_FALSE(prefetches<sycl::decorated_private_ptr<int>>);
  CHECK_FALSE(prefetches<sycl::raw_generic_ptr<int>>);
  const auto results = with_accessors([](auto global, auto) {
    const sycl::raw_global_ptr<int> p(global);
    p.prefetch(4);
    return std::array{p[0], p[3]};
  });
  CHECK(results == std::array{10, 13});
}

TEST_CASE("multi_ptr objects compare as their addresses", "[clause:multi-ptr-comparison]") {
  const auto results = with_accessors([](auto global, auto) {
    const auto relations = [](auto a, auto b) {
      static_assert(is_same_v<decltype(a < b), bool>);
      static_assert(
          requires {
            operator==(a, b), operator!=(a, b), operator<(a, b), operator>(a, b), operator<=(a, b),
                                                                                  operator>=(a, b);
          }, "they are found by argument-dependent lookup");
      return (a == b) * 100000 + (a != b) * 10000 + (a < b) * 1000 + (a > b) * 100 + (a <= b) * 10 +
             (a >= b);
    };
    const sycl::raw_global_ptr<int> first(global), null(nullptr);
    const sycl::raw_global_ptr<void> untyped = first, next = first + 1;
    return std::array{relations(first, first),
                      relations(first, first + 1),
                      relations(first + 1, first),
                      relations(untyped, next),
                      relations(null, nullptr),
                      relations(nullptr, null),
                      relations(nullptr, first) - relations(null, first),
                      relations(first, nullptr) - relations(first, null)};
  });
  constexpr int equal = 100011, less = 11010, greater = 10101;
  CHECK(results == std::array{equal, less, greater, less, equal, equal, 0, 0});
}

TEST_CASE("Conversions within an address space keep the address",
          "[clause:multi-ptr-implicit-conversions]") {
  using sycl::decorated_local_ptr, sycl::raw_local_ptr;
  CHECK_FALSE(is_constructible_v<raw_local_ptr<int>, raw_local_ptr<const int>>);
  CHECK_FALSE(is_constructible_v<raw_local_ptr<void>, raw_local_ptr<const int>>);
  CHECK_FALSE(is_convertible_v<raw_local_ptr<const void>, raw_local_ptr<void>>);
  CHECK(is_convertible_v<raw_local_ptr<int>, decorated_local_ptr<void>>);
  CHECK(is_convertible_v<raw_local_ptr<int>, decorated_local_ptr<const int>>);
  CHECK(is_convertible_v<raw_local_ptr<const int>, decorated_local_ptr<const void>>);
  CHECK(is_convertible_v<raw_local_ptr<void>, decorated_local_ptr<void>>);
  CHECK(is_convertible_v<decorated_local_ptr<const void>, raw_local_ptr<const void>>);
  const auto results = with_accessors([](auto, auto local) {
    const raw_local_ptr<int> raw = raw_local_ptr<int>(local) + 1;
    const decorated_local_ptr<int> marked = raw;
    const raw_local_ptr<int> plain = marked;
    const raw_local_ptr<const int> constant = marked;
    const raw_local_ptr<void> untyped = raw;
    const raw_local_ptr<const void> from_constant = constant, from_untyped = untyped;
    const auto value = [](const void* address) { return *static_cast<const int*>(address); };
    return std::array<int, 6>{*marked,
                              *plain,
                              *constant,
                              value(untyped.get()),
                              value(from_constant.get()),
                              value(from_untyped.get())};
  });
  CHECK(results == std::array{11, 11, 11, 11, 11, 11});
}

TEST_CASE("A multi_ptr to void gets a type by a cast", "[clause:multi-ptr-from-void]") {
  using sycl::raw_local_ptr;
  CHECK(only_explicitly<raw_local_ptr<void>, raw_local_ptr<int>>);
  CHECK(only_explicitly<raw_local_ptr<const void>, raw_local_ptr<const int>>);
  CHECK_FALSE(is_constructible_v<raw_local_ptr<int>, raw_local_ptr<const void>>);
  CHECK(with_accessors([](auto, auto local) {
          const raw_local_ptr<void> untyped = raw_local_ptr<int>(local) + 1;
          return *static_cast<raw_local_ptr<int>>(untyped);
        }) == 11);
}

TEST_CASE("A generic multi_ptr is assigned any other", "[clause:multi-ptr-assign-to-generic]") {
  CHECK_FALSE(std::is_assignable_v<sycl::raw_generic_ptr<int>&, raw_constant_ptr<int>>);
  CHECK_FALSE(std::is_assignable_v<sycl::raw_global_ptr<int>&, sycl::raw_local_ptr<int>>);
  const auto results = with_accessors([](auto global, auto local) {
    int own = 7;
    const auto through_generic = [](auto named) -> int {
      using named_ptr = decltype(named);
      sycl::raw_generic_ptr<int> copied, moved;
      const bool gives_itself = &(copied = named) == &copied;
      moved = named_ptr(named);
      return gives_itself && moved == copied ? *copied : -1;
    };
    return std::array{
        through_generic(sycl::decorated_global_ptr<int>(global)),
        through_generic(sycl::raw_local_ptr<int>(local) + 3),
        through_generic(
            sycl::address_space_cast<address_space::private_space, decorated::no>(&own))};
  });
  CHECK(results == std::array{10, 13, 7});
}

TEST_CASE("A generic multi_ptr names its space by a cast", "[clause:multi-ptr-from-generic]") {
  using generic_ptr = sycl::raw_generic_ptr<int>;
  CHECK(only_explicitly<generic_ptr, sycl::raw_global_ptr<int>>);
  CHECK(only_explicitly<generic_ptr, sycl::decorated_local_ptr<const int>>);
  CHECK(only_explicitly<generic_ptr, sycl::raw_private_ptr<const int>>);
  CHECK_FALSE(is_convertible_v<sycl::raw_local_ptr<int>, sycl::raw_global_ptr<int>>);
  const auto results = with_accessors([](auto global, auto local) {
    int own = 7;
    const auto generic = [](int* address) {
      return sycl::address_space_cast<address_space::generic_space, decorated::no>(address);
    };
    return std::array<int, 3>{*static_cast<sycl::raw_global_ptr<int>>(generic(&global[0])),
                              *static_cast<sycl::raw_local_ptr<int>>(generic(&local[3])),
                              *static_cast<sycl::raw_private_ptr<int>>(generic(&own))};
  });
  CHECK(results == std::array{10, 13, 7});
}
