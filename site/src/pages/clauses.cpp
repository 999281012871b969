#include "website.hpp"

#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// A clause with its evidence, in the text and on its own page.
namespace clausetrace {
namespace {

const char* describe(evidence value) {
  return value == evidence::executed       ? "run by its tests"
         : value == evidence::not_executed ? "never run by its tests"
                                           : "";
}

} // namespace

view website::link_to(const clause& subject) const {
  return {{"id", subject.id},
          {"text", subject.text},
          {"badge", badge(to_string(subject.overall))},
          {"basis", subject.basis ? to_string(*subject.basis) : ""}};
}

view website::describe_test(const test& subject, bool with_source) const {
  std::vector<view> runs, messages;
  for (const target& where : model_.targets) {
    const auto found = subject.runs.find(where.name);
    if (found == subject.runs.end()) continue;
    const test_run& run = found->second;
    const std::string name = where.name + (where.recorded ? " (recorded)" : "");
    const bool excused = run.result == outcome::failed &&
                         std::ranges::all_of(subject.clauses, [&](const std::string& id) {
                           const clause* tagged = model_.find(id);
                           return tagged && excuse_on(*tagged, where);
                         });
    const std::string state = excused && where.judged ? "differs" : to_string(run.result);
    runs.push_back({{"badge", badge(state, name + ": " + replace_all(state, "-", " "))}});
    if (run.message.empty() || (run.result == outcome::not_run && !run.withdrawn)) continue;
    view message = run.where.file.empty() ? view{{"place", ""}} : link_to(run.where);
    messages.push_back(message.set("target", name).set("message", run.message).set("state", state));
  }
  return link_to(subject.where)
      .set("name", full_name(subject))
      .set("excerpt", with_source ? excerpt(subject.where) : "")
      .list("runs", std::move(runs))
      .list("messages", std::move(messages));
}

std::string website::render_clause(const clause& subject, bool on_own_page) {
  std::vector<view> tests, code, api, upstream;
  tests.reserve(subject.tests.size());
  for (const std::size_t index : subject.tests)
    tests.push_back(
        {{"html", templates_.render("test", describe_test(model_.tests[index], on_own_page))}});
  code.reserve(subject.code.size());
  for (const citation& cited : subject.code)
    code.push_back(link_to(cited.where).set("evidence", describe(cited.executed)));
  std::set<std::string_view> names;
  for (const api_entity* entity : api_of_clause_[subject.id])
    if (names.insert(entity->name).second)
      api.push_back({{"href", href_of(*entity)}, {"name", entity->name}});
  for (const std::string& anchor : subject.upstream) {
    const auto section = std::find_if(model_.upstream.begin(), model_.upstream.end(),
                                      [&](const auto& listed) { return listed.anchor == anchor; });
    upstream.push_back(
        {{"href", setup_.upstream.url.empty() ? "" : setup_.upstream.url + anchor},
         {"name",
          section == model_.upstream.end() ? anchor : section->number + " " + section->title}});
  }

  std::vector<std::string> failed_elsewhere;
  for (const target& where : model_.targets)
    if (where.recorded && subject.results.at(where.name) == status::failed &&
        !excuse_on(subject, where))
      failed_elsewhere.push_back(where.name);
  const diff_markup markup{"<del>", "</del>", "<ins>", "</ins>", escape_html};
  const bool reworded = subject.accepted_text && !subject.accepted_text->empty();

  view values = link_to(subject);
  values.set("status", to_string(subject.overall))
      .set("html", highlight_listings(subject.html))
      .set("count", tests.empty() ? "no test" : counted(tests.size(), "test"))
      .set("mark", basis_mark(subject))
      .set("waived", subject.waived)
      .set("elsewhere", join(failed_elsewhere, ", "))
      .set("changes", reworded ? mark_rewording(subject, markup) : "")
      .set("standard", setup_.upstream.name.empty() ? "Upstream" : setup_.upstream.name)
      .set("written", to_string(subject.where))
      .flag("unaccepted", subject.accepted_text && !reworded)
      .flag("undefined", subject.undefined)
      .flag("own", on_own_page)
      .flag("open", on_own_page || subject.overall == status::failed)
      .list("verdicts", describe_verdicts(subject))
      .list("tests", std::move(tests))
      .list("code", std::move(code))
      .list("api", std::move(api))
      .list("upstream", std::move(upstream));
  return templates_.render("clause", values);
}

void website::write_clauses() {
  for (const clause& subject : model_.clauses) {
    const page& home = model_.pages[subject.page];
    const view values{{"id", subject.id},
                      {"path", home.path},
                      {"page", home.title},
                      {"clause", render_clause(subject, true)}};
    write_page("clause/" + subject.id + ".html", subject.id,
               templates_.render("permalink", values));
  }
  for (const retired_clause& gone : model_.retired)
    write_page("clause/" + gone.id + ".html", gone.id + " (retired)",
               templates_.render("retired", {{"id", gone.id}, {"text", gone.text}}));
}

} // namespace clausetrace
