// Who demands each rule, what is left out of the upstream standard, and verdicts on other
// implementations.
#include "workspace.hpp"

#include <nlohmann/json.hpp>

namespace {

nlohmann::json clause_in_json(const model& traced, const std::string& id) {
  for (const nlohmann::json& entry :
       nlohmann::json::parse(to_json(traced))["clauses"].get<std::vector<nlohmann::json>>())
    if (entry["id"] == id) return entry;
  return {};
}

/// The target `peer` fails `bug`, `taste`, `extra` and `puzzle`, and passes `same`.
struct judged_project : workspace {
  judged_project() {
    write("spec.adoc", "[upstream=s]\n== Standard\n\n" + marked_all("bug puzzle same") +
                           "[basis=choice]\n== Ours\n\n" + marked_all("taste extra"));
    std::string theirs = catch_test("same", "same", passes), ours = theirs;
    for (const char* id : {"bug", "taste", "extra", "puzzle"}) {
      theirs += catch_test(id, id, fails);
      ours += catch_test(id, id, passes);
    }
    add_report("peer", catch_report(theirs));
    record(setup, {.name = "", .commit = "abc"}, path("kept/peer"));
    setup.results.clear();
    setup.recorded = {"kept/*"};
    write("live.xml", catch_report(ours));
    setup.results = {{"host", "live.xml"}};
  }

  model trace_with(const std::string& rows) const {
    write("kept/peer/verdicts.tsv", "clausetrace-verdicts 1\n" + rows);
    return trace(setup);
  }

  const std::string all_four = "bug\ttheir-fault\tSection 2 demands <this>.\n"
                               "taste extra\tour-choice\tIt is left open.\n"
                               "puzzle\tunresolved\tNobody knows.\n";
};

} // namespace

TEST_CASE_METHOD(workspace, "a basis is inherited, and is `required` where there is an upstream") {
  const model traced = list("[#bare.clause]\nA.\n\n[#own.clause,basis=choice]\nA.\n\n"
                            "[upstream=s]\n== One\n\n[#cited.clause]\nA.\n\n"
                            "[basis=choice]\n=== Two\n\n[#inherits.clause]\nA.\n\n"
                            "[#overrides.clause,basis=required]\nA.\n");
  CHECK_FALSE(clause_in_json(traced, "bare").contains("basis"));
  CHECK(clause_in_json(traced, "own")["basis"] == "choice");
  CHECK(clause_in_json(traced, "cited")["basis"] == "required");
  CHECK(clause_in_json(traced, "inherits")["basis"] == "choice");
  CHECK(clause_in_json(traced, "overrides")["basis"] == "required");

  const model misspelt = list("[#a.clause,upstream=s,basis=optional]\nA.\n");
  CHECK(findings(misspelt) == strings{"spec.adoc:1 malformed-marker"});
  CHECK_THAT(misspelt.findings.at(0).message, ContainsSubstring("'optional'"));
}

TEST_CASE_METHOD(workspace,
                 "once choices are marked, each clause needs a basis and tests keep to one") {
  const std::string others = "[#bare.clause]\nA.\n\n[#cited.clause,upstream=s]\nA.\n\n";
  add_report("host", catch_report(catch_test("one", "bare", passes, 1) +
                                  catch_test("two", "cited][clause:ours", passes, 2)));
  write("spec.adoc", others + "[#ours.clause,upstream=s]\nA.\n");
  const model before = trace(setup);
  CHECK(findings(before).empty());

  write("spec.adoc", others + "[#ours.clause,upstream=s,basis=choice]\nA.\n");
  const model after = trace(setup);
  CHECK(findings(after) == strings{"spec.adoc:1 missing-basis", "test.cpp:2 mixed-basis"});

  write("before.json", to_json(before));
  CHECK_THAT(diff(read_model(path("before.json")), after, diff_format::text).text,
             ContainsSubstring("Basis changed (1)") && ContainsSubstring("required → choice"));
}

TEST_CASE_METHOD(judged_project, "only a verdict of their-fault counts as a failure on the site") {
  setup.site.out = path("site");
  write_site(setup, trace(setup));
  CHECK_THAT(read("site/index.html"), ContainsSubstring("4 failed"));

  const model traced = trace_with(all_four);
  CHECK(findings(traced).empty());
  const nlohmann::json taste = clause_in_json(traced, "taste");
  CHECK(taste["recorded"]["peer"] == "failed");
  CHECK(taste["verdicts"]["peer"] ==
        nlohmann::json{{"kind", "our-choice"}, {"reason", "It is left open."}});
  CHECK_FALSE(clause_in_json(traced, "same").contains("verdicts"));

  write_site(setup, traced);
  CHECK_THAT(read("site/index.html"), ContainsSubstring("1 failed") &&
                                          !ContainsSubstring("4 failed") &&
                                          ContainsSubstring("2 our choice"));
  CHECK_THAT(read("site/clause/bug.html"), ContainsSubstring("failed in the recorded run") &&
                                               ContainsSubstring("demands &lt;this&gt;."));
  CHECK_THAT(read("site/clause/taste.html"),
             !ContainsSubstring("failed") && ContainsSubstring("It is left open."));
}

