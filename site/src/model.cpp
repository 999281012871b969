#include <clausetrace/model.hpp>

#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

constexpr std::string_view status_names[] = {"verified", "waived", "skipped",
                                             "untested", "stale",  "failed"};
constexpr std::string_view outcome_names[] = {"passed",   "skipped", "not-run",
                                              "outdated", "empty",   "failed"};
constexpr std::string_view evidence_names[] = {"unknown", "executed", "not-executed"};
constexpr std::string_view basis_names[] = {"required", "choice"};
constexpr std::string_view verdict_names[] = {"their-fault", "our-choice", "not-applicable",
                                              "unresolved"};
constexpr std::string_view fate_names[] = {"survived", "outdated", "killed", "equivalent"};
constexpr std::size_t mutant_tally::* fate_counts[] = {
    &mutant_tally::survived, &mutant_tally::outdated, &mutant_tally::killed,
    &mutant_tally::equivalent};

template <class Enum, std::size_t Count>
std::optional<Enum> parse(const std::string_view (&names)[Count], std::string_view name) {
  const auto* found = std::find(names, names + Count, name);
  if (found == names + Count) return std::nullopt;
  return static_cast<Enum>(found - names);
}

} // namespace

const std::vector<rule>& all_rules() {
  using enum severity;
  static const std::vector<rule> rules = {
      {"unusable-input", fatal, "A file is missing, empty, cut off or past a limit"},
      {"failed-clause", error, "A test of a clause failed"},
      {"untested-clause", error, "No test of a clause ran and asserted"},
      {"stale-clause", error, "The wording of a clause is not the accepted one"},
      {"removed-clause", error, "An accepted clause is gone but not retired"},
      {"retired-id", error, "A retired id is used again"},
      {"duplicate-id", error, "Two clauses have one id"},
      {"duplicate-anchor", error, "Two parts of a document have one id"},
      {"malformed-marker", error, "A clause marker is misspelt"},
      {"stray-marker", error, "A clause marker is on no paragraph or open block"},
      {"unknown-tag", error, "A test is tagged with an id that no clause has"},
      {"unknown-citation", error, "Code cites an id that no clause has"},
      {"unexecuted-code", error, "The tests of a clause run none of the code that cites it"},
      {"hidden-empty-test", error, "A report counts tests without assertions as passed"},
      {"incomplete-report", error, "A report lacks results, or its run failed outside the tests"},
      {"untagged-failure", error, "A test failed that names no clause"},
      {"broken-reference", error, "A cross-reference or link leads nowhere"},
      {"extension-document", error, "An extension disagrees with the template or the headers"},
      {"malformed-synopsis", error, "A synopsis or a comment in it cannot be read"},
      {"unfair-verdict", error, "A verdict contradicts the basis of its clause"},
      {"asciidoc-error", error, "Asciidoctor lost or misread text"},
      {"asciidoc-warning", warning, "Asciidoctor warned"},
      {"skipped-clause", warning, "The tests of a clause were skipped, or their target is absent"},
      {"target-not-run", warning, "A target did not run"},
      {"empty-test", warning, "A test asserts nothing"},
      {"flaky-test", warning, "A test passed only when it was run again"},
      {"expected-failure", warning, "A test that names no clause failed, as its runner expected"},
      {"unread-file", warning, "An XML file in a subfolder of the results is no report"},
      {"needless-waiver", warning, "A waived clause has a test that passes"},
      {"untraced-rule", warning, "Normative wording stands outside any clause"},
      {"lost-text", warning, "Text is dropped from the page or from its clause"},
      {"missing-output", warning, "The build did not run the commands of a transcript"},
      {"unknown-upstream", warning, "A clause names an upstream section that is not listed"},
      {"uncovered-upstream", warning, "An upstream section has no clause and no reason"},
      {"undescribed-name", warning, "A declaration in a synopsis has no description or no clause"},
      {"missing-basis", warning, "A clause has no basis, in a specification that marks choices"},
      {"mixed-basis", warning, "One test is evidence for a required clause and for a choice"},
      {"missing-verdict", warning, "A target with verdicts fails a clause that has none"},
      {"needless-verdict", warning, "A verdict names no clause, or one that its target passes"},
      {"uncredited-mutants", warning,
       "A mutation report names no killer, or unknown tests or files"},
      {"surviving-mutant", warning, "No test of its clauses kills a mutant; off unless denied"},
      {"unguarded-clause", warning, "A verified clause has no killed mutant; off unless denied"},
      {"outdated-mutants", warning, "A clause has outdated mutants; off unless denied"},
  };
  return rules;
}

