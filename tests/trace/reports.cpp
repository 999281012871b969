// From test reports to statuses.
#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

namespace {

/// A project with a clause for each test of specimen.cpp.
struct specimen_project : workspace {
  specimen_project() {
    std::string text;
    for (const std::string_view id :
         words("passes fails empty prints skips may-fail should-fail throws "
               "hidden twin-passes twin-fails portable ends last"))
      text += marked(std::string(id));
    write("spec.adoc", text);
  }

  /// Runs the program as the build does.
  int report(const std::string& target, const std::string& ending,
             const char* program = SPECIMEN_PROGRAM) {
    setup.results.push_back({target, "results/" + target});
    return run({"SPECIMEN_END=" + ending,
                ending == "hang" ? "REFSYCL_TEST_TIMEOUT=2" : "REFSYCL_TEST_TIMEOUT=",
                "REFSYCL_DEPS=none", std::string(SCRIPTS) + "/report.sh", setup.root, target,
                program})
        .exit_status;
  }
};

std::string with_status(const model& traced, status wanted) {
  strings ids;
  for (const clause& one : traced.clauses)
    if (one.overall == wanted) ids.push_back(one.id);
  return join(ids, " ");
}

std::string message_of(const model& traced, const std::string& id, const std::string& target) {
  return traced.tests.at(traced.find(id)->tests.at(0)).runs.at(target).message;
}

} // namespace

TEST_CASE_METHOD(specimen_project, "only a test that asserts and really passes verifies a clause") {
  report("host", "");
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "passes prints twin-passes portable ends last");
  CHECK(with_status(traced, status::failed) == "fails may-fail should-fail throws twin-fails");
  CHECK(with_status(traced, status::untested) == "empty hidden");
  CHECK(with_status(traced, status::skipped) == "skips");
  CHECK(traced.find("empty")->tests.size() == 1);
  CHECK(traced.find("hidden")->tests.size() == 1);
  CHECK(message_of(traced, "fails", "host") == "CHECK( answer == 42 )\nwith expansion: 41 == 42");
  CHECK(message_of(traced, "skips", "host") == "no such device");
  CHECK(traced.exit_status() == 1);
}

TEST_CASE_METHOD(specimen_project,
                 "a program that crashes, hangs or exits fails the tests it loses") {
  const std::string ending = GENERATE("crash", "hang", "exit");
  CAPTURE(ending);
  report("host", ending);
  const model traced = trace(setup);
  CHECK(status_of(traced, "passes") == "verified");
  CHECK(status_of(traced, "ends") == "failed");
  CHECK(status_of(traced, "last") == "failed");
  CHECK(traced.exit_status() == (ending == "exit" ? 2 : 1));
}

TEST_CASE_METHOD(specimen_project, "a crash after the last test discredits a spotless report") {
  write("only-ends",
        "#!/bin/sh\n[ \"$1\" = --list-tests ] || set -- ends \"$@\"\nexec '" SPECIMEN_PROGRAM
        "' \"$@\"\n");
  run({"chmod", "+x", "only-ends"});
  const std::string ending = GENERATE("", "late");
  report("host", ending, "./only-ends");
  CHECK(status_of(trace(setup), "ends") == (ending.empty() ? "verified" : "failed"));
}

TEST_CASE_METHOD(specimen_project, "a target that the machine lacks is not run, and says why") {
  CHECK(report("opencl", "") == 77);
  const model traced = trace(setup);
  CHECK_THAT(traced.targets.at(0).not_run, ContainsSubstring("PoCL"));
  CHECK(with_status(traced, status::verified).empty());
  CHECK(traced.exit_status() == 0);
  setup.lint.deny = {"target-not-run"};
  CHECK(trace(setup).exit_status() == 1);
}

TEST_CASE_METHOD(specimen_project, "a report that printf has corrupted cannot be used") {
  add_report("host", run({SPECIMEN_PROGRAM, "-r", "xml", "prints"}).output);
  const model traced = trace(setup);
  CHECK(traced.exit_status() == 2);
  CHECK(traced.findings.back().where.file == "report0.xml");
}

TEST_CASE_METHOD(specimen_project,
                 "an empty test is noticed without -w NoAssertions if totals tell") {
  add_report("one", run({SPECIMEN_PROGRAM, "-r", "xml", "asserts nothing"}).output);
  CHECK(status_of(trace(setup), "empty") == "untested");
  add_report("two", run({SPECIMEN_PROGRAM, "-r", "xml", "asserts nothing,passes"}).output);
  CHECK(contains(findings(trace(setup)), "report1.xml:1 hidden-empty-test"));
}

