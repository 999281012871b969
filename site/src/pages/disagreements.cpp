#include "website.hpp"

#include "text.hpp"

#include <algorithm>

// Where the targets differ, and the verdicts that say why.
namespace clausetrace {
namespace {

bool ended(const test& subject, const target& where, outcome result) {
  const auto run = subject.runs.find(where.name);
  return run != subject.runs.end() && run->second.result == result;
}

/// The clauses of a test, as far as they exist.
std::vector<const clause*> clauses_of(const model& traced, const test& subject) {
  std::vector<const clause*> clauses;
  for (const std::string& id : subject.clauses)
    if (const clause* tagged = traced.find(id)) clauses.push_back(tagged);
  return clauses;
}

/// The targets on which a test fails with no verdict to say why, if it passes on another.
std::vector<std::string> unexplained_failures(const model& traced, const test& subject) {
  const std::vector<const clause*> clauses = clauses_of(traced, subject);
  std::vector<std::string> names;
  bool passes = false;
  for (const target& where : traced.targets) {
    passes |= ended(subject, where, outcome::passed);
    const auto has_verdict = [&](const clause* one) { return one->verdicts.contains(where.name); };
    if (ended(subject, where, outcome::failed) && std::ranges::none_of(clauses, has_verdict))
      names.push_back(where.name);
  }
  if (!passes || clauses.empty()) names.clear();
  return names;
}

/// The clauses that one target fails for one reason.
struct shared_reason {
  std::string text;
  const chapter* group; ///< That of the first clause.
  std::vector<const clause*> clauses{};
};

/// In the order of the site. A failure that lacks its verdict counts as unresolved.
std::vector<shared_reason> reasons_of(const std::vector<chapter_clauses>& chapters,
                                      const target& where, verdict_kind kind) {
  std::vector<shared_reason> reasons;
  std::map<std::string, std::size_t> positions;
  for (const auto& [group, clauses] : chapters)
    for (const clause* subject : clauses) {
      if (subject->results.at(where.name) != status::failed ||
          excuse_on(*subject, where).value_or(verdict_kind::their_fault) != kind)
        continue;
      const auto given = subject->verdicts.find(where.name);
      const std::string text =
          given == subject->verdicts.end() ? "No verdict has been given." : given->second.reason;
      const auto [position, is_new] = positions.emplace(text, reasons.size());
      if (is_new) reasons.push_back({text, group});
      reasons[position->second].clauses.push_back(subject);
    }
  return reasons;
}

} // namespace

view website::describe_difference(const test& subject) const {
  return view{{"test", templates_.render("test", describe_test(subject, false))},
              {"name", full_name(subject)}}
      .list("clauses", describe_each(clauses_of(model_, subject),
                                     [&](const clause* tagged) { return link_to(*tagged); }));
}

view website::describe_verdict_kind(const target& where, verdict_kind kind,
                                    std::set<const test*>& shown) const {
  const std::vector<shared_reason> reasons = reasons_of(clauses_by_chapter(), where, kind);
  std::vector<view> rows;
  std::size_t clauses = 0;
  const chapter* previous = nullptr;
  for (const shared_reason& reason : reasons) {
    std::vector<view> tests;
    for (const clause* subject : reason.clauses)
      for (const std::size_t index : subject->tests)
        if (const test& one = model_.tests[index];
            ended(one, where, outcome::failed) && shown.insert(&one).second)
          tests.push_back(describe_difference(one));
    clauses += reason.clauses.size();
    rows.push_back(
        view{{"reason", reason.text},
             {"chapter", reason.group == previous ? "" : reason.group->title}}
            .list("clauses",
                  describe_each(reason.clauses, [&](const clause* one) { return link_to(*one); }))
            .list("tests", std::move(tests)));
    previous = reason.group;
  }
  const std::string name = to_string(kind);
  return view{{"kind", name},
              {"label", replace_all(name, "-", " ")},
              {"meaning", words_.meaning(name)},
              {"clause_count", counted(clauses, "clause")},
              {"reason_count", counted(reasons.size(), "reason")}}
      .list("reasons", std::move(rows));
}

void website::write_disagreements() {
  if (model_.targets.size() < 2) return;
  std::set<const test*> shown;
  std::map<std::string, std::vector<view>> by_targets;
  for (const test& subject : model_.tests)
    if (const auto names = unexplained_failures(model_, subject); !names.empty()) {
      by_targets[join(names, ", ")].push_back(describe_difference(subject));
      shown.insert(&subject);
    }
  view values{{"unexplained_count", counted(shown.size(), "test")}};
  values.list(
      "unexplained", describe_each(by_targets, [](const auto& group) {
        return view{{"targets", group.first}, {"count", counted(group.second.size(), "test")}}.list(
            "tests", group.second);
      }));

  std::vector<view> judged;
  for (const target& where : model_.targets) {
    if (!where.judged) continue;
    std::vector<view> kinds;
    for (const verdict_kind kind : all_verdict_kinds)
      kinds.push_back(describe_verdict_kind(where, kind, shown));
    judged.push_back(view{{"target", where.name}, {"anchor", escape_uri(where.name)}}.list(
        "kinds", std::move(kinds)));
  }
  write_page("report/disagreements.html", "Disagreements",
             templates_.render("disagreements", values.list("judged", std::move(judged))));
}

} // namespace clausetrace
