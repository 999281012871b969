#include "support/child.hpp"

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <regex>
#include <set>
#include <string>

namespace {

const std::string sources = SOURCES;

support::child_result compile(const std::string& probes) {
  return support::run_program({COMPILER, "-std=c++20", "-w", "-fsyntax-only", NO_ERROR_LIMIT,
                               "-I" + sources + "/tests", "-I" + sources + "/reference/include",
                               probes});
}

} // namespace

TEST_CASE("The headers have what the synopses declare", "[clause:synopsis-declarations]") {
  const support::child_result result = compile(BINARIES "/probes.cpp");
  INFO(result.output);
  CHECK(result.succeeded());
}

TEST_CASE("The probes fail at each wrong line of a synopsis, and at no other") {
  const std::string document = sources + "/tests/synopses/mistakes.adoc",
                    probes = BINARIES "/mistakes.cpp";
  REQUIRE(support::run_program({RUBY, sources + "/tests/synopses/probes.rb", probes, document})
              .succeeded());

  std::set<int> marked, reported;
  std::ifstream text{document};
  int number = 1;
  for (std::string line; std::getline(text, line); ++number)
    if (line.find("// wrong") != std::string::npos) marked.insert(number);

  const std::string output = compile(probes).output;
  const std::regex place{R"(mistakes\.adoc:(\d+):)"};
  for (std::sregex_iterator at{output.begin(), output.end(), place}, end; at != end; ++at)
    reported.insert(std::stoi((*at)[1]));
  REQUIRE_FALSE(marked.empty());
  CHECK(reported == marked);
}
