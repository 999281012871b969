// How clauses come out of Asciidoctor. These tests also pin the hooks into its internal API.
#include "workspace.hpp"

TEST_CASE_METHOD(workspace, "a clause is found after a listing, and not in one or in a comment") {
  const model spec = list("== Heading\n\n----\n[#real.clause]\ncode\n----\n\n"
                          "// [#line.clause]\n////\n[#block.clause]\nText.\n////\n\n" +
                          marked("real"));
  CHECK(places(spec) == strings{"real spec.adoc:14"});
  CHECK(findings(spec).empty());
}

TEST_CASE_METHOD(workspace,
                 "a byte-order mark, other line ends and trailing spaces change nothing") {
  const std::string part = marked("inner", "One\ntwo."),
                    text = marked("first") + "include::part.adoc[]\n";
  write("part.adoc", part);
  const model clean = list(text);
  write("part.adoc", "\xEF\xBB\xBF" + replace_all(part, "\n", " \r\n"));
  CHECK(to_json(list(replace_all(text, "\n", "\r"))) == to_json(clean));
  CHECK(places(clean) == strings{"first spec.adoc:1", "inner part.adoc:1"});
  CHECK(to_json(list("\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n"))) == to_json(clean));
}

TEST_CASE_METHOD(workspace, "positions are right in includes, conditionals, lists and tables") {
  write("last.adoc", "= Title\n\n[#last.clause]\nThe last paragraph, with no line end.");
  write("tags.adoc", "// tag::a[]\n" + marked("tag-one") + "// end::a[]\n" + marked("tag-two") +
                         "// tag::a[]\n" + marked("tag-two") + "// end::a[]\n");
  write("lines.adoc", marked("line-one") + marked("left-out") + marked("line-two"));
  write("cell.adoc", "\n" + marked("included-cell"));
  const model spec = list(R"(include::last.adoc[leveloffset=+1]

include::tags.adoc[tag=a]

include::lines.adoc[lines=1..3;7..9]

* item
+
[#in-list.clause]
Text.

[separator=@]
|===
// A comment, which the table drops.
@plain
ifdef::unset[]
@gone
endif::[]
a@

[#in-cell.clause]
Text.

!===
a!
[#in-inner-cell.clause]
Text.
!===
a@[#on-cell-line.clause]
Text.
a@include::cell.adoc[]

[#after-include.clause]
Text.
|===
)");
  CHECK(places(spec) == strings{"last last.adoc:3", "tag-one tags.adoc:2", "tag-two tags.adoc:10",
                                "line-one lines.adoc:1", "line-two lines.adoc:7",
                                "in-list spec.adoc:9", "in-cell spec.adoc:21",
                                "in-inner-cell spec.adoc:26", "on-cell-line spec.adoc:29",
                                "included-cell cell.adoc:2", "after-include spec.adoc:33"});
}

TEST_CASE_METHOD(workspace, "the text is what a reader sees at that point of the document") {
  setup.attributes = {"given=outside"};
  const model spec = list(":n: 1\n\n" + marked("before", "`id<1>` & {cpp} is {n}.") + ":n: 2\n\n" +
                          marked("after", "It is *{n}*, {given}.footnote:[Why.]") +
                          marked("block", "--\nThese:\n\n* one\n* two\n\n----\na<b>\n----\n--"));
  REQUIRE(spec.clauses.size() == 3);
  CHECK(spec.clauses[0].text == "id<1> & C++ is 1.");
  CHECK(spec.clauses[1].text == "It is 2, outside.");
  CHECK(spec.clauses[2].text == "These: one two a<b>");
}

TEST_CASE_METHOD(workspace,
                 "a clause inherits upstream, also in a table, and has roles and waivers") {
  const model spec =
      list("[upstream=\"sec:a _b\"]\n== A\n\n=== B\n\n|===\na|\n" + marked("heir") +
           "|===\n\n[#own.clause.undefined,upstream=c.d,waived=\"No, never.\"]\nText.\n");
  REQUIRE(spec.clauses.size() == 2);
  CHECK(spec.clauses[0].upstream == strings{"sec:a", "_b"});
  CHECK(!spec.clauses[0].undefined);
  CHECK(spec.clauses[1].upstream == strings{"c.d"});
  CHECK(spec.clauses[1].undefined);
  CHECK(spec.clauses[1].waived == "No, never.");
}

TEST_CASE_METHOD(workspace, "each malformed or stray marker is reported on its line") {
  const std::pair<const char*, const char*> cases[] = {
      {"[#a.b.clause]\nText.", "malformed-marker"},
      {"[#Upper_Case.clause]\nText.", "malformed-marker"},
      {"[.clause]\nText.", "malformed-marker"},
      {"[#unclosed.clause\nText.", "malformed-marker"},
      {"[#same-line.clause] Text.", "malformed-marker"},
      {"[#typo.cluase]\nText.", "malformed-marker"},
      {"[#no-reason.clause,waived=\"\"]\nText.", "malformed-marker"},
      {"[#term.clause]\nTerm::\n+\n----\ncode\n----", "stray-marker"},
      {"[#on-section.clause]\n\n== Section", "stray-marker"},
      {"[#overwritten.clause]\n[#second.clause]\nText.", "stray-marker"},
      {"[#at-end.clause]", "stray-marker"}};
  std::string text = "|===\n|[#plain-cell.clause]\nText.\n|===\n\n";
  strings expected = {"spec.adoc:2 stray-marker"};
  for (const auto& [source, rule] : cases) {
    expected.push_back("spec.adoc:" + std::to_string(split(text, '\n').size()) + " " + rule);
    text += source + std::string("\n\n");
  }
  const model spec = list(text);
  CHECK(findings(spec) == expected);
  CHECK(spec.clauses.size() == 1);
  CHECK(spec.exit_status() == 1);
}

TEST_CASE_METHOD(workspace, "text that Asciidoctor silently loses is reported") {
  const model spec =
      list(marked("bullets", "These:\n\n* one") + "Both C++ and C++.\n\n" +
           "|===\na|\n----\n// gone\n----\n|===\n\nifdef::unset[]\n" + marked("lost"));
  CHECK(findings(spec) == strings{"spec.adoc:1 lost-text", "spec.adoc:6 lost-text",
                                  "spec.adoc:11 lost-text", "spec.adoc:15 asciidoc-error"});
}

TEST_CASE_METHOD(workspace, "normative wording outside a clause is a warning that can be denied") {
  const std::string text = marked("rule", "It must hold.") + "First line,\nand it shall hold.\n\n" +
                           "* It MUST.\n\n[.informative]\nOne must eat.\n\nA `must` and mustard.\n";
  const model spec = list(text);
  CHECK(findings(spec) == strings{"spec.adoc:5 untraced-rule", "spec.adoc:7 untraced-rule"});
  CHECK(spec.exit_status() == 0);
  setup.lint.deny = {"untraced-rule"};
  CHECK(list(text).exit_status() == 1);
  setup.lint.informative = {"*.adoc"};
  CHECK(findings(list(text)).empty());
}

TEST_CASE_METHOD(workspace, "two clauses with one id are an error that names both places") {
  write("other.adoc", "\n" + marked("twin"));
  setup.documents.emplace_back("other.adoc");
  const model spec = list(marked("twin") + marked("twin"));
  REQUIRE(findings(spec) == strings{"other.adoc:2 duplicate-id", "spec.adoc:4 duplicate-id"});
  CHECK_THAT(spec.findings[0].message, ContainsSubstring("spec.adoc:1"));
}

TEST_CASE_METHOD(workspace, "references resolve across pages and documents, or are reported") {
  write("topic.adoc", "= Topic\n\n" + marked("near"));
  write("more/other.adoc", "= Other\n\n== On <<near>>\n\n" + marked("far", "See <<near>>."));
  setup.documents.emplace_back("more/*.adoc");
  const model spec =
      list("= Top\n\n<<far>>, xref:more/other.adoc[], link:more/other.adoc#far[it],\n"
           "<<nowhere>>,\nlink:absent.adoc[x]\n\ninclude::topic.adoc[leveloffset=+1]\n");
  REQUIRE(spec.pages.size() == 3);
  CHECK_THAT(spec.pages[0].html,
             ContainsSubstring(R"(<a href="../doc/more-other.html#far">far</a>, )"
                               R"(<a href="../doc/more-other.html">Other</a>, )"
                               R"(<a href="../doc/more-other.html#far">it</a>)"));
  CHECK_THAT(spec.pages[2].html, ContainsSubstring(R"(On <a href="../doc/topic.html#near">)"));
  CHECK_THAT(spec.find("far")->html, ContainsSubstring("../doc/topic.html#near"));
  CHECK(findings(spec) == strings{"spec.adoc:4 broken-reference", "spec.adoc:5 broken-reference"});
}

TEST_CASE_METHOD(workspace, "a required library extends Asciidoctor") {
  write("macro.rb",
        "Asciidoctor::Extensions.register { inline_macro(:twice) { process { |parent, text| "
        "create_inline(parent, :quoted, text * 2) } } }");
  setup.libraries = {"macro.rb"};
  CHECK(list(marked("rule", "twice:ab[]")).clauses.at(0).text == "abab");
  setup.libraries = {"no-such-library"};
  CHECK_THAT(refusal([&] { list(""); }), ContainsSubstring("no-such-library"));
}

TEST_CASE_METHOD(workspace,
                 "a missing include, no clause or bytes that are no text cannot be used") {
  const model partial = list(marked("rule") + "include::absent.adoc[]\n");
  CHECK(findings(partial) == strings{"spec.adoc:4 unusable-input"});
  CHECK(partial.exit_status() == 2);
  CHECK(findings(list("")) == strings{"spec.adoc:1 unusable-input"});
  CHECK_THAT(refusal([&] { list(marked("rule", "caf\xE9 ")); }),
             ContainsSubstring("spec.adoc:2") && ContainsSubstring("UTF-8"));
}

TEST_CASE_METHOD(workspace, "documents past a limit are refused") {
  const auto refused = [&](const std::string& text) { return refusal([&] { list(text); }); };
  CHECK_THAT(refused("include::spec.adoc[]\ninclude::spec.adoc[]\n"),
             ContainsSubstring("limit of 64"));
  CHECK_THAT(refused("\n" + std::string(100'001, 'x')), ContainsSubstring("spec.adoc:2 this line"));
  std::string nested = "Text.\n";
  for (std::size_t depth = 4; depth < 80; ++depth)
    nested = std::string(depth, '=').append("\n").append(nested).append(depth, '=').append("\n");
  CHECK_THAT(refused(nested), ContainsSubstring("limit of 64"));
}
