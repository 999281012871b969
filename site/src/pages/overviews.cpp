#include "website.hpp"

#include "text.hpp"

#include <algorithm>

// The pages that sum up: the first page and the reports.
namespace clausetrace {
namespace {

/// A table is cut into pieces of this size, which a browser lays out only when they come into view.
constexpr std::size_t rows_per_table = 100;

/// How many of some clauses have each status, on one target or overall.
class totals {
public:
  totals(const std::vector<const clause*>& clauses, const target* where) : all_(clauses.size()) {
    for (const clause* subject : clauses)
      if (const auto excuse = where ? excuse_on(*subject, *where) : std::nullopt)
        ++excused_[*excuse];
      else
        ++counts_[where ? subject->results.at(where->name) : subject->overall];
  }

  view describe() const {
    return view{{"verified", std::to_string(count(status::verified))},
                {"failed", count(status::failed) ? std::to_string(count(status::failed)) : ""},
                {"total", std::to_string(all_)}}
        .list("parts", parts(counts_))
        .list("excused", excused());
  }

  std::vector<view> excused() const { return parts(excused_); }

private:
  template <class Kind>
  static std::vector<view> parts(const std::map<Kind, std::size_t>& counts) {
    return describe_each(counts, [](const auto& part) {
      return view{{"state", to_string(part.first)},
                  {"label", replace_all(to_string(part.first), "-", " ")},
                  {"count", std::to_string(part.second)}};
    });
  }

  std::size_t count(status kind) const { return counts_.contains(kind) ? counts_.at(kind) : 0; }

  std::size_t all_;
  std::map<status, std::size_t> counts_;
  std::map<verdict_kind, std::size_t> excused_;
};

view describe_target(const target& where) {
  return view{{"name", where.name},     {"not_run", where.not_run}, {"device", where.device},
              {"driver", where.driver}, {"commit", where.commit},   {"date", where.date}}
      .flag("recorded", where.recorded)
      .flag("judged", where.judged);
}

std::string state_on(const clause& subject, const target& where) {
  if (const auto excuse = excuse_on(subject, where)) return to_string(*excuse);
  const status result = subject.results.at(where.name);
  return result == status::untested && (!where.not_run.empty() || !subject.tests.empty())
             ? "not-run"
             : to_string(result);
}

} // namespace

std::vector<const clause*> website::clauses_in(const chapter& part) const {
  std::vector<const clause*> all;
  for (const std::size_t index : part.pages)
    all.insert(all.end(), clauses_on_page_[index].begin(), clauses_on_page_[index].end());
  return all;
}

void website::write_index() {
  const auto meter = [&](const std::vector<const clause*>& clauses, const target* where) {
    const bool absent = where && !where->not_run.empty();
    return absent ? badge("not-run")
                  : templates_.render("meter", totals(clauses, where).describe());
  };
  std::vector<const clause*> all;
  std::vector<view> rows;
  for (const chapter& part : chapters_) {
    const std::vector<const clause*> clauses = clauses_in(part);
    if (clauses.empty()) continue;
    all.insert(all.end(), clauses.begin(), clauses.end());
    rows.push_back(view{{"name", part.title},
                        {"path", model_.pages[part.pages.front()].path},
                        {"overall", meter(clauses, nullptr)}}
                       .list("cells", describe_each(model_.targets, [&](const target& where) {
                               return view{{"meter", meter(clauses, &where)}};
                             })));
  }
  const auto errors = std::count_if(model_.findings.begin(), model_.findings.end(),
                                    [](auto& found) { return found.level != severity::warning; });
  view values = totals(all, nullptr).describe();
  values.set("title", title_)
      .set("summary", setup_.site.summary)
      .set("notice", setup_.site.notice)
      .set("start", model_.pages.front().path)
      .set("errors", errors ? counted(errors, "error") : "")
      .list("targets", describe_each(model_.targets,
                                     [&](const target& where) {
                                       view card = describe_target(where);
                                       return card.set("meter", meter(all, &where))
                                           .list("excused", totals(all, &where).excused());
                                     }))
      .set("standard", standard())
      .flag("judged", std::ranges::any_of(model_.targets, &target::judged))
      .list("bases", bases_of(all))
      .list("rows", std::move(rows))
      .list("links", navigation_);
  write_page("index.html", "", templates_.render("index", values));
}

void website::write_contents() {
  view values;
  values.list("chapters", describe_each(chapters_, [&](const chapter& part) {
                return view{{"title", part.title}}.list(
                    "pages", describe_each(part.pages, [&](std::size_t index) {
                      const std::size_t count = clauses_on_page_[index].size();
                      return view{{"path", model_.pages[index].path},
                                  {"name", model_.pages[index].title},
                                  {"count", count ? counted(count, "clause") : ""}};
                    }));
              }));
  values.list("retired",
              describe_each(model_.retired, [](auto& gone) { return view{{"id", gone.id}}; }));
  write_page("report/contents.html", "Contents", templates_.render("contents", values));
}

void website::write_matrix() {
  const std::vector<view> targets = describe_each(model_.targets, describe_target);
  const auto describe_row = [&](const clause* subject) {
    std::string cells;
    for (const target& where : model_.targets)
      cells += "<td>" + badge(state_on(*subject, where)) + "</td>";
    return link_to(*subject).set("mark", basis_mark(*subject)).set("cells", cells);
  };
  std::string tables;
  for (const chapter& part : chapters_) {
    const std::vector<const clause*> clauses = clauses_in(part);
    for (std::size_t first = 0; first < clauses.size(); first += rows_per_table) {
      std::vector<view> rows;
      for (std::size_t i = first; i < std::min(clauses.size(), first + rows_per_table); ++i)
        rows.push_back(describe_row(clauses[i]));
      view values{{"chapter", part.title}};
      values.flag("continued", first > 0).list("targets", targets).list("rows", std::move(rows));
      tables += templates_.render("matrix-table", values);
    }
  }
  view values{{"tables", tables}, {"total", std::to_string(model_.clauses.size())}};
  values.flag("judged", std::ranges::any_of(model_.targets, &target::judged))
      .flag("based",
            std::ranges::any_of(model_.clauses, [](auto& one) { return one.basis.has_value(); }))
      .list("targets", targets)
      .list("states", describe_each(all_statuses,
                                    [](status kind) { return view{{"state", to_string(kind)}}; }));
  write_page("report/matrix.html", "Matrix", templates_.render("matrix", values));
}

void website::write_findings() {
  std::vector<view> items = describe_each(model_.findings, [&](const finding& found) {
    const bool warns = found.level == severity::warning;
    return link_to(found.where)
        .set("badge", warns ? badge("stale", "warning") : badge("failed", "error"))
        .set("message", found.message)
        .set("rule", found.rule);
  });
  std::reverse(items.begin(), items.end());
  write_page("report/findings.html", "Findings",
             templates_.render("findings", view{}.list("items", std::move(items))));
}

} // namespace clausetrace
