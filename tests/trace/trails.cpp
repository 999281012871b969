// What a citation covers, and the pages that a clause leads to.

#include "code_outline.hpp"
#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

namespace {

/// What the `@` in some code cites, as "FIRST-LAST NAME", with " declared" for a mere declaration.
std::string cited_in(const std::string& code, const char* file = "code.cpp") {
  const std::size_t at = code.find('@');
  const auto before = split(std::string_view(code).substr(0, at), '\n');
  const cited_code cited = code_outline(code, family_of(file))
                               .code_at(static_cast<int>(before.size()), before.back().size());
  return std::to_string(cited.first_line) + "-" + std::to_string(cited.last_line) + " " +
         cited.name + (cited.only_declares ? " declared" : "");
}

/// The one source page whose name starts with `stem`; empty if there is none.
std::string source_page(const workspace& project, const std::string& stem) {
  const strings pages = expand(project.setup.root, "build/site/source/" + stem + "_*.html");
  return pages.empty() ? "" : read_bytes(pages.front());
}

} // namespace

TEST_CASE("a citation covers the definition below its comment, and is named after it") {
  CHECK(cited_in("/// Waits.\n/// @\nvoid queue::wait() {\n  f('}', \"}\");\n}\nint x;") ==
        "1-5 queue::wait");
  CHECK(
      cited_in("namespace n {\nclass box {\npublic:\n  // @\n  box() : a_{1}, b_(2) {\n  }\n};}") ==
      "4-6 box::box");
  CHECK(cited_in("// @\ntemplate <class T, int N = (1 > 0)>\n  requires(N > 0)\n"
                 "std::function<void(T)> make(T x = {}) {\n}") == "1-5 make");
  CHECK(cited_in("struct s {\n  // @\n  int operator()(int) const { return 1; }\n};") ==
        "2-3 s::operator()");
  CHECK(cited_in("// @\n#define TWICE(x) \\\n  { x; x; }\nint y;") == "1-3 TWICE");
  CHECK(cited_in("// @\nDEFINE(plus)\nDEFINE(minus)\nint y;") == "1-2 DEFINE");
  CHECK(cited_in("// @\n#include <a>\n#include <b>\nint y;") == "1-3 ");
}

TEST_CASE("a citation in a function covers its statement, and is named after the function") {
  CHECK(cited_in("void f() {\n  // @\n  if (a) {\n  } else {\n  }\n  g();\n}") == "2-5 f");
  CHECK(cited_in("void f() {\n  g();\n  if (a)\n    raise(@{\"id\"},\n          1);\n}") ==
        "3-5 f");
  CHECK(cited_in("void f() {\n  run([] {\n    g(); // @\n  });\n}") == "3-3 f");
  CHECK(cited_in("void f() {\n  g(R\"x(})\")x\");\n  // @\n  h();\n}") == "3-4 f");
  CHECK(cited_in("enum class e {\n  a, ///< @\n  b\n};") == "2-2 e");
}

TEST_CASE("a citation covers the group that its comment opens, and the condition of an error") {
  CHECK(cited_in("/// @\n/// @{\nint f() {\n}\nint g();\n/// @}\nint h();") == "1-6 f");
  CHECK(cited_in("/// @\n/// @{\nint f();\nint g();\n/// @}\n") == "1-5 f declared");
  CHECK(cited_in("void f() {\n  if (a) {\n    g();\n    raise(@{\"id\"});\n  }\n}") == "2-5 f");
  CHECK(cited_in("void f() {\n  if (a) {\n    raise(@{\"id\"});\n    g();\n  }\n}") == "3-3 f");
  CHECK(cited_in("void f() {\n  if (a) {\n  } else if (b) {\n    raise(@{\"id\"});\n"
                 "  } else if (c) {\n  }\n}") == "3-4 f");
  CHECK(cited_in("void f() {\n  while (a) {\n    raise(@{\"id\"});\n  }\n}") == "3-3 f");
}

TEST_CASE("a function without a body, a long class and a whole file are only declared") {
  CHECK(cited_in("struct s {\n  /// @\n  void f(int = {}) const;\n};") == "2-3 s::f declared");
  CHECK(cited_in("void f(); ///< @") == "1-1 f declared");
  CHECK(cited_in("// @\n\n#include <x>\n") == "1-1  declared");
  CHECK(cited_in("// @\nclass c {" + std::string(60, '\n') + "};") == "1-2 c declared");

  CHECK(cited_in("// @\nstruct s {\n  void f();\n};") == "1-4 s");
  CHECK(cited_in("// @\nusing t = decltype(f());") == "1-2 t");
  CHECK(cited_in("struct s {\n  // @\n  s(const s&) = delete;\n};") == "2-3 s::s");
  CHECK(cited_in("// @\nbox(int) -> box<int>;") == "1-2 box");
}

TEST_CASE("code that is cut off, or in another language, is cited by its lines") {
  const std::string code = GENERATE("// @", "// @\n", "}})) // @\n", "f({ // @\n", "\"@", "/* @",
                                    "# @\ndef f():\n  pass\n", "R\"(@");
  CAPTURE(code);
  CHECK_THAT(cited_in(code), Catch::Matchers::StartsWith("1-1 "));
}

