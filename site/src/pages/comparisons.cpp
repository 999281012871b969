#include "website.hpp"

#include "text.hpp"

#include <algorithm>

// The clauses against the upstream standard: who demands each, and which sections they cover.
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
  return {{"basis", to_string(basis)}, {"label", required ? "required" : "our choice"}};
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
                {"anchor", section.anchor},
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
              {"legend", words_.legend({"verified", "waived", "skipped", "untested", "stale",
                                        "failed", "choice"})},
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
