#include "diagnostics.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("An implicit capture of this is a warning, and never an error",
          "[clause:kernel-implicit-this]") {
  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  const auto [compiles, output] =
      compile_text(R"(struct solver {
    int* data;
    void direct(sycl::queue& q) { q.single_task([=] { *data = 1; }); }
    void nested(sycl::queue& q) { auto f = [=] { *data = 1; }; q.single_task([=] { f(); }); }
    void stated(sycl::queue& q) { q.single_task([this] { *data = 1; }); }
    void copied(sycl::queue& q) { q.single_task([*this] { *data = 1; }); }
  };)",
                   "-Werror -Wno-deprecated-this-capture -fno-caret-diagnostics");
  CHECK(compiles);
  CHECK_THAT(output, ContainsSubstring("warning: the kernel implicitly captures 'this'") &&
                         ContainsSubstring("a GPU cannot read"));
  CHECK_THAT(output, ContainsSubstring("<stdin>:4:") && ContainsSubstring("<stdin>:5:") &&
                         !ContainsSubstring("<stdin>:6:") && !ContainsSubstring("<stdin>:7:"));
}
