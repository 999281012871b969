// What surrounds the clauses: code, coverage, upstream sections, extensions, and the site's files.
#include "workspace.hpp"

TEST_CASE_METHOD(workspace, "code cites clauses, and coverage shows whether their tests run it") {
  write("spec.adoc", marked("run") + marked("missed") + marked("trait"));
  write("src/deep/code.cpp", R"(/// @clause{run}
int f(int x = {}) {
  // A } in a comment, or in "}", ends nothing.
  if (x)
    raise(clause{"missed"},
          "why");
  return 1;
}
/// @clause{trait} @clause{trat}
using t = int;
)");
  add_report("host", catch_report(catch_test("runs f", "run", passes) +
                                  catch_test("misses", "missed", passes) +
                                  catch_test("t", "trait", passes)));
  const auto record = [&](const std::string& name, const std::string& lines) {
    return "TN:" + name + "\nSF:" + path("src/deep/code.cpp") + "\n" + lines + "end_of_record\n";
  };
  write("tests.info", record("runs_f", "DA:5,1\nDA:7,1\n") +
                          record("misses", "DA:4,1\nDA:5,0\nDA:7,1\n") + record("t", "DA:7,0\n"));
  setup.code.files = {"src/**/*.cpp"};
  setup.code.patterns = {"@clause{ID}", "clause{\"ID\"}"};
  setup.code.coverage = {"tests.info"};

  const model traced = trace(setup);
  CHECK(findings(traced) ==
        strings{"spec.adoc:4 unexecuted-code", "src/deep/code.cpp:9 unknown-citation"});
  CHECK(traced.find("run")->executed == evidence::executed);
  CHECK(traced.find("run")->code.at(0).last_line == 8);
  CHECK(traced.find("trait")->executed == evidence::unknown);

  write("clausetrace.toml",
        "format = 1\ndocuments = 'spec.adoc'\n[code]\nfiles = 'src/deep/code.cpp'\n");
  const process_result listed = cli({"list"});
  CHECK(listed.exit_status == 0);
  CHECK_THAT(listed.output, ContainsSubstring("\"last_line\": 8"));

  write("tests.info", "TN:runs_f\nSF:x\nDA:5,");
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring("cut off"));
}

TEST_CASE_METHOD(workspace,
                 "Doxygen's entities link to clauses, and lead coverage to their bodies") {
  write("reference/include/api.hpp", R"(namespace n {
namespace detail { struct secret {}; }
/// A box of `a<b>`.
struct box {
  /// Opens it. @clause{rule}
  void open();
};
})");
  write("box.cpp", "namespace n {\nvoid box::open() {\n}\n}\n");
  REQUIRE(run({"REFSYCL_API_DIR=api", "REFSYCL_API_SOURCES=box.cpp", "doxygen", DOXYFILE})
              .exit_status == 0);
  add_report("host", catch_report(catch_test("t", "rule", passes)));
  write("tests.info", "TN:t\nSF:box.cpp\nDA:2,1\nend_of_record\n");
  setup.code.files = {"reference/include/*"};
  setup.code.doxygen_xml = "api/xml";
  setup.code.coverage = {"tests.info"};

  const model traced = trace(setup);
  CHECK(traced.find("rule")->executed == evidence::executed);
  write_site(setup, traced);
  CHECK_THAT(read("build/site/api/n-box.html"),
             ContainsSubstring("../clause/rule.html") && ContainsSubstring("a&lt;b&gt;"));
  CHECK_THAT(read("build/site/clause/rule.html"), ContainsSubstring("../api/n-box.html#m"));
  CHECK_THAT(read("build/site/api/index.html"), !ContainsSubstring("secret"));
}

TEST_CASE_METHOD(workspace,
                 "upstream sections need a clause or a reason, and anchors must be listed") {
  write("spec.adoc", "[#rule.clause,upstream=\"a typo\",waived=Why]\nText.\n");
  write("sections.tsv",
        "Anchor\tnumber\ttitle\treason\n\"a\"\t1\tA\nb\t2\tB\nc\t3\tC\tIt states no rule.\n");
  setup.upstream.sections = "sections.tsv";
  CHECK(findings(trace(setup)) ==
        strings{"sections.tsv:3 uncovered-upstream", "spec.adoc:1 unknown-upstream"});
  write("sections.tsv", "number,anchor,title\n1,a,A\n");
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring("tab-separated"));
}

TEST_CASE_METHOD(workspace, "extension documents agree with the template and the headers") {
  const auto extension = [&](const std::string& file, const std::string& title,
                             const std::string& body) {
    write("ext/" + file + ".adoc", "= " + title + "\n\n" + body + "\n");
  };
  extension("done/x_good", "x_good", "== Status\n\n`X_GOOD`");
  extension("done/x_bad", "x_other", "`X_BADLY`");
  extension("planned/x_early", "x_early", "== Status\n\n`X_EARLY`");
  write("macros.hpp",
        "#define X_GOOD 1\n# define X_EARLY 1\n#define X_ORPHAN 1\n// #define X_BAD 1\n");
  write("spec.adoc", "[#rule.clause,waived=Why]\nText.\n");
  setup.documents.emplace_back("ext/*/*.adoc");
  setup.extensions = {{"ext/*/*.adoc"}, {"Status"}, {"macros.hpp"}, {"X_"}, {"done"}};

  strings messages;
  for (const finding& found : trace(setup).findings)
    messages.push_back(file_stem(found.where.file) + ": " + found.message);
  CHECK(messages ==
        strings{"x_bad: the feature-test macro X_BAD is never mentioned",
                "x_bad: the section 'Status' is missing",
                "x_bad: the title 'x_other' does not have the file's name, 'x_bad'",
                "x_bad: this extension is in 'done', but no header defines X_BAD",
                "x_early: this extension is in 'planned', but macros.hpp:2 defines X_EARLY",
                "macros: no extension document is called x_orphan"});
}

