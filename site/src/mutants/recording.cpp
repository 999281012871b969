#include "present.hpp"

#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// Makes or renews the record of a project's mutants.
namespace clausetrace {

std::size_t record_mutants(const project& setup, const std::vector<std::string>& ids,
                           std::vector<finding>& findings) {
  model traced = read_specification(setup);
  read_results(setup, traced);
  for (const finding& found : traced.findings)
    if (found.level == severity::fatal) throw input_error(found.where, found.message);
  for (const std::string& id : ids)
    if (!traced.find(id))
      throw input_error({"clausetrace"}, "cannot record the mutants of '" + shorten(id, 200) +
                                             "': " + explain_unknown(traced, id));
  read_citations(setup, traced);
  judge(traced);
  traced.findings.clear(); // The outcomes of the tests count only when the record is read.

  present_project today(setup, traced);
  const std::set<std::string> chosen(ids.begin(), ids.end());
  const auto is_chosen = [&](const trial_set& tried, const tried_mutant& subject) {
    const auto has = [&](const std::string& id) { return chosen.empty() || chosen.contains(id); };
    const cited_text& code = today.code(subject.file);
    const std::optional<text_span> span = code.find(subject.place);
    return (span && std::ranges::any_of(code.clauses_at(span->begin), has)) ||
           std::ranges::any_of(subject.trials, [&](const trial& one) {
             return has(tried.clauses.at(one.clause).id);
           });
  };
  trial_set fresh = read_mutation_reports(today), kept;
  std::erase_if(fresh.mutants, [&](const tried_mutant& one) { return !is_chosen(fresh, one); });
  const std::size_t count = fresh.mutants.size();
  const std::string file = resolve(setup.root, setup.mutants.recorded);
  if (!chosen.empty() && is_file(file)) kept = read_mutant_record(file);
  std::erase_if(kept.mutants, [&](const tried_mutant& one) { return is_chosen(kept, one); });
  merge(kept, std::move(fresh), merge_rule::later);
  write_mutant_record(file, std::move(kept));
  findings = std::move(traced.findings);
  return count;
}

} // namespace clausetrace
