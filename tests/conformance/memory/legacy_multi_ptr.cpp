#include "pointer_support.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace {

using namespace pointer_support;
using sycl::access::address_space;
using sycl::access::decorated;

using std::is_same_v;
using sycl::global_ptr, sycl::local_ptr;

template <class Pointer>
concept has_references = requires { typename Pointer::reference_t; } ||
                         requires { typename Pointer::const_reference_t; };

template <class Pointer>
concept has_prefetch = requires(Pointer p) { p.prefetch(1); };

} // namespace

TEST_CASE("A legacy multi_ptr has the member types of SYCL 1.2.1",
          "[clause:multi-ptr-legacy-types]") {
  const auto check = []<class T> {
    using legacy = sycl::multi_ptr<T, address_space::local_space, decorated::legacy>;
    STATIC_CHECK(is_same_v<typename legacy::value_type, T>);
    STATIC_CHECK(is_same_v<typename legacy::element_type, T>);
    STATIC_CHECK(is_same_v<typename legacy::difference_type, std::ptrdiff_t>);
    STATIC_CHECK(legacy::address_space == address_space::local_space);
    STATIC_CHECK(
        is_same_v<typename legacy::pointer_t, typename sycl::decorated_local_ptr<T>::pointer>);
    STATIC_CHECK(is_same_v<typename legacy::const_pointer_t,
                           typename sycl::decorated_local_ptr<const T>::pointer>);
  };
  check.operator()<int>();
  check.operator()<void>();
  STATIC_CHECK(is_same_v<local_ptr<int>::reference_t, sycl::decorated_local_ptr<int>::reference>);
  STATIC_CHECK(is_same_v<local_ptr<int>::const_reference_t,
                         sycl::decorated_local_ptr<const int>::reference>);
  STATIC_CHECK_FALSE(has_references<local_ptr<void>>);
}

TEST_CASE("A legacy multi_ptr stands for a raw pointer", "[clause:multi-ptr-legacy-from-raw]") {
  const auto results = with_accessors([](auto global, auto) {
    const global_ptr<int> from_raw = &global[1], from_decorated = from_raw.get();
    int* const raw = from_decorated;
    global_ptr<int> first, second;
    first = &global[2];
    second = first.get();
    return std::array<int, 5>{*raw, *first, *second, from_raw == raw, first == raw};
  });
  CHECK(results == std::array{11, 12, 12, 1, 0});
}

TEST_CASE("A legacy multi_ptr does what the others do", "[clause:multi-ptr-legacy-operations]") {
  CHECK(only_explicitly<local_ptr<void>, local_ptr<int>>);
  CHECK(std::is_convertible_v<local_ptr<const int>, local_ptr<const void>>);
  const auto results = with_accessors([](auto global, auto local) {
    local_ptr<int> p = local;
    static_assert(is_same_v<decltype(p.get()), local_ptr<int>::pointer_t>);
    static_assert(is_same_v<decltype(p.get_decorated()), local_ptr<int>::pointer_t>);
    static_assert(is_same_v<decltype(p.get_raw()), int*>);
    static_assert(is_same_v<decltype(*p), int&> && is_same_v<decltype(p.operator->()), int*>);
    ++p;
    const global_ptr<int> start = global, null = nullptr;
    start.prefetch(1);
    const local_ptr<const int> constant = p;
    const local_ptr<void> untyped = p + 2;
    return std::array<int, 6>{*start,    *p.get_raw(),
                              *constant, *static_cast<local_ptr<int>>(untyped),
                              p < p + 1, null == nullptr};
  });
  CHECK(results == std::array{10, 11, 11, 13, 1, 1});
}

TEST_CASE("A legacy multi_ptr prefetches in any space", "[clause:multi-ptr-legacy-prefetch]") {
  STATIC_CHECK(has_prefetch<sycl::private_ptr<int>>);
  STATIC_CHECK(has_prefetch<sycl::generic_ptr<int>>);
  CHECK(with_accessors([](auto, auto local) {
          const local_ptr<int> p = local;
          p.prefetch(1);
          return *p;
        }) == 10);
}
