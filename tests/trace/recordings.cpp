// Results that were recorded elsewhere and earlier.
#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

namespace {

struct recording_project : workspace {
  recording_project() { write("spec.adoc", marked_all("a b")); }

  /// Records one report as the target `peer`, and traces it beside a live one.
  model trace_beside(const std::string& recorded, const std::string& live) {
    add_report("peer", recorded);
    record(setup, {.name = "", .commit = "abc"}, path("kept/peer"));
    setup.results.clear();
    setup.recorded = {"kept/*"};
    write("live.xml", live);
    setup.results = {{"host", "live.xml"}};
    return trace(setup);
  }
};

strings on_peer(const model& traced) {
  strings all;
  for (const clause& one : traced.clauses) all.push_back(to_string(one.results.at("peer")));
  return all;
}

} // namespace

TEST_CASE_METHOD(workspace, "a recorded target decides nothing, and notices tests that changed") {
  write("spec.adoc", marked("a") + marked("b") + marked("c"));
  write("test.cpp", "T(a) { one(); }\nT(b) { two(); }\nT(c) { same(); three(); }\n");
  add_report(
      "gpu",
      replace_all(catch_report(catch_test("a", "a", fails, 1) + catch_test("b", "b", passes, 2) +
                               catch_test("c", "c", passes, 3) + catch_test("gone", "d", fails, 3)),
                  "test.cpp", "/another/machine/test.cpp"));
  CHECK(record(setup, {.name = "", .device = "A GPU", .driver = "1.0", .commit = "abc"},
               path("kept/gpu")) == 4);
  CHECK_THAT(read("kept/gpu/results.tsv"), !ContainsSubstring("/another"));

  write("test.cpp", "T(\na) {\n  one();\n}\nT(b) { two(); }\nT(\nc) { same();\nchanged(); }\n");
  setup.results.clear();
  setup.recorded = {"kept/*"};
  add_report("host", catch_report(catch_test("a", "a", passes, 2) + catch_test("b", "b", skips, 5) +
                                  catch_test("c", "c", passes, 7)));
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "a c");
  CHECK(traced.find("a")->results.at("gpu") == status::failed);
  CHECK(traced.find("b")->results.at("gpu") == status::verified);
  CHECK(traced.tests.at(2).runs.at("gpu").result == outcome::outdated);
  CHECK(traced.targets.at(1).device == "A GPU");
  CHECK(traced.exit_status() == 0);

  write("kept/gpu/results.tsv", replace_all(read("kept/gpu/results.tsv"), "end\n", ""));
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring("cut off"));
}

TEST_CASE_METHOD(recording_project, "a recording tells the classes of tests of one name apart") {
  const std::string place = GENERATE("file='test.cpp'", "");
  CAPTURE(place);
  const auto report = [&](const std::string& ending) {
    return "<testsuite><testcase classname='A' name='works' clause='a' " + place + ">" + ending +
           "</testcase><testcase classname='B' name='works' clause='b' " + place + "/></testsuite>";
  };
  CHECK(on_peer(trace_beside(report("<failure/>"), report(""))) == strings{"failed", "verified"});
  CHECK_THAT(read("kept/peer/results.tsv"), ContainsSubstring("clausetrace-recorded 2\n"));
}

TEST_CASE_METHOD(
    recording_project,
    "tests that share a name are told apart by their source, or share the worst result") {
  const bool has_source = GENERATE(true, false);
  if (has_source) write("test.cpp", "T(twin) { one(); }\nT(twin) { two(); }\n");
  const auto report = [](const char* ending) {
    return catch_report(catch_test("twin", "a", ending, 1) + catch_test("twin", "b", passes, 2));
  };
  CHECK(on_peer(trace_beside(report(fails), report(passes))) ==
        strings{"failed", has_source ? "verified" : "failed"});
  CHECK_THAT(read("kept/peer/results.tsv"), ContainsSubstring("clausetrace-recorded 1\n"));
}

TEST_CASE_METHOD(workspace,
                 "record warns of a report that is cut off, and keeps none of its passes") {
  write("cut.xml", "<Catch2TestRun>" + catch_test("t", "rule", passes));
  const process_result recorded =
      cli({"record", "--results", "cut.xml", "--out", "peer", "--device", "d", "--driver", "1"});
  CHECK(recorded.exit_status == 0);
  CHECK_THAT(recorded.errors, ContainsSubstring("warning: this report is cut off"));
  CHECK_THAT(read("peer/results.tsv"),
             ContainsSubstring("\nnot-run\t") && !ContainsSubstring("\npassed\t"));
}

TEST_CASE_METHOD(workspace, "a recording that is newer or damaged cannot be used") {
  setup.recorded = {"peer"};
  const auto refused = [&](const std::string& text) {
    write("peer/results.tsv", "clausetrace-recorded " + text);
    return refusal([&] { trace(setup); });
  };
  CHECK_THAT(refused("3\nend\n"), ContainsSubstring("not 'clausetrace-recorded 3'"));
  CHECK_THAT(refused("1\nend\npassed\t0\tt\n"), ContainsSubstring(":3 this line follows 'end'"));
  CHECK_THAT(refused("1\nfailed\t0\textra\tt\twhy\nend\n"),
             ContainsSubstring(":2 this line has 5 fields"));
  CHECK_THAT(refused("1\npassed,0,t\nend\n"),
             ContainsSubstring(":2 expected fields separated by tabs"));
}
