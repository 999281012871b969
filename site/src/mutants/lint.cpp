#include "stages.hpp"
#include "text.hpp"

// The rules about mutants, which a project turns on by denying them.
namespace clausetrace {
namespace {

std::string describe_change(const mutant& subject) {
  const auto quoted = [](const std::string& code) {
    return "'" + shorten(one_line(code), 80) + "'";
  };
  const std::string original = quoted(subject.code ? subject.code->original : "");
  return (subject.mutator.empty() ? "" : subject.mutator + ": ") + original +
         (subject.replacement ? " to " + quoted(*subject.replacement) : "");
}

void report_survivors(model& traced) {
  std::map<std::size_t, std::vector<std::string>> clauses_of;
  for (const clause& subject : traced.clauses)
    for (const judged_mutant& one : subject.mutants)
      if (one.result == fate::survived && traced.mutants[one.index].overall == fate::survived)
        clauses_of[one.index].push_back("'" + subject.id + "'");
  for (const auto& [index, ids] : clauses_of)
    traced.report("surviving-mutant", traced.mutants[index].where,
                  "a mutant (" + describe_change(traced.mutants[index]) +
                      ") survives the tests of " + (ids.size() == 1 ? "clause " : "clauses ") +
                      join(ids, ", "));
}

} // namespace

void check_mutants(const project& setup, model& traced) {
  const auto is_on = [&](const char* rule) { return contains(setup.lint.deny, rule); };
  if (is_on("surviving-mutant")) report_survivors(traced);
  for (const clause& subject : traced.clauses) {
    const mutant_tally& counts = subject.mutant_counts;
    const std::string name = "clause '" + subject.id + "' ";
    if (is_on("unguarded-clause") && subject.overall == status::verified && counts.killed == 0)
      traced.report("unguarded-clause", subject.where,
                    name + "is verified, but " +
                        (subject.mutants.empty() ? "no mutant lies in code that cites it"
                                                 : "its tests have killed none of its mutants"));
    if (is_on("outdated-mutants") && counts.outdated > 0)
      traced.report("outdated-mutants", subject.where,
                    name + "has " + counted(counts.outdated, "outdated mutant") +
                        "; run its mutants again");
  }
}

} // namespace clausetrace
