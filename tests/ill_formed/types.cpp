#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("A vec of another size does not compile", "[clause:vec-template-arguments]") {
  CHECK(diagnostics_of(
            "template <class... T> constexpr int all = (sizeof(sycl::vec<T, 8>) + ...);"
            "sycl::vec<bool, 1> a; sycl::vec<std::byte, 16> b;"
            "int c = all<char, signed char, sycl::byte, short, unsigned short, int, unsigned, long,"
            "  unsigned long, long long, unsigned long long, sycl::half, float, double>;")
            .empty());
  CHECK_FALSE(diagnostics_of("sycl::vec<int, 5> v;").empty());
  CHECK_FALSE(diagnostics_of("sycl::vec<int, 32> v;").empty());
}

TEST_CASE("The error for a wrong vec says what is allowed", "[clause:vec-other-elements]") {
  CHECK(diagnostics_of("sycl::vec<wchar_t, 2> a; sycl::vec<char8_t, 2> b;"
                       "sycl::vec<char16_t, 2> c; sycl::vec<char32_t, 2> d;")
            .empty());
  CHECK_THAT(diagnostics_of("sycl::vec<int, 5> v;"), ContainsSubstring("8 or 16 elements"));
  CHECK_THAT(diagnostics_of("sycl::vec<int*, 2> v;"), ContainsSubstring("element type of a vec"));
  CHECK_THAT(diagnostics_of("sycl::vec<const int, 2> v{};"),
             ContainsSubstring("element type of a vec"));
}

TEST_CASE("A qualified name finds no operator of a vec, a swizzle or an marray",
          "[clause:vec-operator-availability][clause:swizzle-operator-availability][clause:marray-"
          "operator-availability]") {
  const std::string values = "sycl::int4 v; sycl::mint2 m;";
  CHECK(diagnostics_of(values + "auto a = operator%(v, v); auto b = operator%(v.lo(), v.lo());"
                                "auto c = operator%(m, m);")
            .empty());
  CHECK_FALSE(diagnostics_of(values + "auto a = sycl::operator%(v, v);").empty());
  CHECK_FALSE(diagnostics_of(values + "auto b = sycl::operator%(v.lo(), v.lo());").empty());
  CHECK_FALSE(diagnostics_of(values + "auto c = sycl::operator%(m, m);").empty());
}

TEST_CASE("as needs a type of the same size", "[clause:vec-as]") {
  CHECK(diagnostics_of("auto v = sycl::int2(1).as<sycl::short4>();").empty());
  CHECK_FALSE(diagnostics_of("auto v = sycl::int2(1).as<sycl::int4>();").empty());
}
