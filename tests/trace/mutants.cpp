// Mutation reports: which clause a mutant counts for, and what the outputs say of it.
#include "mutation.hpp"

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>

using nlohmann::json;

namespace {

strings reasons(const model& traced, const std::string& id) {
  strings all;
  for (const judged_mutant& one : traced.find(id)->mutants) all.push_back(one.why);
  return all;
}

} // namespace

TEST_CASE_METHOD(mutation_workspace, "a mutant is killed for a clause only by that clause's test") {
  mutate(">=", ">", killed_by({"push"}));
  mutate("size++", "++size", killed_by({"pop"}));
  mutate("-=", "+=", killed_by({"pop"}));
  mutate("7", "8", killed_by({"push"}));
  const model judged = traced();
  CHECK(fates(judged, "push") == "survived survived killed");
  CHECK(reasons(judged, "push").at(0) == "killed only by tests of other clauses");
  CHECK(judged.untied_mutants == 1);
  CHECK(judged.findings.empty());

  const json written = json::parse(to_json(judged));
  CHECK(written["clauses"][0]["mutants"] == json{{"killed", 1}, {"survived", 2}});
  CHECK(written["clauses"][1]["mutants"] == json{{"killed", 1}, {"survived", 0}});
  CHECK(written["mutants"] ==
        json{{"killed", 2}, {"survived", 1}, {"verified_clauses", 2}, {"guarded_clauses", 2}});

  write("report0.xml", catch_report(catch_test("pushes", "push", fails)));
  CHECK(reasons(traced(), "push").at(0) == "the test that killed it fails anyway");
}

TEST_CASE_METHOD(mutation_workspace, "each status of the schema counts as the manual says") {
  const auto [members, expected] = GENERATE(table<const char*, const char*>({
      {R"({"status": "NoCoverage"})", "survived"},
      {R"({"status": "Survived", "killedBy": ["push"]})", "survived"},
      {R"({"status": "Killed", "coveredBy": ["push"]})", "survived"},
      {R"({"status": "Timeout"})", "survived"},
      {R"({"status": "Timeout", "killedBy": ["push"]})", "killed"},
      {R"({"status": "Timeout", "coveredBy": ["push"]})", "killed"},
      {R"({"status": "Timeout", "coveredBy": ["push", "pop"]})", "survived"},
      {R"({"status": "CompileError", "killedBy": ["push"]})", ""},
      {R"({"status": "RuntimeError"})", ""},
      {R"({"status": "Pending"})", ""},
      {R"({"status": "Ignored"})", ""},
      {R"({"status": "Ignored", "statusReason": "Never equal."})", "equivalent"},
  }));
  CAPTURE(members);
  mutate(">=", ">", json::parse(members));
  CHECK(fates(traced(), "push") == expected);
}

TEST_CASE_METHOD(mutation_workspace,
                 "a report that names no killer, as Mull's, earns one warning") {
  mutate(">=", ">", {{"status", "Killed"}, {"id", "cxx_ge_to_gt"}});
  mutate("size++", "size--", {{"status", "Killed"}, {"id", "cxx_ge_to_gt"}});
  report = {{"files", {{path("code.cpp"), report["files"]["code.cpp"]}}}};
  const model judged = traced();
  CHECK(fates(judged, "push") == "survived survived");
  CHECK(findings(judged) == strings{"mutation.json:1 uncredited-mutants"});
}

TEST_CASE_METHOD(mutation_workspace, "a killer is found under its suite, and among namesakes") {
  write("a.js", "\n");
  write("b.js", "\n");
  write("report0.xml", R"(<testsuite>
    <testcase classname="a stack" name="grows" clause="push" file="a.js"/>
    <testcase classname="Ns.Heap" name="grows" clause="pop" file="b.js"/></testsuite>)");
  const auto [group, name, expected] = GENERATE(table<const char*, const char*, const char*>({
      {"", "a stack grows", "killed"},
      {"", "outer > a stack > grows", "killed"},
      {"a.js", "grows", "killed"},
      {"a stack", "grows", "killed"},
      {"b.js", "grows", "survived"},
      {"", "grows", "survived"},
      {"", "Ns.Heap.grows", "survived"},
      {"", "never grows", "survived"},
  }));
  CAPTURE(group, name);
  report["testFiles"] = {{group, {{"tests", json::array({{{"id", "0"}, {"name", name}}})}}}};
  mutate(">=", ">", killed_by({"0"}));
  CHECK(fates(traced(), "push") == expected);
}

