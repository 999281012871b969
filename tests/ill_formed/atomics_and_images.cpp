#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An atomic_ref with a wrong type, order or space does not compile",
          "[clause:atomic-ref-arguments-diagnosed]") {
  const std::string output = diagnostics_of(R"(
    using enum sycl::memory_order; using enum sycl::access::address_space;
    template <class T, auto Order = relaxed, auto Space = generic_space> using ref = sycl::atomic_ref<T, Order, sycl::memory_scope::device, Space>;
    auto a = ref<int, acquire>::default_read_order;
    auto b = ref<int, release>::default_write_order;
    auto c = sizeof(ref<int, relaxed, private_space>);
    auto d = sizeof(ref<int, relaxed, constant_space>);
    auto e = sizeof(ref<short>);
    auto f = sizeof(ref<long double>);)");
  CHECK_THAT(output, ContainsSubstring("the default order is") &&
                         ContainsSubstring("global, local or generic") &&
                         ContainsSubstring("atomic_ref takes"));
  for (int line = 3; line <= 10; ++line) { // The variables are on the lines from 5 on.
    CAPTURE(line, output);
    CHECK((output.find("<stdin>:" + std::to_string(line) + ":") != std::string::npos) ==
          (line >= 5));
  }
}

TEST_CASE("An image accessor takes only four vector types", "[clause:image-accessor-types]") {
  const auto sampled = [](const std::string& type) {
    return "static_assert(sizeof(sycl::host_sampled_image_accessor<" + type + ", 1>));";
  };
  CHECK(diagnostics_of(sampled("sycl::int4") + sampled("sycl::uint4") +
                       sampled("const sycl::float4") + sampled("sycl::half4"))
            .empty());
  CHECK_FALSE(diagnostics_of(sampled("sycl::int2")).empty());
  CHECK_FALSE(
      diagnostics_of("auto size = sizeof(sycl::host_unsampled_image_accessor<sycl::short4>);")
          .empty());
}
