#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An atomic_ref with a wrong type, order or space does not compile",
          "[clause:atomic-ref-arguments-diagnosed]") {
  CHECK_THAT(diagnostics_of("auto order = sycl::atomic_ref<int, sycl::memory_order::acquire, "
                            "sycl::memory_scope::device>::default_read_order;"),
             ContainsSubstring("the default order is"));
  CHECK_THAT(
      diagnostics_of("auto size = sizeof(sycl::atomic_ref<int, sycl::memory_order::relaxed, "
                     "sycl::memory_scope::device, sycl::access::address_space::private_space>);"),
      ContainsSubstring("global, local or generic"));
  CHECK_THAT(diagnostics_of("auto size = sizeof(sycl::atomic_ref<short, "
                            "sycl::memory_order::relaxed, sycl::memory_scope::device>);"),
             ContainsSubstring("atomic_ref takes"));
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
