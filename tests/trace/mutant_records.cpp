// What outdates the result of a mutant, and the record that keeps those results.
#include "mutation.hpp"

#include <catch2/generators/catch_generators.hpp>

TEST_CASE_METHOD(mutation_workspace, "only an edit of its code or its tests outdates a mutant") {
  struct change {
    const char *file, *from, *to, *push;
    int line; ///< Of the killed mutant; 0 once it is not found.
  };
  const change made = GENERATE(values<change>({
      {"code.cpp", "int unrelated() { return 7; }", "\n\nint other();", "survived killed", 7},
      {"code.cpp", "  if (size >=", "  // Why.\n  if (size\n>=", "survived killed", 7},
      {"code.cpp", "-= 1", "-= 2", "survived killed", 5},
      {"code.cpp", "= value", "= -value", "outdated outdated", 0},
      {"code.cpp", "is full", "is  full", "outdated outdated", 0},
      {"code.cpp", "void push", "void shove", "outdated outdated", 0},
      {"test.cpp", "TEST_CASE(\"pushes", "\n\n\n\nTEST_CASE(\"pushes", "survived killed", 5},
      {"test.cpp", "popped(2)", "popped(3)", "survived killed", 5},
      {"test.cpp", "pushed(1)", "pushed(3)", "outdated outdated", 5},
  }));
  const bool recorded = GENERATE(false, true);
  CAPTURE(made.to, recorded);
  mutate(">=", ">", killed_by({"push"}));
  mutate("size++", "++size", {});
  if (recorded) record_report();
  edit(made.file, made.from, made.to);
  const model judged = recorded ? trace(setup) : traced();
  CHECK(fates(judged, "push") == made.push);
  const mutant& first = judged.mutants.at(0);
  CHECK((first.code ? first.where.line : 0) == made.line);
}

TEST_CASE_METHOD(mutation_workspace, "a new test outdates survivors, and a lost tag a kill") {
  mutate(">=", ">", killed_by({"push"}));
  mutate("-=", "+=", {});
  record_report();
  write("report0.xml",
        catch_report(catch_test("pushes", "push", passes) + catch_test("pops", "pop", passes, 4) +
                     catch_test("pops more", "pop", passes, 7)));
  CHECK(fates(trace(setup), "push") == "outdated killed");
  CHECK(fates(trace(setup), "pop") == "outdated");

  write("report0.xml", catch_report(catch_test("pops", "pop", passes, 4)));
  CHECK(fates(trace(setup), "push") == "survived outdated");
}

TEST_CASE_METHOD(mutation_workspace,
                 "a record keeps patches of several lines, and no line number") {
  mutate("  items[size++] = value;\n}\n\n// @clause{pop}\nint pop() {",
         "  log(\"\\n\");\t\n}\nint pop() {", {{"status", "Ignored"}, {"statusReason", "Same."}});
  CHECK(record_report() == 1);
  const std::string first = read("mutants.tsv");
  edit("code.cpp", "int unrelated", "\n\nint unrelated");
  record_report();
  CHECK(read("mutants.tsv") == first);

  const model judged = trace(setup);
  CHECK(judged.mutants.at(0).replacement == "log(\"\\n\");\t\n}\nint pop() {");
  CHECK(judged.find("push")->mutants.at(0).why == "Same.");
  edit("code.cpp", "-= 1", "-= 2");
  CHECK(fates(trace(setup), "push") == "outdated");
}

TEST_CASE_METHOD(mutation_workspace, "recording for one clause leaves the others' mutants alone") {
  mutate(">=", ">", {});
  mutate("items[size]", "0", {});
  mutate("return items", "items", {});
  record_report();
  report["files"]["code.cpp"]["mutants"].clear();
  mutate(">=", ">", killed_by({"push"}));
  mutate("items[size]", "0", killed_by({"pop"}));
  CHECK(record_report({"pop"}) == 1);
  CHECK(fates(trace(setup), "push") == "survived");
  CHECK(fates(trace(setup), "pop") == "killed");
  CHECK(fates(traced(), "push") == "killed");
  CHECK_THAT(refusal([&] { record_report({"pap"}); }), ContainsSubstring("did you mean 'pop'"));
}

TEST_CASE_METHOD(mutation_workspace, "a damaged record is refused at its line") {
  const auto [from, to, cause] = GENERATE(table<const char*, const char*, const char*>({
      {"mutants 1", "mutants 2", "reads up to 'clausetrace-mutants 1'"},
      {"end\n", "", "cut off"},
      {"\ntest\t", "\ntest\tx", "no 'test' line above"},
      {"\ntied\t", "\ntied\tx", "no 'clause' line above"},
      {"\nmutant\t", "\nmutant\t-", "expected an offset"},
      {"\nfile\t", "\n<<<<<<< ", "expected fields"},
  }));
  mutate(">=", ">", killed_by({"push"}));
  record_report();
  edit("mutants.tsv", from, to);
  CHECK_THAT(refusal([&] { trace(setup); }), ContainsSubstring(cause));
}
