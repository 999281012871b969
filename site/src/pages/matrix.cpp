#include "website.hpp"

#include "files.hpp"
#include "text.hpp"

#include <algorithm>

// Each clause on each target.
namespace clausetrace {
namespace {

/// A table is cut into pieces of this size, which a browser lays out only when they come into view.
constexpr std::size_t rows_per_table = 100;

/// A phone shows a target's cell only where it differs from the overall status.
std::string cell(const clause& subject, const target& where) {
  const std::string state = state_on(subject, &where);
  return "<td data-on=\"" + escape_html(where.name) +
         (state == to_string(subject.overall) ? R"(" class="same">)" : "\">") + badge(state) +
         "</td>";
}

template <class Kinds>
std::vector<view> options(const Kinds& kinds) {
  return describe_each(kinds, [](auto kind) {
    return view{{"state", to_string(kind)}, {"label", replace_all(to_string(kind), "-", " ")}};
  });
}

} // namespace

std::string state_on(const clause& subject, const target* where) {
  if (!where) return to_string(subject.overall);
  const auto excuse = excuse_on(subject, *where);
  return excuse ? to_string(*excuse) : to_string(subject.results.at(where->name));
}

std::string matrix_path(const chapter* group, const target* where, const std::string& state) {
  std::vector<std::string> filters;
  if (group) filters.push_back("chapter=" + file_stem(group->path));
  if (where) filters.push_back("target=" + escape_uri(where->name));
  if (!state.empty()) filters.push_back("status=" + state);
  return "report/matrix.html" + (filters.empty() ? "" : "?" + join(filters, "&"));
}

std::vector<chapter_clauses> website::clauses_by_chapter() const {
  std::vector<chapter_clauses> found;
  for (const site_part& part : parts_)
    for (const chapter& group : part.chapters) {
      std::vector<const clause*> clauses;
      for (const std::size_t index : group.pages)
        clauses.insert(clauses.end(), clauses_on_page_[index].begin(),
                       clauses_on_page_[index].end());
      if (!clauses.empty()) found.push_back({&group, std::move(clauses)});
    }
  return found;
}

void website::write_matrix() {
  const std::vector<view> targets = describe_each(model_.targets, [](const target& where) {
    return view{{"name", where.name}, {"not_run", where.not_run}}.flag("recorded", where.recorded);
  });
  const auto describe_row = [&](const clause* subject) {
    std::string cells;
    for (const target& where : model_.targets) cells += cell(*subject, where);
    return link_to(*subject)
        .set("state", badge(state_on(*subject, nullptr)))
        .set("mark", basis_mark(*subject))
        .set("cells", cells);
  };
  std::string tables;
  std::vector<view> chapters;
  for (const auto& [group, clauses] : clauses_by_chapter()) {
    chapters.push_back({{"chapter", group->title}, {"key", file_stem(group->path)}});
    for (std::size_t first = 0; first < clauses.size(); first += rows_per_table) {
      std::vector<view> rows;
      for (std::size_t i = first; i < std::min(clauses.size(), first + rows_per_table); ++i)
        rows.push_back(describe_row(clauses[i]));
      view values = chapters.back();
      values.flag("continued", first > 0).list("targets", targets).list("rows", std::move(rows));
      tables += templates_.render("matrix-table", values);
    }
  }

  std::vector<verdict_kind> excuses;
  if (std::ranges::any_of(model_.targets, &target::judged))
    excuses = {verdict_kind::our_choice, verdict_kind::not_applicable, verdict_kind::unresolved};
  std::vector<std::string> words = {"verified", "waived", "skipped", "untested", "stale", "failed"};
  for (const verdict_kind kind : excuses) words.push_back(to_string(kind));
  if (std::ranges::any_of(model_.targets, &target::recorded)) words.emplace_back("recorded");
  const bool based =
      std::ranges::any_of(model_.clauses, [](auto& one) { return one.basis.has_value(); });
  if (based) words.insert(words.end(), {"required", "choice"});

  view values{{"tables", tables},
              {"total", counted(model_.clauses.size(), "clause")},
              {"legend", words_.legend(words)}};
  values.flag("based", based)
      .list("targets", targets)
      .list("chapters", std::move(chapters))
      .list("states", options(all_statuses))
      .list("excuses", options(excuses));
  write_page("report/matrix.html", "Matrix", templates_.render("matrix", values));
}

} // namespace clausetrace
