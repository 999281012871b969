#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An atomic_ref with a wrong type, order or space does not compile",
          "[clause:atomic-ref-arguments-diagnosed]") {
  CHECK_THAT(diagnostics_of("auto size = sizeof(sycl::atomic_ref<int, "
                            "sycl::memory_order::acquire, sycl::memory_scope::device>);"),
             ContainsSubstring("the default order is"));
  CHECK_THAT(
      diagnostics_of("auto size = sizeof(sycl::atomic_ref<int, sycl::memory_order::relaxed, "
                     "sycl::memory_scope::device, sycl::access::address_space::private_space>);"),
      ContainsSubstring("global, local or generic"));
  CHECK_THAT(diagnostics_of("auto size = sizeof(sycl::atomic_ref<short, "
                            "sycl::memory_order::relaxed, sycl::memory_scope::device>);"),
             ContainsSubstring("atomic_ref takes"));
}

TEST_CASE("An image accessor of two channels does not compile", "[clause:image-accessor-types]") {
  CHECK_THAT(
      diagnostics_of("auto size = sizeof(sycl::host_sampled_image_accessor<sycl::int2, 1>);"),
      ContainsSubstring("image accessor's type"));
}