TEST_CASE("a citation in another language has no name, since its heads are not those of C") {
  CHECK(cited_in("import (\n)\n// @\nfunc (s *S) Push() {\n  s.n++\n}\n", "a.go") == "3-6 ");
  CHECK(cited_in("/// @\n#[inline]\npub(crate) fn pop() {\n}\n", "a.rs") == "1-4 ");
  CHECK(cited_in("def push():\n  '@'\n  return {1: 2}\n", "a.py") == "2-2 ");
}

TEST_CASE("the end of a test is found in any language") {
  const auto python =
      split("@slow\ndef a(\n  x\n):\n\n  assert x == 'abc'\n\ndef b():\n  {}", '\n');
  CHECK(end_of_indented_block(python, 1) == 6);
  CHECK(end_of_indented_block(python, 8) == 9);
  CHECK(end_of_indented_block(split("def a\n  1\nend\ndef b", '\n'), 1) == 3);
  CHECK(end_of_entity(split("test(() => {\n  x = 'abc'\n});\nf();", '\n'), 1) == 3);
}

TEST_CASE_METHOD(workspace, "coverage is measured past the blank line below a citation") {
  write("box.cpp", "// @clause{rule}\n\n#include <box>\nvoid open() {\n}\nvoid close() {}\n");
  write("t.info", "TN:t\nSF:box.cpp\nDA:4,0\nDA:6,1\nend_of_record\n");
  add_report("host", catch_report(catch_test("t", "rule", passes)));
  setup.code.files = {"box.cpp"};
  setup.code.coverage = {"t.info"};
  CHECK(rules(trace(setup)) == strings{"unexecuted-code"});
}

TEST_CASE_METHOD(workspace, "the model tells a body from a declaration") {
  write("box.hpp", "/// @clause{rule}\nvoid open();\n");
  setup.code.files = {"box.*"};
  CHECK_THAT(to_json(trace(setup)), ContainsSubstring(R"("kind": "declaration")") &&
                                        ContainsSubstring(R"("name": "open")"));
  write("box.hpp", "/// @clause{rule}\nvoid open() {}\n");
  CHECK_THAT(to_json(trace(setup)), ContainsSubstring(R"("kind": "body")"));
}

TEST_CASE_METHOD(workspace, "what tests include is published, unless it lies outside the project") {
  const workspace other;
  other.write("private.hpp", "int hidden;\n");
  write("test.cpp", "#include \"support/a.hpp\"\n#include \"" + other.path("private.hpp") + "\"\n");
  write("support/a.hpp", "#include \"b.hpp\"\n");
  write("b.hpp", "#include \"support/a.hpp\"\nint second;\n");
  add_report("host", catch_report(catch_test("t", "rule", passes)));
  write_site(setup, trace(setup));
  CHECK_THAT(source_page(*this, "b-hpp"),
             ContainsSubstring("second") && ContainsSubstring("href=\"../source/a-hpp_"));
  CHECK(source_page(*this, "private-hpp").empty());
}

TEST_CASE_METHOD(workspace, "a source page links to the repository only if git tracks its file") {
  write("kept file.cpp", "// @clause{rule}\nint a;\n");
  write("made.cpp", "// @clause{rule}\nint b;\n");
  REQUIRE(run({"git", "init", "--quiet"}).exit_status == 0);
  REQUIRE(run({"git", "add", "kept file.cpp"}).exit_status == 0);
  setup.code.files = {"*.cpp"};
  setup.site.repository = "https://example.org/spec";
  write_site(setup, trace(setup));
  CHECK_THAT(source_page(*this, "kept-file-cpp"),
             ContainsSubstring("https://example.org/spec/blob/HEAD/kept%20file.cpp"));
  CHECK_THAT(source_page(*this, "made-cpp"),
             ContainsSubstring("made.cpp") && !ContainsSubstring("/blob/"));
}

TEST_CASE_METHOD(workspace, "a report stays text, and links only to clauses and lines that exist") {
  write("spec.adoc", "[#rule.clause.undefined]\nA rule.\n");
  write("rule.cpp", "int main() {}\n");
  write("rule.txt", path("rule.cpp") + ":99: <b> [clause:rule] [clause:other] [clause:rule");
  setup.breaches.program = "ID.cpp";
  setup.breaches.report = "ID.txt";
  write_site(setup, trace(setup));
  CHECK_THAT(read("build/site/clause/rule.html"),
             ContainsSubstring(R"(#L1">rule.cpp:99</a>: &lt;b&gt; <a href="../clause/rule.html">)"
                               "[clause:rule]</a> [clause:other] [clause:rule\n") &&
                 !ContainsSubstring("which is marked") && !ContainsSubstring(setup.root));
}

TEST_CASE_METHOD(workspace, "a further breach is found when its id is only part of a file's name") {
  write("spec.adoc", "[#rule.clause.undefined]\nA rule.\n");
  write("log-rule.twice.txt", "error: freed twice\n");
  setup.breaches.report = "log-ID.txt";
  setup.breaches.tool = "the checker";
  setup.breaches.document = "./spec.adoc";
  write_site(setup, trace(setup));
  CHECK_THAT(read("build/site/clause/rule.html"),
             ContainsSubstring("freed twice") && ContainsSubstring("spec.html\">the checker"));

  setup.breaches.document = "absent.adoc";
  CHECK_THAT(refusal([&] { write_site(setup, trace(setup)); }), ContainsSubstring("[breaches]"));
}
