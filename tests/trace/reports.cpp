// From test reports to statuses.
#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

namespace {

/// A project with a clause for each test of specimen.cpp.
struct specimen_project : workspace {
  specimen_project() {
    write("spec.adoc", marked_all("passes fails empty prints skips may-fail should-fail throws "
                                  "hidden twin-passes twin-fails portable ends last"));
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

  /// The report of a run in which the untagged test ends as `how` says.
  std::string report_untagged(const std::string& how, const strings& arguments) const {
    strings command = {
        "SPECIMEN_UNTAGGED=" + how, SPECIMEN_PROGRAM, "--order", "decl", "--out", "run.out"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    run(command);
    return read("run.out");
  }
};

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
                 "a crash fails one test, and a hang or an exit also those that it loses") {
  const std::string ending = GENERATE("crash", "hang", "exit");
  CAPTURE(ending);
  report("host", ending);
  const model traced = trace(setup);
  CHECK(status_of(traced, "passes") == "verified");
  CHECK(status_of(traced, "ends") == "failed");
  CHECK(status_of(traced, "last") == (ending == "crash" ? "verified" : "failed"));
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
  CHECK(with_status(trace(setup), status::verified).empty());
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
  CHECK(status_of(traced, "rule") == "untested");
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

TEST_CASE_METHOD(specimen_project, "a program that dies in an untagged test verifies nothing") {
  write("spec.adoc", marked("passes"));
  const std::string how = GENERATE("", "crash", "exit"), reporter = GENERATE("xml", "junit");
  CAPTURE(how, reporter);
  // Catch2's JUnit reporter drops tags, so its users put them into the names.
  add_report("host", replace_all(report_untagged(how, {"-r", reporter, "passes,untagged"}),
                                 R"(name="passes")", R"(name="passes [clause:passes]")"));
  const model traced = trace(setup);
  CHECK(status_of(traced, "passes") == (how.empty() ? "verified" : "untested"));
  CHECK(contains(rules(traced), "incomplete-report") == (how == "crash"));
  CHECK(traced.exit_status() == (how.empty() ? 0 : how == "crash" ? 1 : 2));
}

TEST_CASE_METHOD(specimen_project,
                 "only a list of its own target and program vouches for a report that ends early") {
  add_report("host", report_untagged("crash", {"-r", "xml", "-w", "NoAssertions"}));
  add_report("other", report_untagged("", {"-r", "xml", "--list-tests"}));
  add_report("host", report_untagged("", {"-r", "xml", "--list-tests", "passes"}));
  CHECK(trace(setup).find("passes")->results.at("host") == status::untested);

  add_report("host", report_untagged("", {"-r", "xml", "--list-tests"}));
  const model traced = trace(setup);
  CHECK(traced.find("passes")->results.at("host") == status::verified);
  CHECK(traced.find("last")->results.at("host") == status::failed);
  CHECK(contains(findings(traced), "report0.xml:1 incomplete-report"));
}

TEST_CASE_METHOD(specimen_project, "an untagged failure, which may stop a run, fails the check") {
  write("spec.adoc", marked("passes"));
  add_report("host",
             report_untagged("fail", {"-r", "xml", "--abort", "passes,untagged,comes last"}));
  const model traced = trace(setup);
  REQUIRE(rules(traced) == strings{"untagged-failure"});
  CHECK_THAT(traced.findings[0].message, ContainsSubstring("test 'untagged' on host"));
  CHECK(traced.exit_status() == 1);
}

TEST_CASE_METHOD(specimen_project, "an untagged test that may fail or is empty is a warning") {
  write("spec.adoc", marked("passes"));
  const std::string xml = report_untagged(
      "", {"-r", "xml", "-w", "NoAssertions", "passes,asserts nothing,may fail,should fail"});
  add_report("host", replace_all(replace_all(xml, "[clause:", "["), "[passes]", "[clause:passes]"));
  const model traced = trace(setup);
  CHECK(rules(traced) == strings{"empty-test", "expected-failure", "expected-failure"});
  CHECK(status_of(traced, "passes") == "verified");
  CHECK(traced.exit_status() == 0);
}

TEST_CASE_METHOD(specimen_project,
                 "a failure that Catch2's JUnit reporter only counts is noticed") {
  add_report("host", report_untagged("", {"-r", "junit", "-w", "NoAssertions",
                                          "passes,asserts nothing,may fail"}));
  CHECK(contains(findings(trace(setup)), "report0.xml:1 incomplete-report"));
}

TEST_CASE_METHOD(workspace,
                 "a Catch2 report with wrong totals or an unknown outcome verifies nothing") {
  const std::string passing = catch_test("t", "rule", passes);
  const auto [content, rule] = GENERATE_COPY(table<std::string, std::string>(
      {{passing + R"(<OverallResultsCases successes="2" failures="0"/>)", "incomplete-report"},
       {passing + R"(<OverallResults successes="1" failures="1"/>)", "incomplete-report"},
       {catch_test("t", "rule", R"(<OverallResult success="timeout"/>)"), "failed-clause"},
       {catch_test("t", "rule", "<OverallResult/>"), "failed-clause"},
       {catch_test("t", "rule", R"(<Expression success="false"/>)" + std::string(passes)),
        "failed-clause"}}));
  CAPTURE(content);
  add_report("host", catch_report(content));
  const model traced = trace(setup);
  CHECK(rules(traced) == strings{rule});
  CHECK(status_of(traced, "rule") != "verified");
}

TEST_CASE_METHOD(workspace,
                 "reports in subfolders count, unless they are named for another target") {
  write("out/a.xml", catch_report(catch_test("t", "rule", passes)));
  write("out/deep/er/B.XML", catch_report(catch_test("u", "rule", fails)));
  write("out/api/index.xml", "<doxygenindex/>");
  setup.results = {{"host", "out"}};
  CHECK(findings(trace(setup)) ==
        strings{"out/api/index.xml:1 unread-file", "spec.adoc:1 failed-clause"});

  setup.results.push_back({"gpu", "out/deep"});
  const model traced = trace(setup);
  CHECK(traced.find("rule")->results.at("host") == status::verified);
  CHECK(traced.find("rule")->results.at("gpu") == status::failed);
}

TEST_CASE_METHOD(workspace, "a report left over on a target that did not run verifies nothing") {
  write("out/old.xml", catch_report(catch_test("t", "rule", passes)));
  write("out/not-run.txt", "no device");
  setup.results = {{"gpu", "out"}};
  const model traced = trace(setup);
  CHECK(status_of(traced, "rule") == "untested");
  CHECK(rules(traced) == strings{"target-not-run", "skipped-clause"});
}
