#include "present.hpp"

#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// Decides what the results of mutants are worth today.
namespace clausetrace {
namespace {

/// A line of generated code may be as long as its file.
constexpr std::size_t max_context_bytes = 160, max_change_bytes = 2000;

const char* explain_survival(trial_result result) {
  switch (result) {
  case trial_result::unnamed:
    return "the report does not say which test stopped it";
  case trial_result::others:
    return "killed only by tests of other clauses";
  case trial_result::unreached:
    return "no test of this clause reaches it";
  default:
    return "the tests of this clause pass with it";
  }
}

void quote_code(mutant& shown, const anchored_text& code, text_span span) {
  const std::string& text = code.text();
  shown.where.line = code.line_of(span.begin);
  std::size_t first = code.span_of_line(shown.where.line).begin;
  first = std::max(first, span.begin - std::min(span.begin, max_context_bytes));
  while (is_continuation(text[first])) ++first;
  const std::string_view all = text;
  const std::size_t last = code.span_of_line(code.line_of(span.end)).end;
  shown.code = {text.substr(first, span.begin - first),
                shorten(all.substr(span.begin, span.end - span.begin), max_change_bytes),
                shorten(all.substr(span.end, last - span.end), max_context_bytes)};
}

class mutant_judge {
public:
  mutant_judge(present_project& today, const trial_set& tried)
      : today_(today), traced_(today.traced), tried_(tried) {}

  void add(const tried_mutant& subject) {
    const cited_text& code = today_.code(subject.file);
    const std::optional<text_span> span = code.find(subject.place);
    std::map<std::string, judged_mutant> verdicts;
    for (const trial& one : subject.trials) {
      const clause* tied = traced_.find(tried_.clauses.at(one.clause).id);
      if (!tied || (span && !code.clauses_at(span->begin).contains(tied->id))) continue;
      verdicts[tied->id] = span ? judge_trial(subject, one, *tied)
                                : judged_mutant{fate::outdated, "its code has changed"};
    }
    const fate overall = settle(verdicts);
    if (span)
      for (const std::string& id : code.clauses_at(span->begin))
        verdicts.try_emplace(
            id, overall == fate::equivalent
                    ? judged_mutant{overall, subject.reason}
                    : judged_mutant{fate::outdated, "this clause did not cite its code then"});
    if (verdicts.empty()) {
      ++traced_.untied_mutants;
      return;
    }

    mutant shown{{subject.file},      subject.place.name, subject.mutator,
                 subject.description, std::nullopt,       overall};
    if (subject.replacement) shown.replacement = shorten(*subject.replacement, max_change_bytes);
    if (span) quote_code(shown, code, *span);
    for (auto& [id, verdict] : verdicts) {
      verdict.index = traced_.mutants.size();
      clause& tied = *traced_.find(id);
      tied.mutant_counts.add(verdict.result);
      tied.mutants.push_back(std::move(verdict));
    }
    traced_.mutants.push_back(std::move(shown));
  }

private:
  /// The fate of the mutant as a whole. A survivor is outdated for all its clauses if it is for
  /// one.
  static fate settle(std::map<std::string, judged_mutant>& verdicts) {
    const auto any = [&](fate wanted) {
      return std::ranges::any_of(verdicts, [&](auto& one) { return one.second.result == wanted; });
    };
    if (any(fate::killed)) return fate::killed;
    if (any(fate::equivalent)) return fate::equivalent;
    if (!verdicts.empty() && !any(fate::outdated)) return fate::survived;
    for (auto& [id, verdict] : verdicts)
      if (verdict.result == fate::survived)
        verdict = {fate::outdated, "a test of another of its clauses has changed or is new"};
    return fate::outdated;
  }

  /// The present tests of a clause, by their keys.
  const std::map<std::string, std::size_t>& tests_of(const clause& subject) {
    const auto [entry, is_new] = tests_.try_emplace(subject.id);
    if (is_new)
      for (const std::size_t index : subject.tests) entry->second[today_.key_of(index)] = index;
    return entry->second;
  }

  bool has_new_test(const std::string& key, const clause& subject) {
    const auto [entry, is_new] = has_new_test_.try_emplace(key);
    if (is_new)
      entry->second = std::ranges::any_of(tests_of(subject), [&](const auto& present) {
        return !tried_.clauses.at(key).tests.contains(present.first);
      });
    return entry->second;
  }

  bool fails_anyway(const test& subject) const {
    return std::ranges::any_of(traced_.targets, [&](const target& where) {
      const auto run = subject.runs.find(where.name);
      return !where.recorded && run != subject.runs.end() && run->second.result == outcome::failed;
    });
  }

  judged_mutant judge_trial(const tried_mutant& subject, const trial& one, const clause& tied) {
    if (one.result == trial_result::equivalent) return {fate::equivalent, subject.reason};
    const bool needs_all = one.result == trial_result::timed_out;
    std::vector<std::size_t> sound;
    const std::string* changed = nullptr;
    for (const std::string& key : one.killers) {
      const auto killer = tests_of(tied).find(key);
      if (killer == tests_of(tied).end())
        changed = &tried_.tests.at(key);
      else if (!fails_anyway(traced_.tests[killer->second]))
        sound.push_back(killer->second);
    }
    if (!sound.empty() && (!needs_all || sound.size() == one.killers.size()))
      return {fate::killed, needs_all ? "it timed out" : "", std::ranges::min(sound)};
    if (changed)
      return {fate::outdated, "the test that killed it has changed or lost its tag: " + *changed};
    if (has_new_test(one.clause, tied))
      return {fate::outdated, "a test of this clause has changed or is new"};
    return {fate::survived, one.killers.empty() ? explain_survival(one.result)
                                                : "the test that killed it fails anyway"};
  }

  present_project& today_;
  model& traced_;
  const trial_set& tried_;
  std::map<std::string, std::map<std::string, std::size_t>> tests_; ///< By the id of a clause.
  std::map<std::string, bool> has_new_test_;                        ///< By the key of a clause.
};

} // namespace

void read_mutants(const project& setup, model& traced) {
  if (setup.mutants.recorded.empty() && setup.mutants.reports.empty()) return;
  present_project today(setup, traced);
  trial_set tried;
  if (!setup.mutants.recorded.empty())
    tried = read_mutant_record(resolve(setup.root, setup.mutants.recorded));
  merge(tried, read_mutation_reports(today), merge_rule::later);
  mutant_judge judge(today, tried);
  for (const tried_mutant& subject : tried.mutants) judge.add(subject);

  for (clause& subject : traced.clauses)
    std::ranges::sort(subject.mutants, {}, [&](const judged_mutant& one) {
      const location& where = traced.mutants[one.index].where;
      return std::tie(one.result, where.file, where.line, one.index);
    });
}

} // namespace clausetrace