TEST_CASE_METHOD(judged_project, "verdicts that are missing, needless or unfair are findings") {
  CHECK(rules(trace_with("bug taste extra\tunresolved\tWhy?\n")) == strings{"missing-verdict"});
  CHECK(findings(trace_with(all_four + "same\tunresolved\tWhy?\nsmae\tunresolved\tWhy?\n")) ==
        strings{"kept/peer/verdicts.tsv:5 needless-verdict",
                "kept/peer/verdicts.tsv:6 needless-verdict"});

  const model unfair = trace_with("taste\ttheir-fault\tA.\nbug\tour-choice\tB.\n"
                                  "extra puzzle\tnot-applicable\tC.\n");
  CHECK(rules(unfair) == strings{"unfair-verdict", "unfair-verdict"});
  CHECK(unfair.find("taste")->verdicts.empty());
}

TEST_CASE_METHOD(judged_project,
                 "a file of verdicts may come from a spreadsheet, but not be wrong") {
  write("kept/peer/verdicts.tsv",
        "\xEF\xBB\xBF"
        "clausetrace-verdicts 1\t\t\r\n"
        "\"bug, puzzle, taste, extra\"\tUnresolved\t\"A \"\"long\"\" story.\"\t\r\n\t\t\r\n");
  CHECK(trace(setup).find("extra")->verdicts.at("peer").reason == "A \"long\" story.");

  CHECK_THAT(refusal([&] { trace_with("bug\ttheir-fault\n"); }), ContainsSubstring("3 fields"));
  CHECK_THAT(refusal([&] { trace_with("bug\tguilty\tA.\n"); }), ContainsSubstring("'guilty'"));
  CHECK_THAT(refusal([&] { trace_with(all_four + "bug\tunresolved\tA.\n"); }),
             ContainsSubstring("already has a verdict, on line 2"));
  write("kept/peer/verdicts.tsv", "clausetrace-verdicts 2\n");
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring("reads up to"));
}

TEST_CASE_METHOD(workspace, "the page of sections says what it counts and what is left out") {
  write("spec.adoc", "[#rule.clause,upstream=a]\nA.\n");
  write("sections.tsv", "number\tanchor\ttitle\treason\n1\ta\tA\n2\tb\tB\tAn example.\n3\tc\tC\n");
  write("omitted.tsv",
        "clausetrace-omissions 1\na\tA <note> on speed.\tIt is advice.\nz\tS.\tR.\n");
  add_report("host", catch_report(catch_test("t", "rule", passes)));
  setup.upstream = {.name = "",
                    .url = "",
                    .sections = "sections.tsv",
                    .omissions = "omitted.tsv",
                    .method = "We read it twice."};
  setup.site.out = path("site");
  const model traced = trace(setup);
  CHECK(findings(traced) ==
        strings{"omitted.tsv:3 unknown-upstream", "sections.tsv:4 uncovered-upstream"});

  write_site(setup, traced);
  for (const char* text :
       {"Of 3 sections, 1 have a clause", "1 have none for the reason", "1 have neither",
        "A &lt;note&gt; on speed.", "It is advice.", "read it twice"})
    CHECK_THAT(read("site/report/upstream.html"), ContainsSubstring(text));

  write("omitted.tsv", "clausetrace-omissions 1\na\tNo reason is given.\n");
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring("3 fields"));
}

TEST_CASE_METHOD(workspace, "the first use of a term in each section links to the glossary") {
  const std::string text =
      "== One\n\n[#a.clause]\nA `stack` or haystack. Stack\nframes, a stack, "
      "a stack.\n\n[#b.clause]\nA stack.\n\n== Two\n\n[#c.clause]\nStacks.\n\n";
  const model plain = list(text);
  const model traced = list(text + "[glossary]\n[[stack]]stack:: A stack has stack frames.\n"
                                   "[[frame]]stack frame:: An element.\n");
  const auto link = [](const std::string& id, const std::string& words) {
    return R"(<a class="term" href="../doc/spec.html#)" + id + "\">" + words + "</a>";
  };
  CHECK(traced.find("a")->html == "<p>A <code>stack</code> or haystack. " +
                                      link("frame", "Stack\nframes") + ", a " +
                                      link("stack", "stack") + ", a stack.</p>");
  CHECK(traced.find("b")->html == "<p>A stack.</p>");
  CHECK(traced.find("c")->html == "<p>" + link("stack", "Stacks") + ".</p>");
  CHECK_THAT(traced.pages.at(0).html,
             ContainsSubstring("A stack has " + link("frame", "stack frames")));
  CHECK(traced.find("a")->wording == plain.find("a")->wording);
}
