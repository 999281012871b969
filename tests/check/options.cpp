#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

using Catch::Matchers::ContainsSubstring;
using examples::exited_with;
using examples::run;

TEST_CASE("a report quotes the clause, and says who reached what",
          "[clause:restrict-disjoint-arguments]") {
  const std::string report = run({"restrict-disjoint-arguments"}).output;
  CHECK_THAT(
      report,
      ContainsSubstring(
          "kernel: <unnamed>, work-item (0), submitted at restrict-disjoint-arguments.cpp:"));
  CHECK_THAT(report, ContainsSubstring("read of 4 bytes at offset 0 of the USM allocation of 256 "
                                       "bytes made at restrict-disjoint-arguments.cpp:6"));
  CHECK_THAT(report,
             ContainsSubstring("the other access: write at restrict-disjoint-arguments.cpp:11, "
                               "through another argument"));
  CHECK_THAT(report, ContainsSubstring("/clause/restrict-disjoint-arguments.html"));
  CHECK_THAT(run({"restrict-disjoint-arguments.accessors"}).output,
             ContainsSubstring("the other access: read at"));
  CHECK_THAT(run({"usm-device-memory-on-host"}).output,
             ContainsSubstring("\n  A program must not dereference a pointer to device USM in host "
                               "code, or the behaviour is undefined.\n"));
}

TEST_CASE("the first breach stops the program") {
  CHECK_THAT(run({"usm-out-of-bounds", "usm-free-invalid"}).output,
             !ContainsSubstring("usm-free-invalid"));
}

TEST_CASE("carrying on reports each place once, logs it, and still fails") {
  const auto log = std::filesystem::temp_directory_path() /
                   ("refsycl-check-" + std::to_string(getpid()) + ".jsonl");
  const auto result = run({"work-item-data-race.lock", "usm-free-invalid", "usm-free-invalid",
                           "usm-free-invalid.fixed"},
                          {"REFSYCL_CHECK_CONTINUE=1", "REFSYCL_CHECK_LOG=" + log.string()});
  std::vector<nlohmann::json> records;
  std::ifstream lines{log};
  for (std::string line; std::getline(lines, line);) records.push_back(nlohmann::json::parse(line));
  std::filesystem::remove(log);

  CHECK(exited_with(result, 1));
  CHECK_THAT(result.output, ContainsSubstring("2 breaches"));
  REQUIRE(records.size() == 2);
  CHECK(records[0]["clause"] == "work-item-data-race");
  CHECK(records[1]["format"] == 1);
  CHECK(records[1]["clause"] == "usm-free-invalid");
  CHECK(records[1]["file"] == "usm-free-invalid.cpp");
  CHECK(records[1]["line"] == 8);
}

TEST_CASE("a seed repeats its run, and seeds differ in each thing that SYCL leaves open") {
  std::array<std::set<std::string>, 4> seen;
  for (int seed = 1; seed <= 8; ++seed) {
    const std::vector setting{"REFSYCL_CHECK_SEED=" + std::to_string(seed)};
    const auto first = run({"choices"}, setting);
    REQUIRE(exited_with(first, 0));
    CHECK(run({"choices"}, setting).output == first.output);
    std::istringstream lines{first.output};
    for (auto& choices : seen)
      if (std::string line; std::getline(lines, line)) choices.insert(line);
  }
  for (const auto& choices : seen) CHECK(choices.size() > 1);
}

TEST_CASE("a setting that makes no sense is refused by name") {
  const auto result = run({"choices"}, {"REFSYCL_CHECK_SEED=-1"});
  CHECK(exited_with(result, 2));
  CHECK_THAT(result.output, ContainsSubstring("REFSYCL_CHECK_SEED is \"-1\""));
}