TEST_CASE_METHOD(mutation_workspace, "a report from Windows counts its columns in UTF-16") {
  write("src/code.js", "// @clause{push}\nf('é😀 // {', a >= b);\nlet c = 1;\n");
  setup.code.files.clear();
  report["projectRoot"] = "C:\\work\\app";
  report["files"] = json::parse(R"({"src\\code.js": {
    "source": "\ufeff// @clause{push}\r\nf('é😀 // {', a >= b);\r\nlet c = 2;\r\n",
    "mutants": [{"id": 1, "status": "Killed", "killedBy": ["push"], "static": true, "location":
                 {"start": {"line": 2, "column": 17}, "end": {"line": 2, "column": 19}}}]}})");
  const model judged = traced();
  CHECK(fates(judged, "push") == "killed");
  CHECK(judged.mutants.at(0).code.value_or(mutated_code{}).original == ">=");
}

TEST_CASE_METHOD(mutation_workspace, "a mutant that two reports have counts once, at its best") {
  mutate(">=", ">", killed_by({"push"}));
  write("runs/1.json", report.dump());
  report["files"]["code.cpp"]["mutants"][0]["status"] = "Survived";
  write("runs/2.json", report.dump());
  CHECK_THAT(
      cli({"check", "spec.adoc", "--results", "report0.xml", "--mutants", "runs/*.json"}).output,
      ContainsSubstring("verified clauses with a killed mutant: 1 of 2\n"
                        "mutants killed, of those not equivalent: 1 of 1\n"));
}

TEST_CASE_METHOD(mutation_workspace, "a report that cannot be used is refused with its cause") {
  const auto [pointer, value, cause] = GENERATE(table<const char*, const char*, const char*>({
      {"", "[]", "it must be an object"},
      {"/schemaVersion", "\"3.0\"", "reads 1 and 2"},
      {"/files", "null", "files is missing"},
      {"/files/code.cpp/mutants/0/status", "\"Dead\"", "mutants[0].status is 'Dead'"},
      {"/files/code.cpp/mutants/0/killedBy", "\"push\"", "killedBy must be an array"},
      {"/files/code.cpp/mutants/0/location/start/line", "0", "line must be a number from 1"},
      {"/files/code.cpp/mutants/0/location/start/line", "1e30", "past the end of code.cpp"},
  }));
  mutate(">=", ">", {});
  report[json::json_pointer(pointer)] = json::parse(value);
  CHECK_THAT(refusal([&] { traced(); }), ContainsSubstring(cause));
}

TEST_CASE_METHOD(mutation_workspace, "the rules about mutants are off until they are denied") {
  mutate(">=", ">", {});
  mutate("-=", "+=", killed_by({"pop"}));
  const model before = traced();
  CHECK(before.findings.empty());
  setup.lint.deny = {"surviving-mutant", "unguarded-clause", "outdated-mutants"};
  CHECK(findings(traced()) ==
        strings{"code.cpp:5 surviving-mutant", "spec.adoc:1 unguarded-clause"});
  CHECK(traced().exit_status() == 1);

  edit("code.cpp", "-= 1", "-= 2");
  const model after = traced();
  CHECK(std::ranges::count(rules(after), "outdated-mutants") == 2);
  write("before.json", to_json(before));
  write("after.json", to_json(after));
  const process_result compared = cli({"diff", "before.json", "after.json"});
  CHECK(compared.exit_status == 1);
  CHECK_THAT(compared.output, ContainsSubstring("pop (spec.adoc:4)\n    1 killed mutant → none"));
}

TEST_CASE_METHOD(mutation_workspace,
                 "only a site with mutants speaks of them, and they stay text") {
  write_site(setup, trace(setup));
  for (const char* page : {"index.html", "report/words.html", "clause/push.html", "trace.json"})
    CHECK(!contains(replace_all(read(std::string("build/site/") + page), "mutants.css", ""),
                    "utant"));

  mutate("size >= limit", "size <i> limit", {{"description", "<script>"}});
  write_site(setup, traced());
  for (const char* page : {"report/mutants.html", "clause/push.html", "doc/spec.html"})
    CHECK_THAT(read(std::string("build/site/") + page),
               ContainsSubstring("<del>if (size <b>&gt;=</b> limit)") &&
                   ContainsSubstring("<ins>if (size <b>&lt;i&gt;</b> limit)") &&
                   !ContainsSubstring("<script>"));
}
