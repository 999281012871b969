// The dialects of JUnit XML. CTest runs here; GoogleTest 1.12 and pytest 7.2 wrote the samples.
#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>

namespace {

constexpr const char* passing_case = R"(<testcase name="good" clause="rule"/>)";

std::string suite(const std::string& content, const std::string& attributes = "") {
  return "<testsuite name='s' " + attributes + ">" + content + "</testsuite>";
}

} // namespace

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

TEST_CASE_METHOD(workspace, "of CTest's outcomes, only a skip that was asked for is a skip") {
  write(
      "spec.adoc",
      marked_all("passes fails absent disabled code regex timeout fixture file folder will-fail"));
  write("CTestTestfile.cmake", R"cmake(
    function(tagged id command)
      add_test("[clause:${id}]" sh -c "${command}")
      set_tests_properties("[clause:${id}]" PROPERTIES LABELS tagged ${ARGN})
    endfunction()
    tagged(passes true)
    tagged(fails "echo the cause && false" FIXTURES_SETUP broken)
    add_test("[clause:absent]" ./never-built)
    tagged(disabled true DISABLED ON)
    tagged(code "exit 77" SKIP_RETURN_CODE 77)
    tagged(regex "echo no device" SKIP_REGULAR_EXPRESSION "no device")
    tagged(timeout "sleep 60" TIMEOUT 0.1)
    tagged(fixture true FIXTURES_REQUIRED broken)
    tagged(file true REQUIRED_FILES absent)
    tagged(folder true WORKING_DIRECTORY absent)
    tagged(will-fail true WILL_FAIL ON)
  )cmake");
  REQUIRE(run({CTEST_PROGRAM, "--output-junit", "ctest.xml"}).exit_status != 0);
  setup.results = {{"host", "ctest.xml"}};
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "passes");
  CHECK(with_status(traced, status::skipped) == "code regex");
  CHECK(with_status(traced, status::untested) == "disabled");
  CHECK(with_status(traced, status::failed) ==
        "fails absent timeout fixture file folder will-fail");
  CHECK_THAT(message_of(traced, "absent", "host"), ContainsSubstring("Unable to find executable"));
  CHECK_THAT(message_of(traced, "fails", "host"), ContainsSubstring("the cause"));
}

TEST_CASE_METHOD(workspace,
                 "GoogleTest's outcomes are read, and so is a suite that never started") {
  write("spec.adoc", marked_all("a b skips failskip dies ends rep p"));
  setup.results = {{"host", SAMPLES "/googletest.xml"}};
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "b dies ends rep");
  CHECK(with_status(traced, status::failed) == "a failskip p");
  CHECK(with_status(traced, status::skipped) == "skips");
  REQUIRE(std::ranges::count(rules(traced), "untagged-failure") == 1);
  CHECK_THAT(to_json(traced),
             ContainsSubstring("test 'S.t' on host") && ContainsSubstring("never started"));
}

TEST_CASE_METHOD(workspace, "a failure of GoogleTest's environment withdraws every pass") {
  write("spec.adoc", marked("b"));
  setup.results = {{"host", SAMPLES "/googletest-teardown.xml"}};
  const model traced = trace(setup);
  CHECK(rules(traced) == strings{"incomplete-report"});
  CHECK(status_of(traced, "b") == "untested");
}

TEST_CASE_METHOD(workspace,
                 "a test that GoogleTest only listed, or never started, has not passed") {
  setup.results = {{"host", SAMPLES "/googletest-skipped-environment.xml"},
                   {"host", SAMPLES "/googletest-list.xml"}};
  strings outcomes;
  for (const auto& one : trace(setup).tests)
    outcomes.push_back(full_name(one) + " " + to_string(one.runs.at("host").result));
  CHECK(outcomes == strings{"B.works skipped", "B.ends failed"});
}

TEST_CASE_METHOD(workspace, "pytest's outcomes are read, and an interrupted run verifies nothing") {
  write("spec.adoc", marked_all("a b c d e f"));
  setup.results = {{"whole", SAMPLES "/pytest.xml"},
                   {"interrupted", SAMPLES "/pytest-interrupted.xml"}};
  const model traced = trace(setup);
  CHECK(with_status(traced, status::verified) == "a e");
  CHECK(with_status(traced, status::failed) == "b c d");
  CHECK(with_status(traced, status::skipped) == "f");
  CHECK(traced.find("e")->results.at("interrupted") == status::untested);
  CHECK(std::ranges::count(rules(traced), "incomplete-report") == 1);
}

