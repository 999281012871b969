// What an editor does: compare models, run the commands.
#include "workspace.hpp"

#include <nlohmann/json.hpp>

#include <random>

TEST_CASE_METHOD(workspace, "diff lists what changed, as text and as Markdown") {
  const auto snapshot = [&](const std::string& file, const std::string& text, const char* ending) {
    write("spec.adoc", text);
    write("r.xml", catch_report(catch_test("a | *b* <c>", "rule", ending, 4)));
    cli({"check", "spec.adoc", "--results", "host=r.xml", "--json", file});
  };
  snapshot("old.json", marked("rule", "It throws id<1>.") + marked("gone", "Old."), passes);
  snapshot("new.json", marked("rule", "It never throws id<2>.") + marked("fresh", "New."), fails);

  const process_result text = cli({"diff", "old.json", "new.json"});
  CHECK(text.exit_status == 1);
  CHECK(text.output == R"(Added (1)
  fresh (spec.adoc:4)
    New.

Removed (1)
  gone (spec.adoc:4)
    Old.

Reworded (1)
  rule (spec.adoc:1)
    It {+never+} throws [-id<1>.-] {+id<2>.+}
    review: a | *b* <c> (test.cpp:4)

Results that got worse (1)
  rule (spec.adoc:1)
    verified → failed; on host verified → failed
)");
  CHECK_THAT(cli({"diff", "old.json", "new.json", "--format", "markdown"}).output,
             ContainsSubstring("<del>id&lt;1&gt;.</del> <ins>id&lt;2&gt;.</ins>\n"
                               "  - review: a \\| \\*b\\* &lt;c&gt; (test.cpp:4)"));
  CHECK(cli({"diff", "old.json", "old.json"}).exit_status == 0);

  for (const std::string& bad : {read("new.json").substr(0, 200), std::string(100'000, '['),
                                 std::string(R"({"format": 2, "clauses": []})")}) {
    write("bad.json", bad);
    const process_result refused = cli({"diff", "old.json", "bad.json"});
    CHECK(refused.exit_status == 2);
    CHECK(refused.errors.starts_with("bad.json:1: error: "));
  }
}

TEST_CASE_METHOD(workspace, "diff sees a change of structure") {
  write("old.json", to_json(list(marked("rule", "At most 232."))));
  write("new.json", to_json(list(marked("rule", "At most 2^32^."))));
  CHECK_THAT(cli({"diff", "old.json", "new.json"}).output,
             ContainsSubstring("At most [-232.-] {+2⟦sup⟧32⟦/sup⟧.+}"));
}

TEST_CASE_METHOD(workspace, "SARIF names the folder from which its relative paths start") {
  write("a project/clausetrace.toml", "format = 1\ndocuments = ['in side.adoc', '../spec.adoc']\n");
  write("a project/in side.adoc", marked("inside") + "It must.\n");
  write("spec.adoc", marked("outside") + "It must.\n");
  cli({"list", "--config", "a project/clausetrace.toml", "--sarif", "out.sarif"});
  const nlohmann::json log = nlohmann::json::parse(read("out.sarif")).at("runs").at(0);
  const auto artifact = [&](int index) {
    return log.at("results")
        .at(index)
        .at("locations")
        .at(0)
        .at("physicalLocation")
        .at("artifactLocation");
  };
  const std::string folder = "file://" + escape_uri(setup.root);
  CHECK(artifact(0).at("uri") == folder + "/spec.adoc");
  CHECK(!artifact(0).contains("uriBaseId"));
  CHECK(artifact(1).at("uri") == "in%20side.adoc");
  const std::string base = artifact(1).at("uriBaseId");
  CHECK(log.at("originalUriBaseIds").at(base).at("uri") == folder + "/a%20project/");
}

TEST_CASE("a word diff holds both texts and keeps the words that were left alone") {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the cases must repeat
  for (int round = 0; round < 200; ++round) {
    strings before, after, rebuilt_before, rebuilt_after;
    std::size_t untouched = 0, kept = 0;
    for (auto length = random() % 20; length > 0; --length) {
      const std::string word(1, static_cast<char>('a' + random() % 4));
      const auto fate = random() % 4;
      if (fate != 0) before.push_back(word);
      if (fate != 1) after.push_back(word);
      untouched += fate > 1;
    }
    for (const word_run& run : diff_words(join(before, " "), join(after, " "))) {
      if (run.change != word_run::added) rebuilt_before.push_back(run.text);
      if (run.change != word_run::removed) rebuilt_after.push_back(run.text);
      if (run.change == word_run::kept) kept += words(run.text).size();
    }
    REQUIRE(join(rebuilt_before, " ") == join(before, " "));
    REQUIRE(join(rebuilt_after, " ") == join(after, " "));
    REQUIRE(kept >= untouched);
  }
}

TEST_CASE_METHOD(workspace, "the commands exit with 0, 1 or 2 and print compiler-style findings") {
  write("good/a.xml", catch_report(catch_test("t", "rule", passes)));
  write("bad.xml", catch_report(catch_test("t", "rule", fails)));
  write("spec.adoc", marked("rule", "It is {x}."));
  CHECK_THAT(cli({"list", "-a", "x=a b", "spec.adoc"}).output,
             ContainsSubstring(R"("text": "It is a b.")"));
  CHECK(
      cli({"check", "spec.adoc", "--results", "good", "--results", "two=go*/*.xml"}).exit_status ==
      0);

  const process_result failed =
      cli({"check", "spec.adoc", "--results", "host=bad.xml", "--sarif", "out.sarif"});
  CHECK(failed.exit_status == 1);
  CHECK(failed.errors.starts_with("spec.adoc:1: error: clause 'rule' failed: test 't' on host"));
  CHECK_THAT(read("out.sarif"), ContainsSubstring(R"("ruleId": "failed-clause")") &&
                                    ContainsSubstring(R"("uri": "spec.adoc")"));

  for (const strings& unusable : {strings{},
                                  {"list", "absent.adoc"},
                                  {"check", "spec.adoc"},
                                  {"accept", "spec.adoc"},
                                  {"list", "--nonsense"},
                                  {"list", "good"}})
    CHECK(cli(unusable).exit_status == 2);
}

TEST_CASE_METHOD(workspace,
                 "with no arguments the project file is read, and its mistakes are named") {
  write("out/a.xml", catch_report(catch_test("t", "rule", passes)));
  const std::string keys =
      "documents = 'spec.adoc'\n[results]\nzeta = '{build}'\nalpha = ['{build}/*.xml']\n";
  write("clausetrace.toml", "format = 1\n" + replace_all(keys, "{build}", "out"));
  CHECK(cli({}).output == "1 clause: 1 verified\n");

  const auto load = [&](const std::string& text) {
    write("clausetrace.toml", text);
    return read_project(path("clausetrace.toml"), "/out");
  };
  const project loaded = load("format = 1\n" + keys);
  CHECK(loaded.results.at(0).target == "zeta");
  CHECK(loaded.results.at(1).path == "/out/*.xml");
  CHECK_THAT(refusal([&] { load(keys); }), ContainsSubstring("format = 1"));
  CHECK_THAT(refusal([&] { load("format = '1'"); }), ContainsSubstring("without quotes"));
  CHECK_THAT(refusal([&] { load("format = 1\n[site]\ntitel = 'x'"); }),
             ContainsSubstring("clausetrace.toml:3 unknown key 'titel'"));
  CHECK_THAT(refusal([&] { load("format = 1\nlock = 3"); }),
             ContainsSubstring(":2 'lock' takes text"));
}
