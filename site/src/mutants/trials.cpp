#include "trials.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

void keep_best(const trial_set& tried, tried_mutant& kept, const tried_mutant& other) {
  if (kept.reason.empty()) kept.reason = other.reason;
  for (const trial& offered : other.trials) {
    const auto known = std::ranges::find_if(kept.trials, [&](const trial& one) {
      return tried.clauses.at(one.clause).id == tried.clauses.at(offered.clause).id;
    });
    if (known == kept.trials.end())
      kept.trials.push_back(offered);
    else if (offered.result < known->result)
      *known = offered;
  }
}

} // namespace

void merge(trial_set& into, trial_set later, merge_rule rule) {
  into.clauses.merge(later.clauses);
  into.tests.merge(later.tests);
  // Two mutants of one set stay two, even if nothing here tells them apart.
  const auto by_identity = [](const tried_mutant* a, const tried_mutant* b) {
    return identity_of(*a) < identity_of(*b);
  };
  std::multiset<tried_mutant*, decltype(by_identity)> unmatched;
  into.mutants.reserve(into.mutants.size() + later.mutants.size());
  for (tried_mutant& known : into.mutants) unmatched.insert(&known);
  for (tried_mutant& offered : later.mutants) {
    const auto twin = unmatched.lower_bound(&offered);
    if (twin == unmatched.end() || by_identity(&offered, *twin)) {
      into.mutants.push_back(std::move(offered));
      continue;
    }
    tried_mutant& kept = **twin;
    unmatched.erase(twin);
    if (rule == merge_rule::best)
      keep_best(into, kept, offered);
    else
      kept = std::move(offered);
  }
}

} // namespace clausetrace