TEST_CASE_METHOD(workspace, "the site is written despite errors, and names and texts stay text") {
  const std::string name = "<script>\"\\ {{title}}";
  write("spec.adoc",
        marked("rule", "Takes id<1> & <b>.") + marked("rule") + "include::absent.adoc[]\n");
  write("r.xml", catch_report(catch_test(name, "rule", "<Failure>&lt;img&gt;</Failure>")));
  write("test.cpp", "// </pre><script>\n");
  CHECK(cli({"site", "spec.adoc", "--results", "<i>=r.xml", "--out", "site"}).exit_status == 2);

  const std::string html = read("site/doc/spec.html");
  CHECK_THAT(html, ContainsSubstring("Takes id&lt;1&gt; &amp; &lt;b&gt;.") &&
                       ContainsSubstring("&lt;script&gt;&quot;\\ {{title}}") &&
                       ContainsSubstring("is used twice") && ContainsSubstring("absent.adoc"));
  for (const std::string& file : expand(setup.root, "site/**/*.html"))
    for (const char* markup : {"<script>", "<img", "<i>", "<b>"}) {
      CAPTURE(file, markup);
      CHECK(!contains(read_bytes(file), markup));
    }
  const model copy = read_model(path("site/trace.json"));
  CHECK(copy.tests.at(0).name == name);
}

TEST_CASE("valid text has no colour code, control character or broken UTF-8") {
  CHECK(valid_text("é 耿 👩\t\n") == "é 耿 👩\t\n");
  CHECK(valid_text("\x1B[1;31mred\x1B[0m\x1B[K") == "red");
  CHECK(valid_text("\x1B[</pre>") == "�[</pre>");
  CHECK(valid_text("\xFF|\xE2\x82<|\xC2\x9B|\x7F|\xEF\xBF\xBF|\xC3") == "�|�<|�|�|�|�");
  CHECK(valid_text(std::string(1, '\0')) == "�");
}

TEST_CASE_METHOD(workspace,
                 "whatever bytes the inputs hold, the site and the findings are valid text") {
  const std::string noise = "\x1B[31mred\x1B[0m \xFF\x01 end";
  write("spec.adoc", "[#rule.clause.undefined]\nA \x01 rule.\n");
  write("test.cpp", "// " + noise + "\n");
  write("rule.txt", noise);
  setup.breaches.report = "ID.txt";
  add_report(noise, catch_report(catch_test(noise, "rule", "<Failure>" + noise + "</Failure>")));
  const model traced = trace(setup);
  write_site(setup, traced);
  CHECK_THAT(read("build/site/clause/rule.html"), ContainsSubstring("<pre>red �� end</pre>"));
  CHECK_THAT(read("build/site/report/undefined.html"), ContainsSubstring("red �� end"));
  write("build/site/findings.txt", to_string(traced.findings.at(0)));
  for (const std::string& file : expand(setup.root, "build/site/**/*.*")) {
    CAPTURE(file);
    CHECK(read_bytes(file).find_first_of("\x1B\xFF\x01") == std::string::npos);
  }
}

TEST_CASE_METHOD(workspace, "the site shows only source code, and removes only its own old files") {
  write("private.key", "not for the public\n");
  add_report("host",
             replace_all(catch_report(catch_test("t", "rule", passes)), "test.cpp", "private.key"));
  write("build/site/CNAME", "kept\n");
  write_site(setup, trace(setup));
  CHECK(expand(setup.root, "build/site/source/*").empty());
  CHECK(is_file(path("build/site/clause/rule.html")));

  write_site(setup, list(marked("renamed")));
  CHECK(!is_file(path("build/site/clause/rule.html")));
  CHECK(read("build/site/CNAME") == "kept\n");
}

TEST_CASE_METHOD(workspace,
                 "the preview rebuilds when an included file is saved, and outlives a bad one") {
  write("spec.adoc", "include::part.adoc[]\n");
  write("part.adoc", marked("rule", "First."));
  struct enough {};
  strings seen;
  const strings edits = {"\xE9 ", marked("rule", "Second.")};
  const auto edit = [&](const model& traced, double) {
    seen.push_back(traced.clauses.empty() ? "none" : traced.clauses[0].text);
    if (seen.size() > edits.size()) throw enough{};
    write("part.adoc", edits[seen.size() - 1]);
  };
  CHECK_THROWS_AS(preview(setup, edit), enough);
  CHECK(seen == strings{"First.", "none", "Second."});
  CHECK_THAT(read("build/site/doc/spec.html"),
             ContainsSubstring("Second.") && ContainsSubstring("data-live"));
}
