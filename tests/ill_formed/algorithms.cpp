#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

namespace {

/// Code that includes one header of the extension, and compiles only if it declares the names.
std::string uses(const std::string& header, const std::vector<std::string>& names) {
  std::string code = "#include <sycl/ext/refsycl/" + header + ".hpp>\n";
  for (const std::string& name : names) code += "using sycl::ext::refsycl::" + name + ";\n";
  return code;
}

} // namespace

TEST_CASE("Each header of the algorithms declares its names, and sycl.hpp none",
          "[clause:algorithm-headers]") {
  CHECK(diagnostics_of(uses("execution", {"device_policy", "default_policy", "make_device_policy"}))
            .empty());
  CHECK(diagnostics_of(uses("iterator", {"buffer_position", "begin", "end"})).empty());
  CHECK(diagnostics_of(uses("algorithm", {"default_policy", "begin", "for_each", "transform",
                                          "fill", "copy", "sort"}))
            .empty());
  CHECK(diagnostics_of(uses("numeric", {"default_policy", "begin", "reduce", "transform_reduce",
                                        "inclusive_scan", "exclusive_scan"}))
            .empty());
  // A name that the namespace had too would be ambiguous.
  CHECK(diagnostics_of("using namespace sycl::ext::refsycl;"
                       "int device_policy, default_policy, begin, sort, reduce;"
                       "int all = device_policy + default_policy + begin + sort + reduce;")
            .empty());
}

TEST_CASE("What an algorithm takes into a kernel is device copyable, and called as const",
          "[clause:algorithm-function-objects]") {
  const std::string prologue = R"(#include <sycl/ext/refsycl/algorithm.hpp>
    #include <sycl/ext/refsycl/numeric.hpp>
    using namespace sycl::ext::refsycl;
    struct fussy {
      fussy(int = 0) {}
      fussy(const fussy&) {}
      operator int() const { return 1; }
      void operator()(int&) const {}
    };
    void run(int* p) {)";
  const auto diagnostics = [&](const std::string& call) {
    return diagnostics_of(prologue + call + ";}");
  };
  CHECK(diagnostics("for_each(default_policy, p, p, [n = 0](int& x) { x = n; })").empty());
  CHECK_THAT(diagnostics("for_each(default_policy, p, p, [n = 0](int& x) mutable { x = ++n; })"),
             ContainsSubstring("const"));

  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  for (const char* call :
       {"for_each(default_policy, p, p, fussy{})", "fill(default_policy, p, p, fussy{})",
        "exclusive_scan(default_policy, p, p, p, fussy{})"})
    CHECK_THAT(diagnostics(call), ContainsSubstring("device copyable"));
}
