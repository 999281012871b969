// The lock file: which edits make a clause stale, and how a wording is accepted.
#include "workspace.hpp"

#include <span>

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

/// An edit of a clause's content.
struct edit {
  const char *before, *after;
};

/// A document with a clause `edit-N` for one side of each edit.
std::string one_side(std::span<const edit> edits, const char* edit::* side) {
  std::string text;
  for (const edit& one : edits)
    text += marked("edit-" + std::to_string(&one - edits.data()),
                   "--\n" + std::string(one.*side) + "\n--");
  return text;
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
  write("clauses.lock", "clausetrace-lock 3\n");
  CHECK_THAT(refused(), ContainsSubstring("not 'clausetrace-lock 3'"));
  write("clauses.lock", "clausetrace-lock 1\n<<<<<<< HEAD\n");
  CHECK_THAT(refused(), ContainsSubstring("clauses.lock:2 expected"));
}

TEST_CASE_METHOD(locked_project,
                 "a change of meaning makes a clause stale, though its words stay") {
  const edit edits[] = {
      {"At most 2^32^.", "At most 232."},
      {"At most 2^32^.", "At most 2~32~."},
      {"At most 2^3^2.", "At most 2^32^."},
      {"The [.line-through]#old# new.", "The old [.line-through]#new#."},
      {"The [.line-through]*old* new.", "The *old* new."},
      {"Gives [.overline]#x#.", "Gives x."},
      {"|===\n|Read |Write\n\n|yes |\n|===", "|===\n|Read |Write\n\n| |yes\n|==="},
      {"|===\n|a |b\n|c |d\n|===", "|===\n|a |b |c |d\n|==="},
      {"[cols=3]\n|===\n2+|a |b\n|===", "[cols=3]\n|===\n|a 2+|b\n|==="},
      {". If empty:\n.. throw\n. unlock", ". If empty:\n.. throw\n.. unlock"},
      {". lock\n. read", "* lock\n* read"},
      {"[start=0]\n. read", ". read"},
      {"* If empty, throw.\n+\nUnlock.", "* If empty, throw.\n\nUnlock."},
      {"a b:: c", "a:: b c"},
      {"----\nif a:\n  b()\n  c()\n----", "----\nif a:\n  b()\nc()\n----"},
      {"----\n// why\nf();\n----", "----\n// why f();\n----"},
      {"----\nputs(\"a  b\");\n----", "----\nputs(\"a b\");\n----"},
      {"----\nall:\n\tcc\n----", "----\nall:\n cc\n----"},
      {"It holds.\n\nIt throws.", "It holds.\n\n[.informative]\nIt throws."},
      {"NOTE: It holds. It throws.", "NOTE: It holds.\n\nIt throws."},
      {"It holds.footnote:[Always.]", "It holds.footnote:[Never.]"},
      {"It is image:data:a[shown].", "It is image:data:b[shown]."},
      {"Takes +++vector<int>+++.", "Takes +++vector<long>+++."},
      {"Takes +++a < b or c > d+++.", "Takes +++a < b and c > d+++."}};
  REQUIRE(accept_text(one_side(edits, &edit::before)) == std::size(edits));
  const model same = trace(setup), edited = trace_text(one_side(edits, &edit::after));
  CHECK(with_status(same, status::stale).empty());
  for (const edit& one : edits) {
    CAPTURE(one.before, one.after);
    CHECK(edited.clauses.at(&one - edits).text == same.clauses.at(&one - edits).text);
    CHECK(edited.clauses.at(&one - edits).overall == status::stale);
  }
}

TEST_CASE_METHOD(locked_project, "looks, links and automatic numbers make no clause stale") {
  const edit edits[] = {
      {"No number yet.", "No number\nyet."},
      {"At most 2^32^ of a queue.", "At most\n2^32^ of a <<edit-0,queue>>."},
      {"See https://example.org and H~2~O.", "See \\https://example.org and *H*~2~O."},
      {"A [.line-through]#b c# queue.", "A [.line-through]#b\nc# [code]#queue#."},
      {"One. Two.", "One.\n\nTwo."},
      {"* one two\n* three", "- one\n  two\n\n- `three`"},
      {"|===\n|a |b\n|===", "[cols=\"1,>3a\",frame=none,width=50%]\n|===\n|a\n|<<edit-0,b>>\n|==="},
      {"----\nif a:\n  b()\n----", "[source,python]\n----\n  if a:  \n    b()\n----"},
      {".Limits\n|===\n|a\n|===\n\nSo.footnote:[Why.]",
       ".Limits\n|===\n|a\n|===\n\nSo.footnote:[*Why*.]"},
      {"A ⟦bracket⟧.", "A _⟦bracket⟧_."}};
  REQUIRE(accept_text(one_side(edits, &edit::before)) == std::size(edits));
  const model edited = trace_text(".First\n|===\n|x\n|===\n\nFirst.footnote:[First.]\n\n" +
                                  one_side(edits, &edit::after));
  for (const edit& one : edits) {
    const clause& subject = edited.clauses.at(&one - edits);
    CAPTURE(subject.wording);
    CHECK(!subject.accepted_text);
    CHECK(subject.overall == status::untested);
  }
}

TEST_CASE_METHOD(locked_project,
                 "a clause's roles and title are part of its wording; its sources are not") {
  accept_text(marked("rule", "It holds."));
  CHECK(findings(trace_text("[#rule.clause,upstream=a]\n--\nIt holds.\n--\n")).empty());
  CHECK(status_of(trace_text(".On a GPU\n" + marked("rule", "It holds.")), "rule") == "stale");
  const model traced = trace_text("[#rule.clause.undefined]\nIt holds.\n");
  REQUIRE(status_of(traced, "rule") == "stale");
  CHECK_THAT(traced.findings.at(0).message, ContainsSubstring("{+⟦undefined⟧+} It holds."));
  write_site(setup, traced);
  CHECK_THAT(read("build/site/clause/rule.html"), ContainsSubstring("<ins>⟦undefined⟧</ins>"));
}

TEST_CASE_METHOD(locked_project, "the marks in a lock file stay as users have stored them") {
  write("clauses.lock", "clausetrace-lock 2\nrule reviewed: ⟦undefined⟧ ⟦ul⟧ ⟦li⟧ 2⟦sup⟧n⟦/sup⟧ "
                        "⟦/ul⟧ ⟦table⟧ ⟦tr⟧ ⟦td colspan=2⟧ a "
                        "⟦/table⟧ ⟦pre⟧ b ⟦line⟧ ⟦spaces=2⟧ c<d> ⟦/pre⟧\n");
  CHECK(findings(trace_text("[#rule.clause.undefined]\n--\n* 2^n^\n\n|===\n2+|a\n|===\n\n----\nb\n "
                            " c<d>\n----\n--\n"))
            .empty());
  accept_text(marked("other"));
  CHECK_THAT(read("clauses.lock"), ContainsSubstring("rule retired: 2n a b c<d>\n"));
}
