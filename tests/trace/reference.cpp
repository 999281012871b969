// The API reference that clausetrace makes from synopses.
#include "workspace.hpp"

#include <algorithm>

namespace {

class reference : public workspace {
public:
  reference() { setup.api.outermost = "lib"; }

  /// Reads a document with this synopsis, whose first line is line 3, and then the clause `rule`.
  const model& declare(const std::string& synopsis, const std::string& rule = "Some rule holds.") {
    traced = list("[source.synopsis,cpp]\n----\n" + synopsis + "\n----\n\n" + marked("rule", rule));
    return traced;
  }

  const api_entity& entry(const std::string& name) const {
    const auto found = std::ranges::find(traced.api, name, &api_entity::name);
    INFO(name);
    REQUIRE(found != traced.api.end());
    return *found;
  }

  strings names() const {
    strings all;
    for (const api_entity& entity : traced.api) all.push_back(entity.kind + " " + entity.name);
    return all;
  }

  /// A page of the site.
  std::string published(const std::string& page) {
    write_site(setup, traced);
    return read("build/site/" + page);
  }

  model traced;
};

const std::string stack = R"(/// A pile of values. The newest is on top. @clauses rule
template <typename T>
class stack {
public:
  /// Makes an empty stack. @clauses rule
  stack();
  explicit stack(int capacity);

  /// Removes the top, as `--top` and `a + b++` do not.
  /// @throws `error` if it is empty.
  /// @clauses rule
  [[nodiscard]] T pop(); // never blocks
private:
  int hidden;
};
/// What goes wrong. @clauses rule
struct error { int code; };)";

} // namespace

TEST_CASE_METHOD(reference, "a synopsis gives each public name an entry") {
  CHECK(findings(declare(stack)).empty());
  CHECK(names() == strings{"class lib::stack", "constructor lib::stack::stack",
                           "function lib::stack::pop", "struct lib::error", "namespace lib"});
  CHECK(entry("lib::stack").summary == "A pile of values.");
  REQUIRE(entry("lib::stack::stack").overloads.size() == 1);
  CHECK(entry("lib::stack::stack").overloads[0].signatures.size() == 2);

  CHECK_THAT(
      published("api/lib-stack.html"),
      ContainsSubstring("id=\"pop\"") && ContainsSubstring("[[nodiscard]] T <b>pop</b>();") &&
          ContainsSubstring("data-number=\"(2)\"") && ContainsSubstring("<code>a + b++</code>") &&
          ContainsSubstring("<b>Throws</b> <code><a class=\"api\" href=\"../api/lib-error") &&
          ContainsSubstring("../clause/rule.html") && !ContainsSubstring("int hidden"));
  CHECK_THAT(read("build/site/clause/rule.html"), ContainsSubstring("../api/lib-stack.html#pop"));
  CHECK_THAT(read("build/site/doc/spec.html"),
             ContainsSubstring("<a href=\"../api/lib-stack.html#pop\">pop</a>") &&
                 ContainsSubstring("// never blocks") && !ContainsSubstring("@clauses"));
}

TEST_CASE_METHOD(reference, "without a namespace a synopsis is an ordinary listing") {
  setup.api.outermost.clear();
  CHECK(findings(declare("no declaration (")).empty());
  CHECK(traced.api.empty());
}

