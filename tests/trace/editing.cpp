// What an editor does: accept wording, compare models, run the commands.
#include "workspace.hpp"

#include <random>

#include <sys/stat.h>

namespace {

struct locked_project : workspace {
  locked_project() {
    setup.lock = "clauses.lock";
    add_report("host", catch_report(catch_test("the test", "rule", passes)));
  }

  std::size_t accept_text(const std::string& text, const strings& ids = {}) const {
    model spec = list(text);
    return accept(setup, spec, ids);
  }

  model trace_text(const std::string& text) const {
    write("spec.adoc", text);
    return trace(setup);
  }
};

ino_t inode(const std::string& file) {
  struct stat facts{};
  REQUIRE(stat(file.c_str(), &facts) == 0);
  return facts.st_ino;
}

} // namespace

TEST_CASE_METHOD(locked_project, "a new word makes a clause stale; layout and links do not") {
  accept_text(marked("rule", "The queue does throw -- always."));
  CHECK(
      findings(trace_text("[[queue]]\n== queue\n\n" +
                          marked("rule",
                                 "The <<queue>>\n*does*   https://example.org[throw] --\nalways.")))
          .empty());
  const model traced = trace_text(marked("rule", "The queue does not throw -- always."));
  CHECK(status_of(traced, "rule") == "stale");
  CHECK(traced.find("rule")->results.at("host") == status::stale);
  CHECK_THAT(traced.findings.at(0).message, ContainsSubstring("does {+not+} throw"));
}

TEST_CASE_METHOD(locked_project, "accept takes one clause at a time, and replaces the file whole") {
  CHECK(accept_text(marked("rule", "Old.") + marked("other", "Old.")) == 2);
  const ino_t before = inode(path("clauses.lock"));
  const std::string text = marked("rule", "New.") + marked("other", "New.") + marked("added");
  CHECK(accept_text(text, {"rule"}) == 1);
  CHECK(inode(path("clauses.lock")) != before);
  CHECK(expand(setup.root, "*.tmp").empty());

  write("clauses.lock", "\xEF\xBB\xBF" + replace_all(read("clauses.lock"), "\n", "\r\n"));
  const model traced = trace(setup);
  CHECK(status_of(traced, "rule") == "verified");
  CHECK(status_of(traced, "other") == "stale");
  CHECK(status_of(traced, "added") == "stale");
  CHECK_THAT(refusal([&] { accept_text(text, {"ruel"}); }),
             ContainsSubstring("did you mean 'rule'"));
}

TEST_CASE_METHOD(locked_project,
                 "a removed id is retired, explained on the site, and never used again") {
  const std::string both = marked("rule") + marked("old", "Once a <rule>.");
  accept_text(both);
  CHECK(accept_text(marked("rule") + "include::absent.adoc[]\n") == 0);
  CHECK(findings(trace_text(marked("rule"))) == strings{"clauses.lock:4 removed-clause"});
  CHECK(accept_text(marked("rule")) == 1);

  const model traced = trace(setup);
  CHECK(findings(traced).empty());
  write_site(setup, traced);
  CHECK_THAT(read("build/site/clause/old.html"), ContainsSubstring("Once a &lt;rule&gt;."));
  CHECK(contains(findings(trace_text(both)), "spec.adoc:4 retired-id"));
  CHECK(accept_text(both) == 0);
}

TEST_CASE_METHOD(locked_project, "a lock file that is absent, newer or damaged cannot be used") {
  const auto refused = [&] { return refusal([&] { trace(setup); }); };
  CHECK_THAT(refused(), ContainsSubstring("no such lock file"));
  write("clauses.lock", "clausetrace-lock 2\n");
  CHECK_THAT(refused(), ContainsSubstring("not 'clausetrace-lock 2'"));
  write("clauses.lock", "clausetrace-lock 1\n<<<<<<< HEAD\n");
  CHECK_THAT(refused(), ContainsSubstring("clauses.lock:2 expected"));
}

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
  CHECK_THAT(refusal([&] { load("format = 1\n[site]\ntitel = 'x'"); }),
             ContainsSubstring("clausetrace.toml:3 unknown key 'titel'"));
  CHECK_THAT(refusal([&] { load("format = 1\nlock = 3"); }),
             ContainsSubstring(":2 'lock' takes text"));
}
