#include "website.hpp"

#include "text.hpp"

#include <algorithm>

// The pages that compare: the clauses with the upstream standard, and one target with another.
namespace clausetrace {

std::optional<verdict_kind> excuse_on(const clause& subject, const target& where) {
  if (!where.judged || subject.results.at(where.name) != status::failed) return std::nullopt;
  const auto given = subject.verdicts.find(where.name);
  if (given == subject.verdicts.end()) return verdict_kind::unresolved;
  if (given->second.kind == verdict_kind::their_fault) return std::nullopt;
  return given->second.kind;
}

std::string website::standard() const {
  return setup_.upstream.name.empty() ? "the standard" : setup_.upstream.name;
}

view website::describe_basis(clause_basis basis) const {
  const bool required = basis == clause_basis::required;
  return {{"basis", to_string(basis)},
          {"label", required ? "required" : "our choice"},
          {"meaning", (required ? "Demanded by " : "Not demanded by ") + standard() +
                          (required ? "." : ": another implementation may differ.")}};
}

std::string website::basis_mark(const clause& subject) const {
  if (!subject.basis) return "";
  return std::string(trim(templates_.render("basis", describe_basis(*subject.basis))));
}

std::vector<view> website::bases_of(const std::vector<const clause*>& clauses) const {
  std::map<clause_basis, std::size_t> counts;
  for (const clause* subject : clauses)
    if (const auto basis = subject->basis) ++counts[*basis];
  return describe_each(counts, [&](const auto& part) {
    return describe_basis(part.first).set("count", std::to_string(part.second));
  });
}

std::vector<view> website::describe_verdicts(const clause& subject) const {
  return describe_each(subject.verdicts, [](const auto& entry) {
    return view{{"target", entry.first},
                {"kind", badge(to_string(entry.second.kind))},
                {"reason", entry.second.reason}};
  });
}

std::vector<view> website::verdicts_by_kind(const target& where) const {
  std::vector<view> groups;
  for (const verdict_kind kind : all_verdict_kinds) {
    std::vector<std::string> reasons; // In the order of the documents.
    std::map<std::string, std::vector<view>> clauses;
    std::size_t count = 0;
    for (const clause& subject : model_.clauses) {
      if (subject.results.at(where.name) != status::failed ||
          excuse_on(subject, where).value_or(verdict_kind::their_fault) != kind)
        continue;
      const auto given = subject.verdicts.find(where.name);
      const std::string reason =
          given == subject.verdicts.end() ? "No verdict has been given." : given->second.reason;
      if (!clauses.contains(reason)) reasons.push_back(reason);
      clauses[reason].push_back(link_to(subject));
      ++count;
    }
    if (count == 0) continue;
    groups.push_back(
        view{{"kind", badge(to_string(kind))}, {"count", counted(count, "clause")}}.list(
            "rows", describe_each(reasons, [&](const std::string& reason) {
              return view{{"reason", reason}}.list("clauses", clauses.at(reason));
            })));
  }
  return groups;
}

void website::write_disagreements() {
  if (model_.targets.size() < 2) return;
  std::vector<view> items, judged;
  for (const target& where : model_.targets)
    if (where.judged)
      judged.push_back(view{{"name", where.name}}.list("kinds", verdicts_by_kind(where)));
  for (const test& subject : model_.tests) {
    const auto ended = [&](outcome wanted) {
      return std::any_of(subject.runs.begin(), subject.runs.end(),
                         [&](const auto& run) { return run.second.result == wanted; });
    };
    if (!ended(outcome::passed) || !ended(outcome::failed)) continue;
    std::vector<view> clauses;
    for (const std::string& id : subject.clauses)
      if (const clause* tagged = model_.find(id))
        clauses.push_back(link_to(*tagged).list("verdicts", describe_verdicts(*tagged)));
    if (!clauses.empty())
      items.push_back(view{{"test", templates_.render("test", describe_test(subject, false))}}.list(
          "clauses", std::move(clauses)));
  }
  view values{{"count", counted(items.size(), "test")}, {"standard", standard()}};
  values.list("judged", std::move(judged)).list("items", std::move(items));
  write_page("report/disagreements.html", "Disagreements",
             templates_.render("disagreements", values));
}

void website::write_upstream() {
  if (model_.upstream.empty()) return;
  std::map<std::string_view, std::vector<const clause*>> by_anchor;
  for (const clause& subject : model_.clauses)
    for (const std::string& anchor : subject.upstream) by_anchor[anchor].push_back(&subject);

  std::size_t verified = 0, covered = 0, explained = 0, omitted = 0;
  std::vector<view> rows = describe_each(model_.upstream, [&](const upstream_section& section) {
    const std::vector<const clause*>& clauses = by_anchor[section.anchor];
    covered += !clauses.empty();
    explained += clauses.empty() && !section.reason.empty();
    omitted += section.omissions.size();
    verified += std::any_of(clauses.begin(), clauses.end(), [](const clause* subject) {
      return subject->overall == status::verified;
    });
    return view{{"number", section.number},
                {"title", section.title},
                {"reason", section.reason},
                {"href", setup_.upstream.url.empty() ? "" : setup_.upstream.url + section.anchor}}
        .list("clauses", describe_each(clauses,
                                       [&](const clause* one) {
                                         return link_to(*one).flag(
                                             "choice", one->basis == clause_basis::choice);
                                       }))
        .list("omissions", describe_each(section.omissions, [](const omission& left) {
                return view{{"statement", left.statement}, {"why", left.reason}};
              }));
  });
  const std::string title = "Sections of " + standard();
  view values{{"heading", title},
              {"method", setup_.upstream.method},
              {"total", std::to_string(rows.size())},
              {"covered", std::to_string(covered)},
              {"verified", std::to_string(verified)},
              {"explained", std::to_string(explained)},
              {"uncovered", std::to_string(rows.size() - covered - explained)},
              {"omitted", omitted ? counted(omitted, "statement") : ""}};
  write_page("report/upstream.html", title,
             templates_.render("upstream", values.list("rows", std::move(rows))));
}

} // namespace clausetrace