TEST_CASE_METHOD(reference, "a family is written out, but one of operators stays one entry") {
  CHECK(findings(declare(R"(// NAME is one of: sin cos
/// In radians. @clauses rule
/// @for sin The sine.
/// @for cos The cosine.
float NAME(float x);
// N is one of: 2 3
/// N floats. @clauses rule
using floatN = float[N];
/// A number. @clauses rule
class number {
public:
  // OP is one of: + -
  /// Arithmetic. @clauses rule
  friend number operator OP(number, number);
};
/// Prints it. @clauses rule
void operator<<(const number& value, int width);
/// A colour. @clauses rule
/// @for red Like blood.
/// @for blue Like the sky.
enum class colour { red, blue = 4 };

/// The version. @clauses rule
#define LIB_VERSION 3)"))
            .empty());
  CHECK(entry("lib::cos").overloads[0].html == "<p>The cosine. In radians.</p>");
  CHECK(entry("lib::float3").summary == "3 floats.");
  CHECK(entry("lib::number::operator+, operator-").overloads[0].notes ==
        strings{"// OP is one of: + -"});
  CHECK(entry("lib::operator<<").page == "api/lib-number.html");
  CHECK(entry("lib::colour::blue").summary == "Like the sky.");
  CHECK(entry("LIB_VERSION").page == "api/macro-lib-version.html");
}

TEST_CASE_METHOD(reference, "a class shows what it inherits and shares, unless it has its own") {
  CHECK(findings(declare(R"(/// @members base
class handle {
public:
  /// Copies. @clauses rule
  handle(const handle& other);
  /// Shared. @clauses rule
  int size() const;
};
/// A base. @clauses rule
class base {
public:
  /// Its own. @clauses rule
  int size() const;
};
/// Derived. @clauses rule
class derived : public base {
public:
  /// Grows. @clauses rule
  void grow();
};
/// The old form. @clauses rule
class derived {
public:
  /// Shrinks. @clauses rule
  void shrink();
};)"))
            .empty());
  CHECK_THAT(entry("lib::base::base").overloads.at(0).signatures.at(0),
             ContainsSubstring("base&amp; other"));
  CHECK(entry("lib::base::size").overloads.size() == 1);
  CHECK(entry("lib::derived::size").summary == "Its own.");
  CHECK(entry("lib::derived::shrink").page == "api/lib-derived_2.html");
  CHECK_THAT(published("api/lib-derived.html"),
             ContainsSubstring("lib-derived_2.html\">The old form.") &&
                 !ContainsSubstring("shrink") && !ContainsSubstring("Copies"));
}

TEST_CASE_METHOD(reference, "a name in a clause links to its entry, and its wording stays") {
  const std::string text = "`pop()` on a `lib::stack<error>`. `f(stack)` and `src/error` are none.";
  const clause& rule = *declare(stack, text).find("rule");
  CHECK_THAT(rule.html,
             ContainsSubstring("lib-stack.html#pop\">pop</a>()") &&
                 ContainsSubstring("lib-stack.html\">lib::stack</a>&lt;<a class=\"api\" href") &&
                 ContainsSubstring("<code>f(stack)</code>") &&
                 ContainsSubstring("<code>src/error</code>"));
  CHECK(entry("lib::error").mentions == strings{"rule"});
  const std::string linked = rule.wording;
  setup.api.outermost.clear();
  CHECK(declare(stack, text).find("rule")->wording == linked);
}

TEST_CASE_METHOD(reference, "a document can keep words from being linked") {
  const std::string rest = "\n\n[glossary]\n[[term-pile]]pile:: A heap.\n\n== Use\n\n"
                           "A pile is a `stack` or an `error`.\n\n[source.synopsis,cpp]\n----\n" +
                           stack + "\n----\n\n" + marked("rule");
  const auto prose = [&](const std::string& words) {
    return list("= Title\n:unlinked: " + words + rest).pages.at(0).html;
  };
  const auto term = ContainsSubstring("class=\"term\""), name = ContainsSubstring("class=\"api\"");
  CHECK_THAT(prose("other"), term && !ContainsSubstring("<code>stack</code>"));
  CHECK_THAT(prose("pile, stack"), !term && ContainsSubstring("<code>stack</code>") && name);
  CHECK_THAT(prose("*"), !term && !name);
}

TEST_CASE_METHOD(reference, "an example is shown with what it printed") {
  setup.examples = {"examples/ID.cpp", "out/ID.txt"};
  write("examples/first.cpp", "lib::error e; // <b>\n");
  declare("/// What goes wrong. @clauses rule @example first\nstruct error;");
  CHECK_THAT(published("api/lib-error.html"),
             ContainsSubstring("lib-error.html\">lib::error</a> e;") &&
                 ContainsSubstring("was not run"));
  write("out/first.txt", "<42>\n");
  CHECK_THAT(published("api/lib-error.html"),
             ContainsSubstring("&lt;42&gt;") && !ContainsSubstring("was not run"));
}

TEST_CASE_METHOD(reference, "what a synopsis lacks is reported at its line") {
  CHECK(findings(declare(R"(int bare();
/// No clause.
int uncited();
/// Typos. @clauses rulle @example none
int misspelt();
/// Lost. @clauses rule

/// Tag. @clauses rule @returns one
int tagged();
/// @members absent
class shared { int f(); };)")) ==
        strings{"spec.adoc:3 undescribed-name", "spec.adoc:3 undescribed-name",
                "spec.adoc:5 undescribed-name", "spec.adoc:7 broken-reference",
                "spec.adoc:7 broken-reference", "spec.adoc:8 malformed-synopsis",
                "spec.adoc:11 malformed-synopsis", "spec.adoc:13 malformed-synopsis"});
}

TEST_CASE_METHOD(reference, "a synopsis that cannot be read is an error, and the clauses stay") {
  std::string nested, families;
  for (int level = 0; level < 40; ++level) nested += "namespace a {";
  for (const char* word : {"A", "B", "C", "D"})
    families += std::string("// ") + word + " is one of: a b c d e f g h\n";
  for (const std::string& synopsis :
       {std::string("int f()"), std::string("}"), std::string("class open {"), nested,
        families + "int f(A, B, C, D);",
        replace_all(std::string(20'000, ';'), ";", "int f();\n")}) {
    INFO(shorten(synopsis, 40));
    CHECK(rules(declare(synopsis)) == strings{"malformed-synopsis"});
    CHECK(traced.find("rule") != nullptr);
  }
}

TEST_CASE_METHOD(reference, "a synopsis may be written as a header of C is") {
  declare("using namespace std;\nextern \"C\" {\ntypedef int (*callback)(int);\n"
          "inline int first() { return 1; }\nint second();\n}");
  CHECK(names() == strings{"type lib::callback", "function lib::first", "function lib::second",
                           "namespace lib"});
}

TEST_CASE_METHOD(reference, "a name that cannot be read is reported, and not cut short") {
  for (const char* synopsis : {"int größe();", "// N is one of:\nint floatN();"}) {
    CHECK(rules(declare(synopsis)) == strings{"malformed-synopsis"});
    CHECK(names().empty());
  }
}

TEST_CASE_METHOD(reference, "an example is found below a folder whose name holds ID") {
  setup.examples = {path("GUIDE/ID.script"), path("GUIDE/ID.out")};
  write("GUIDE/first.script", "some_program");
  write("GUIDE/first.out", "");
  CHECK(findings(declare("/// Does. @clauses rule @example first\nvoid f();")).empty());
  CHECK_THAT(published("api/lib-f.html"), ContainsSubstring("some_program") &&
                                              ContainsSubstring("printed nothing") &&
                                              !ContainsSubstring(setup.root));
}
