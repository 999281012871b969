#include "website.hpp"

#include "markup.hpp"
#include "text.hpp"

#include <algorithm>

// The first page: what the project is, where to start, and how far its clauses are verified.
namespace clausetrace {
namespace {

/// How many of some clauses are in each state, on one target or overall. Each count links to the
/// rows of the matrix that it counts.
class totals {
public:
  totals(const std::vector<const clause*>& clauses, const chapter* group, const target* where)
      : all_(clauses.size()), group_(group), where_(where) {
    for (const clause* subject : clauses) ++counts_[state_on(*subject, where)];
  }

  view describe() const {
    std::vector<view> states;
    const auto add = [&](const std::string& state) {
      if (count(state) == 0) return;
      states.push_back({{"state", state},
                        {"label", replace_all(state, "-", " ")},
                        {"count", std::to_string(count(state))},
                        {"href", matrix_path(group_, where_, state)}});
    };
    for (const status kind : all_statuses) add(to_string(kind));
    for (const verdict_kind kind : all_verdict_kinds) add(to_string(kind));
    const std::size_t verified = count("verified"), failed = count("failed");
    return view{{"verified", std::to_string(verified)},
                {"total", std::to_string(all_)},
                {"all_href", matrix_path(group_, where_, "")},
                {"failed", failed ? std::to_string(failed) : ""},
                {"failed_href", matrix_path(group_, where_, "failed")},
                {"unverified", verified < all_ ? std::to_string(all_ - verified) : ""},
                {"unverified_href", matrix_path(group_, where_, "not-verified")}}
        .list("states", std::move(states));
  }

private:
  std::size_t count(const std::string& state) const {
    return counts_.contains(state) ? counts_.at(state) : 0;
  }

  std::size_t all_;
  const chapter* group_;
  const target* where_;
  std::map<std::string, std::size_t> counts_;
};

view describe_target(const target& where, const std::vector<const clause*>& clauses) {
  return totals(clauses, nullptr, &where)
      .describe()
      .set("name", where.name)
      .set("anchor", escape_uri(where.name))
      .set("not_run", where.not_run)
      .set("device", where.device)
      .set("driver", where.driver)
      .set("commit", where.commit)
      .set("date", where.date)
      .flag("recorded", where.recorded)
      .flag("judged", where.judged);
}

/// The words of the score and of the targets' counts that need explaining.
std::vector<std::string> words_in_use(const model& traced) {
  std::set<status> statuses;
  std::set<clause_basis> bases;
  for (const clause& subject : traced.clauses) {
    statuses.insert(subject.overall);
    for (const auto& [name, result] : subject.results) statuses.insert(result);
    if (subject.basis) bases.insert(*subject.basis);
  }
  std::vector<std::string> words = {"clause"};
  for (const status kind : statuses) words.push_back(to_string(kind));
  for (const clause_basis basis : bases) words.push_back(to_string(basis));
  if (std::ranges::any_of(traced.targets, &target::recorded)) words.emplace_back("recorded");
  return words;
}

} // namespace

std::string website::introduction() {
  if (setup_.site.introduction.empty()) return "";
  const std::size_t index = page_of_document(setup_, model_, setup_.site.introduction);
  if (!clauses_on_page_[index].empty())
    throw input_error(clauses_on_page_[index].front()->where,
                      "the introduction is in no chapter, so it cannot hold a clause");
  return rebase_links(render_text(index));
}

std::vector<view> website::starting_points() const {
  std::vector<view> buttons = describe_each(setup_.site.start, [&](const std::string& file) {
    return describe_page(page_of_document(setup_, model_, file));
  });
  if (buttons.empty() && !parts_.front().chapters.empty())
    return {{{"path", parts_.front().chapters.front().path}, {"name", "Start reading"}},
            view{{"path", "report/matrix.html"}, {"name", "See every clause"}}.flag("quiet", true)};

  const site_part* rules =
      model_.clauses.empty() ? nullptr : part_of(model_.pages[model_.clauses.front().page].path);
  for (const site_part& part : parts_)
    if (&part == rules || part.shows == site_part::content::api)
      buttons.push_back(view{{"path", part.path}, {"name", part.title}}.flag("quiet", true));
  return buttons;
}

void website::write_home() {
  const std::string introduction_html = introduction();
  std::vector<const clause*> all;
  std::vector<view> rows;
  for (const chapter_clauses& row : clauses_by_chapter()) {
    const auto meter = [&](const target* where) {
      if (where && !where->not_run.empty()) return badge("not-run");
      return templates_.render("meter", totals(row.clauses, row.group, where).describe());
    };
    all.insert(all.end(), row.clauses.begin(), row.clauses.end());
    rows.push_back(
        view{{"name", row.group->title}, {"path", row.group->path}, {"overall", meter(nullptr)}}
            .list("cells", describe_each(model_.targets, [&](const target& where) {
                    return view{{"meter", meter(&where)}};
                  })));
  }
  const auto errors = std::ranges::count_if(
      model_.findings, [](const finding& found) { return found.level != severity::warning; });
  view values = totals(all, nullptr, nullptr).describe();
  values.set("title", title_)
      .set("summary", setup_.site.summary)
      .set("notice", setup_.site.notice)
      .set("introduction", introduction_html)
      .set("errors", errors ? counted(errors, "error") : "")
      .set("standard", standard())
      .set("mutation", render_mutation_score(""))
      .set("legend", words_.legend(words_in_use(model_), ""))
      .list("buttons", starting_points())
      .list("parts", describe_each(parts_,
                                   [](const site_part& part) {
                                     return view{{"path", part.path},
                                                 {"name", part.title},
                                                 {"description", part.description}};
                                   }))
      .list("targets",
            describe_each(model_.targets,
                          [&](const target& where) { return describe_target(where, all); }))
      .list("bases", bases_of(all))
      .list("rows", std::move(rows));
  write_page(home_path, "", templates_.render("index", values));
}

} // namespace clausetrace
