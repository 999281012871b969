#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An atomic_ref of a narrow type does not compile", "[clause:atomic-ref-types]") {
  CHECK_THAT(diagnostics_of("auto size = sizeof(sycl::atomic_ref<short, "
                            "sycl::memory_order::relaxed, sycl::memory_scope::device>);"),
             ContainsSubstring("atomic_ref takes"));
}

TEST_CASE("An image accessor of two channels does not compile", "[clause:image-accessor-types]") {
  CHECK_THAT(
      diagnostics_of("auto size = sizeof(sycl::host_sampled_image_accessor<sycl::int2, 1>);"),
      ContainsSubstring("image accessor's type"));
}