const rule* find_rule(std::string_view name) {
  for (const rule& candidate : all_rules())
    if (candidate.name == name) return &candidate;
  return nullptr;
}

std::string to_string(const location& where) {
  return where.file + ":" + std::to_string(where.line);
}

std::string to_string(const finding& found) {
  return one_line(valid_text(to_string(found.where) +
                             (found.level == severity::warning ? ": warning: " : ": error: ") +
                             found.message + " [" + found.rule + "]"));
}

std::string href_of(const api_entity& entity) {
  return "../" + entity.page + (entity.anchor.empty() ? "" : "#" + entity.anchor);
}

std::string full_name(const test& subject) {
  return subject.class_name.empty() ? subject.name : subject.class_name + "." + subject.name;
}

std::string to_string(status value) { return std::string(status_names[static_cast<int>(value)]); }
std::string to_string(outcome value) { return std::string(outcome_names[static_cast<int>(value)]); }
std::string to_string(evidence value) {
  return std::string(evidence_names[static_cast<int>(value)]);
}
std::string to_string(clause_basis value) {
  return std::string(basis_names[static_cast<int>(value)]);
}
std::string to_string(verdict_kind value) {
  return std::string(verdict_names[static_cast<int>(value)]);
}
std::string to_string(fate value) { return std::string(fate_names[static_cast<int>(value)]); }
std::optional<clause_basis> parse_basis(std::string_view name) {
  return parse<clause_basis>(basis_names, name);
}
std::optional<verdict_kind> parse_verdict_kind(std::string_view name) {
  return parse<verdict_kind>(verdict_names, name);
}
std::optional<status> parse_status(std::string_view name) {
  return parse<status>(status_names, name);
}
std::optional<outcome> parse_outcome(std::string_view name) {
  return parse<outcome>(outcome_names, name);
}

void mutant_tally::add(fate result) { ++(this->*fate_counts[static_cast<int>(result)]); }
std::size_t mutant_tally::of(fate result) const {
  return this->*fate_counts[static_cast<int>(result)];
}

mutation_score score_mutants(const model& traced) {
  mutation_score score;
  for (const mutant& subject : traced.mutants) score.mutants.add(subject.overall);
  for (const clause& subject : traced.clauses) {
    if (subject.overall != status::verified) continue;
    ++score.verified;
    score.guarded += subject.mutant_counts.killed > 0;
  }
  return score;
}

clause* model::find(std::string_view id) {
  const auto found = index_of_clause.find(id);
  return found == index_of_clause.end() ? nullptr : &clauses[found->second];
}

const clause* model::find(std::string_view id) const { return const_cast<model*>(this)->find(id); }

void model::add(clause added) {
  index_of_clause.emplace(added.id, clauses.size());
  clauses.push_back(std::move(added));
}

void model::report(std::string_view rule, location where, std::string message) {
  const auto* known = find_rule(rule);
  if (!known) throw std::logic_error("no such rule: " + std::string(rule));
  findings.push_back({std::string(rule), known->level, std::move(where), std::move(message)});
}

int model::exit_status() const {
  severity worst = severity::warning;
  for (const finding& found : findings) worst = std::max(worst, found.level);
  return static_cast<int>(worst);
}

} // namespace clausetrace