TEST_CASE_METHOD(specimen_project,
                 "on a peer, a test that does not compile or crashes fails alone") {
  const process_result peer =
      run({"SPECIMEN_END=crash", std::string(SCRIPTS) + "/run-peer.rb", BUILD_FOLDER, "peer",
           SPECIMEN_SOURCE, "--", PEER_COMMAND, "-std=c++20", "-DSPECIMEN_AS_PEER"});
  CAPTURE(peer.output, peer.errors);
  setup.results = {{"peer", "peer"}};
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "passes prints twin-passes last");
  CHECK_THAT(message_of(traced, "fails", "peer"), ContainsSubstring("41 == 42"));
  CHECK_THAT(message_of(traced, "portable", "peer"), ContainsSubstring("the peer lacks this"));
  CHECK(message_of(traced, "ends", "peer") == "crashes with SIGABRT");
}

TEST_CASE_METHOD(workspace, "Catch2 2 reports are read") {
  write("spec.adoc", marked("passes") + marked("fails") + marked("empty") + marked("may-fail"));
  setup.results = {{"old", SAMPLES "/catch2-v2.xml"}};
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "passes");
  CHECK(with_status(traced, status::failed) == "fails may-fail");
}

TEST_CASE_METHOD(workspace, "JUnit reports carry tags in names or properties") {
  write("spec.adoc", marked("a") + marked("b") + marked("c") + marked("d") + marked("e") +
                         marked("f") + marked("g"));
  add_report("any", R"(<testsuites><testsuite><testsuite>
    <testcase name="t[1] [clause:a]"/>
    <testcase name="u"><properties><property name="clause" value="b, c"/></properties></testcase>
    <testcase name="v"><properties><property name="tags" value="[x][clause:c]"/></properties><error/></testcase>
    <testcase name="[clause:d]"><skipped/></testcase>
    <testcase name="[clause:e]"><skipped type="pytest.xfail"/></testcase>
    <testcase name="[clause:f]"><skipped message="TEST_CASE tagged with !mayfail"/><failure/></testcase>
    <testcase name="[clause:g]" assertions="0"/></testsuite></testsuite></testsuites>)");
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "a b");
  CHECK(with_status(traced, status::failed) == "c e f");
  CHECK(with_status(traced, status::skipped) == "d");
}

TEST_CASE_METHOD(workspace,
                 "a report that is cut off, empty, foreign or too deep is never a pass") {
  const std::string whole = catch_report(catch_test("t", "rule", passes));
  std::string deep = "<testsuite>";
  for (int depth = 0; depth < 100'000; ++depth) deep += "<a>";
  const strings reports = {whole.substr(0, whole.size() - 5), "",  "<html/>", "plain words",
                           "<Catch><Group/></Catch>",         deep};
  for (const std::string& xml : reports) add_report("host", xml);
  setup.results.push_back({"host", "absent.xml"});
  const model traced = trace(setup);
  CHECK(findings(traced) == strings{"absent.xml:1 unusable-input", "report0.xml:3 unusable-input",
                                    "report1.xml:1 unusable-input", "report2.xml:1 unusable-input",
                                    "report3.xml:1 unusable-input", "report4.xml:1 unusable-input",
                                    "report5.xml:1 unusable-input"});
  CHECK(traced.exit_status() == 2);
}

TEST_CASE_METHOD(workspace,
                 "a failure on any target wins, a skip does not, and a waiver never verifies") {
  write("spec.adoc", marked("mixed") + marked("partly") + "[#waived.clause,waived=Why]\nText.\n\n" +
                         "[#broken.clause,waived=Why]\nText.\n");
  add_report("one",
             catch_report(catch_test("m", "mixed", passes) + catch_test("p", "partly", passes) +
                          catch_test("w", "waived", passes) + catch_test("b", "broken", fails)));
  add_report("two",
             catch_report(catch_test("m", "mixed", fails) + catch_test("p", "partly", skips)));
  const model traced = trace(setup);
  CHECK(with_status(traced, status::failed) == "mixed broken");
  CHECK(with_status(traced, status::verified) == "partly");
  CHECK(with_status(traced, status::waived) == "waived");
  CHECK(traced.find("mixed")->tests.size() == 1);
  CHECK(traced.find("partly")->results.at("two") == status::skipped);
}

TEST_CASE_METHOD(workspace, "a mistyped tag is an error that suggests the nearest id") {
  add_report("host",
             catch_report(catch_test("t", "rlue", passes, 7) + catch_test("u", "Rule", passes, 8) +
                          replace_all(catch_test("v", "rule", passes, 9), "clause:", "cluase:")));
  const model traced = trace(setup);
  REQUIRE(findings(traced) == strings{"spec.adoc:1 untested-clause", "test.cpp:7 unknown-tag",
                                      "test.cpp:8 unknown-tag", "test.cpp:9 unknown-tag"});
  CHECK_THAT(traced.findings[1].message, ContainsSubstring("did you mean 'rule'?"));
  CHECK_THAT(traced.findings[3].message, ContainsSubstring("did you mean 'clause:rule'?"));
}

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
