#pragma once

#include "anchors.hpp"

#include <set>

// What a mutation run showed, in terms that outlast edits. A report and a record both read as this.
namespace clausetrace {

/// How the tests of one clause did against a mutant, from the best to the worst.
enum class trial_result {
  killed,
  timed_out,  ///< In one of the killers, which are all the tests that reach it.
  equivalent, ///< It was not tried.
  unnamed,    ///< It was killed, and the report does not say by which test.
  others,     ///< Only tests of other clauses killed it.
  survived,
  unreached
};

struct trial {
  std::string clause; ///< A key of `trial_set::clauses`.
  trial_result result = trial_result::survived;
  std::vector<std::string> killers{}; ///< Keys of `trial_set::tests`.
};

struct tried_mutant {
  std::string file;
  anchor place;
  std::string mutator, description;
  std::optional<std::string> replacement;
  std::string reason;        ///< Why it is equivalent.
  std::vector<trial> trials; ///< One for each clause that it was tied to.
};

/// What tells one change of the code from another.
inline auto identity_of(const tried_mutant& subject) {
  return std::tie(subject.file, subject.place, subject.mutator, subject.replacement,
                  subject.description);
}

/// A clause as it was tried.
struct tried_clause {
  std::string id;
  std::set<std::string> tests; ///< The key of each changes with its name and its body.
};

struct trial_set {
  std::vector<tried_mutant> mutants;
  std::map<std::string, tried_clause> clauses;
  std::map<std::string, std::string> tests; ///< The names of the killers.
};

/// What becomes of a mutant that two sets have: its best result for each clause, or the later one.
enum class merge_rule { best, later };

void merge(trial_set& into, trial_set later, merge_rule rule);

trial_set read_mutant_record(const std::string& file);

/// Leaves out the clauses and tests that no mutant refers to.
void write_mutant_record(const std::string& file, trial_set tried);

} // namespace clausetrace