TEST_CASE_METHOD(workspace, "the worst that a case says counts, and what is unknown is a failure") {
  struct expectation {
    const char *attributes, *content, *status;
  };
  const expectation cases[] = {
      {"status='PASSED'", "<system-out>failed</system-out><system-err/>", "verified"},
      {"result='skipped'", "", "skipped"},
      {"status=' Skipped '", "", "skipped"},
      {"status='run' result='skipped'", "", "skipped"},
      {"ignored='true'", "", "skipped"},
      {"result='suppressed'", "", "untested"},
      {"status='error'", "", "failed"},
      {"result='failed'", "<skipped/>", "failed"},
      {"status='notrun'", "<skipped message='A new reason'/>", "failed"},
      {"", "<rerunError/>", "failed"},
      {"status='timeout'", "", "failed"},
      {"status='run' result='aborted'", "", "failed"},
      {"", "<crashed/>", "failed"}};
  std::string ids, xml;
  for (const expectation& one : cases) {
    const std::string id = "case-" + std::to_string(&one - cases);
    ids += id + " ";
    xml += "<testcase name='[clause:" + id + "]' " + one.attributes + ">" + one.content +
           "</testcase>";
  }
  write("spec.adoc", marked_all(ids));
  add_report("host", suite(xml));
  const model traced = trace(setup);
  for (const expectation& one : cases) {
    CAPTURE(one.attributes, one.content);
    CHECK(to_string(traced.clauses.at(&one - cases).overall) == one.status);
  }
  CHECK_THAT(message_of(traced, "case-10", "host"), ContainsSubstring(R"(status="timeout")"));
  CHECK_THAT(message_of(traced, "case-12", "host"), ContainsSubstring("<crashed>"));
}

TEST_CASE_METHOD(workspace, "a test that passes on its second try verifies, with a warning") {
  const std::string element = GENERATE("flakyFailure", "flakyError");
  add_report("host", suite("<testcase name='t' clause='rule'><" + element +
                           " message='first try'/></testcase>"));
  const model traced = trace(setup);
  CHECK(rules(traced) == strings{"flaky-test"});
  CHECK(status_of(traced, "rule") == "verified");
  CHECK(message_of(traced, "rule", "host") == "first try");
}

TEST_CASE_METHOD(workspace,
                 "a suite that failed outside its tests, or lacks some, verifies nothing") {
  const auto [extra, attributes] = GENERATE(table<std::string, std::string>(
      {{"<error message='out of memory'/>", ""},
       {"<testcase name='' classname='s'><error message='in @AfterAll'/></testcase>", ""},
       {"", "tests='2'"},
       {"", "tests='1' errors='1'"},
       {"", "failures='1'"}}));
  CAPTURE(extra, attributes);
  write("spec.adoc", marked_all("rule other"));
  add_report("host", "<testsuites>" + suite("<testcase name='apart' clause='other'/>") +
                         suite(passing_case + extra, attributes) + "</testsuites>");
  const model traced = trace(setup);
  CHECK(findings(traced) == strings{"report0.xml:1 incomplete-report"});
  CHECK(with_status(traced, status::verified) == "other");
}

TEST_CASE_METHOD(workspace, "a JUnit report that is cut off anywhere verifies nothing") {
  const std::string whole =
      "<testsuites>" + suite(passing_case) + suite("<testcase name='u'/>") + "</testsuites>";
  for (std::size_t length = 0; length < whole.size(); ++length)
    add_report("host", whole.substr(0, length));
  const model traced = trace(setup);
  CHECK(status_of(traced, "rule") != "verified");
  CHECK(std::ranges::count(rules(traced), "unusable-input") == std::ssize(whole));
}

TEST_CASE_METHOD(workspace, "tests of one name in two classes are two tests, also in coverage") {
  write("spec.adoc", marked_all("a b"));
  write("code.cpp", "/// @clause{a} @clause{b}\nint f() { return 1; }\n");
  write("tests.info", "TN:A_works\nSF:code.cpp\nDA:2,1\nend_of_record\nTN:B_works\nSF:code.cpp\nDA:"
                      "2,0\nend_of_record\n");
  setup.code.files = {"code.cpp"};
  setup.code.coverage = {"tests.info"};
  add_report("host",
             suite("<testcase classname='A' name='works' clause='a'/>"
                   "<testcase classname='B' name='works' clause='b'/>"
                   "<testcase classname='C' name='works' clause='a'><skipped/></testcase>"));
  const model traced = trace(setup);
  CHECK(traced.find("a")->tests.size() == 2);
  CHECK(traced.find("a")->executed == evidence::executed);
  CHECK(traced.find("b")->executed == evidence::not_executed);
  CHECK_THAT(to_json(traced), ContainsSubstring(R"("class": "C")"));
}
