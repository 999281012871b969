#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <tuple>

namespace clausetrace {
namespace {

/// Counts outcomes, and says what they amount to.
class tally {
public:
  void add(outcome result) { ++counts_[result]; }
  bool has(outcome result) const { return counts_.contains(result); }

  status verdict() const {
    if (has(outcome::failed)) return status::failed;
    if (has(outcome::passed)) return status::verified;
    return has(outcome::skipped) && !has(outcome::empty) ? status::skipped : status::untested;
  }

private:
  std::map<outcome, int> counts_;
};

std::string describe_failure(const test& subject, const target& where) {
  const test_run& run = subject.runs.at(where.name);
  return "test '" + full_name(subject) + "' on " + where.name + " at " +
         to_string(run.where.file.empty() ? subject.where : run.where) + ": " +
         shorten(one_line(run.message), 300);
}

/// The run of a test on a live target; null if it has none, or the target is recorded.
const test_run* live_run(const test& subject, const target& where) {
  const auto found = subject.runs.find(where.name);
  return where.recorded || found == subject.runs.end() ? nullptr : &found->second;
}

/// Reports what no clause's status shows. A failure with no tag is an error because it may hide
/// evidence: the test may have failed before it set its tag, or have stopped the run.
void check_runs(model& traced, const test& subject) {
  for (const target& where : traced.targets) {
    const test_run* run = live_run(subject, where);
    if (!run) continue;
    if (run->result == outcome::empty)
      traced.report("empty-test", subject.where,
                    "test '" + full_name(subject) + "', or a section of it, asserts nothing");
    if (run->result == outcome::failed && subject.clauses.empty())
      traced.report(run->expected ? "expected-failure" : "untagged-failure", subject.where,
                    "a test that names no clause failed: " + describe_failure(subject, where));
  }
}

void join_tests(model& traced) {
  for (std::size_t index = 0; index < traced.tests.size(); ++index) {
    const test& current = traced.tests[index];
    for (const std::string& id : current.clauses) {
      if (clause* tagged = traced.find(id))
        tagged->tests.push_back(index);
      else
        traced.report("unknown-tag", current.where,
                      "test '" + full_name(current) + "' is tagged '" + id + "', but " +
                          explain_unknown(traced, id));
    }
    check_runs(traced, current);
  }
}

std::string describe_failures(const model& traced, const clause& subject) {
  for (const std::size_t index : subject.tests)
    for (const target& where : traced.targets)
      if (const test_run* run = live_run(traced.tests[index], where);
          run && run->result == outcome::failed)
        return describe_failure(traced.tests[index], where);
  return "";
}

void report_wording(model& traced, const clause& subject) {
  const std::string advice =
      "review its tests, then run 'clausetrace accept --clause " + subject.id + "'";
  traced.report("stale-clause", subject.where,
                "clause '" + subject.id + "' is stale: " +
                    (subject.accepted_text->empty() ? "the lock file does not have it"
                                                    : shorten(mark_rewording(subject, {}), 600)) +
                    "; " + advice);
}

void judge_clause(model& traced, clause& subject) {
  tally live;
  bool awaits_target = false, lost_pass = false;
  for (const target& where : traced.targets) {
    tally here;
    for (const std::size_t index : subject.tests) {
      const auto& runs = traced.tests[index].runs;
      const auto run = runs.find(where.name);
      if (run == runs.end()) continue;
      here.add(run->second.result);
      if (!where.recorded) live.add(run->second.result);
      lost_pass |= run->second.withdrawn && where.not_run.empty();
      awaits_target |= !where.not_run.empty();
    }
    status& result = subject.results[where.name] = here.verdict();
    if (result == status::failed) continue;
    if (!subject.waived.empty()) result = status::waived;
    if (subject.accepted_text && result == status::verified) result = status::stale;
  }

  const status tested = live.verdict();
  subject.overall = tested == status::failed  ? status::failed
                    : subject.accepted_text   ? status::stale
                    : !subject.waived.empty() ? status::waived
                                              : tested;
  const auto report = [&](const char* rule, const std::string& predicate) {
    traced.report(rule, subject.where, "clause '" + subject.id + "' " + predicate);
  };
  if (subject.accepted_text) report_wording(traced, subject);
  if (tested == status::failed) {
    report("failed-clause", "failed: " + describe_failures(traced, subject));
  } else if (!subject.waived.empty()) {
    if (tested == status::verified) report("needless-waiver", "is waived, yet a test of it passes");
  } else if (lost_pass) {
    return; // The report has an error of its own, which names the cause.
  } else if (tested == status::skipped) {
    report("skipped-clause", "is not verified: all its tests were skipped");
  } else if (tested == status::untested && awaits_target && !live.has(outcome::empty)) {
    report("skipped-clause", "is not verified: its tests need a target that did not run");
  } else if (tested == status::untested) {
    report("untested-clause", subject.tests.empty()
                                  ? "is untested: no test is tagged [clause:" + subject.id + "]"
                                  : "is untested: none of its tests ran and asserted something");
  }
}

} // namespace

void judge(model& traced) {
  join_tests(traced);
  for (clause& subject : traced.clauses) judge_clause(traced, subject);
}

std::string explain_unknown(const model& traced, const std::string& id) {
  for (const retired_clause& gone : traced.retired)
    if (gone.id == id) return "that clause was removed";
  // Each suggestion looks at every clause, so a flood of findings goes without.
  constexpr std::size_t most_comparisons = 4'000'000;
  std::string nearest;
  if (traced.findings.size() * traced.clauses.size() < most_comparisons && id.size() <= 200) {
    const std::string wanted = lower_case(id.substr(id.find(':') + 1));
    std::size_t best = wanted.size() / 2 + 2;
    for (const clause& candidate : traced.clauses) {
      const std::size_t distance = edit_distance(wanted, candidate.id);
      if (distance >= best) continue;
      best = distance;
      nearest = candidate.id;
    }
  }
  if (nearest.empty()) return "no clause has that id";
  return "no clause has that id; did you mean '" + std::string(contains(id, ":") ? "clause:" : "") +
         nearest + "'?";
}

void settle_findings(const project& setup, model& traced) {
  for (const std::string& name : setup.lint.deny)
    if (!find_rule(name))
      throw input_error({"clausetrace"}, "there is no rule '" + name + "' to deny");
  const std::vector<std::string> informative = expand(setup.root, setup.lint.informative);
  std::vector<finding>& findings = traced.findings;
  std::erase_if(findings, [&](const finding& found) {
    return found.rule == "untraced-rule" &&
           contains(informative, resolve(setup.root, found.where.file));
  });
  for (finding& found : findings)
    if (contains(setup.lint.deny, found.rule)) found.level = std::max(found.level, severity::error);

  // The gravest come last, next to the summary on a terminal.
  const auto key = [](const finding& found) {
    return std::tie(found.level, found.where.file, found.where.line, found.message);
  };
  std::sort(findings.begin(), findings.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  findings.erase(std::unique(findings.begin(), findings.end(),
                             [&](auto& a, auto& b) { return key(a) == key(b); }),
                 findings.end());
}

model trace(const project& setup) {
  model traced = read_specification(setup);
  traced.commit = current_commit(setup.root);
  apply_lock(setup, traced);
  read_results(setup, traced);
  read_recorded(setup, traced);
  read_citations(setup, traced);
  judge(traced);
  read_verdicts(setup, traced);
  read_mutants(setup, traced);
  read_api(setup, traced);
  apply_coverage(setup, traced);
  read_upstream(setup, traced);
  check_bases(traced);
  check_mutants(setup, traced);
  check_extensions(setup, traced);
  settle_findings(setup, traced);
  return traced;
}

} // namespace clausetrace
