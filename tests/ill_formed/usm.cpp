#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("There is no allocator of device memory", "[clause:usm-allocator-kinds]") {
  const auto size_for = [](const std::string& kind) {
    return "auto " + kind + " = sizeof(sycl::usm_allocator<int, sycl::usm::alloc::" + kind + ">);";
  };
  CHECK(diagnostics_of(size_for("host") + size_for("shared")).empty());
  CHECK_FALSE(diagnostics_of(size_for("device")).empty());
}

TEST_CASE("A kernel cannot ask about a USM pointer", "[clause:usm-pointer-queries-host-only]") {
  check_marked_errors(R"(void f(sycl::queue& q, const sycl::context* c, int* p) {
    q.single_task([=] {
      sycl::get_pointer_type(p, *c); // error: get_pointer_type
    });
    q.single_task([=] {
      sycl::get_pointer_device(p, *c); // error: get_pointer_device
    });
  })");
}
