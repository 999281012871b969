#include "website.hpp"

#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// A clause with its evidence, in the text and on its own page.
namespace clausetrace {
namespace {

constexpr int max_test_lines = 60, max_code_lines = 40;

const char* describe(evidence value) {
  return value == evidence::executed       ? "run by its tests"
         : value == evidence::not_executed ? "never run by its tests"
                                           : "";
}

std::string describe_kills(const mutant_tally& counts) {
  const std::size_t tried = counts.killed + counts.survived;
  if (tried == 0) return counts.outdated ? counted(counts.outdated, "outdated mutant") : "";
  return std::to_string(counts.killed) + " of " + counted(tried, "mutant") + " killed";
}

} // namespace

view website::link_to(const clause& subject) const {
  return {{"id", subject.id},
          {"text", subject.text},
          {"badge", badge(to_string(subject.overall))},
          {"basis", subject.basis ? to_string(*subject.basis) : ""}};
}

std::string website::state_of(const test& subject, const target& where) const {
  const outcome result = subject.runs.at(where.name).result;
  const bool excused =
      result == outcome::failed && std::ranges::all_of(subject.clauses, [&](const std::string& id) {
        const clause* tagged = model_.find(id);
        return tagged && excuse_on(*tagged, where);
      });
  return excused && where.judged ? "differs" : to_string(result);
}

view website::describe_test(const test& subject, bool with_source) const {
  std::vector<view> runs, messages;
  for (const target& where : model_.targets) {
    const auto found = subject.runs.find(where.name);
    if (found == subject.runs.end()) continue;
    const test_run& run = found->second;
    const std::string name = where.name + (where.recorded ? " (recorded)" : "");
    const std::string state = state_of(subject, where);
    runs.push_back({{"badge", explained_badge(state, name + ": " + replace_all(state, "-", " "))}});
    if (run.message.empty() || (run.result == outcome::not_run && !run.withdrawn)) continue;
    view message = run.where.file.empty() ? view{{"place", ""}} : sources_.link_to(run.where);
    messages.push_back(message.set("target", name).set("message", run.message).set("state", state));
  }
  std::vector<view> helpers;
  if (const source_file* source = sources_.find(subject.where.file); with_source && source)
    for (const std::string& file : source->helpers)
      helpers.push_back({{"name", file_name(file)}, {"page", sources_.find(file)->page}});
  const source_range lines = sources_.range_of(subject);
  return view{{"name", full_name(subject)},
              {"place", to_string(subject.where)},
              {"source", sources_.href_of_range(lines)},
              {"excerpt", with_source ? sources_.excerpt(lines, max_test_lines) : ""}}
      .list("helpers", std::move(helpers))
      .list("runs", std::move(runs))
      .list("messages", std::move(messages));
}

std::vector<view> website::describe_code(const clause& subject, bool declarations,
                                         bool with_source) const {
  std::vector<view> places;
  std::set<std::pair<std::string_view, int>> listed;
  for (const citation& cited : subject.code) {
    if (cited.only_declares != declarations ||
        !listed.emplace(cited.where.file, cited.first_line).second)
      continue;
    const source_range lines{cited.where.file, cited.first_line, cited.last_line};
    const view link{{"name", cited.name},
                    {"place", to_string(cited.where)},
                    {"source", sources_.href_of_range(lines)},
                    {"evidence", describe(cited.executed)}};
    places.push_back({{"html", templates_.render("citation", link)},
                      {"excerpt", with_source ? sources_.excerpt(lines, max_code_lines) : ""}});
  }
  return places;
}

std::vector<std::string> website::words_in_panel(const clause& subject) const {
  std::vector<std::string> found{to_string(subject.overall)};
  const auto add = [&](const std::string& word) {
    if (word != "passed" && !contains(found, word)) found.push_back(word);
  };
  if (!subject.waived.empty()) add("waived");
  if (subject.basis) add(to_string(*subject.basis));
  if (subject.undefined) add("undefined");
  for (const target& where : model_.targets)
    for (const std::size_t index : subject.tests) {
      if (!model_.tests[index].runs.contains(where.name)) continue;
      if (where.recorded) add("recorded");
      add(state_of(model_.tests[index], where));
    }
  if (!subject.mutants.empty()) add("mutant");
  for (const judged_mutant& one : subject.mutants) add(to_string(one.result));
  for (const auto& [name, given] : subject.verdicts) add(to_string(given.kind));
  return found;
}

std::string website::render_clause(const clause& subject, bool on_own_page) {
  std::vector<view> tests, breaches, api, upstream;
  tests.reserve(subject.tests.size());
  for (const std::size_t index : subject.tests)
    tests.push_back(
        {{"html", templates_.render("test", describe_test(model_.tests[index], on_own_page))}});
  std::vector<view> code = describe_code(subject, false, on_own_page);
  std::vector<view> declared = describe_code(subject, true, on_own_page && code.empty());
  if (code.empty()) code.swap(declared);
  // The text shows one breach, and the clause's own page all of them.
  const std::span<const breach> examples = breaches_.of(subject);
  for (const breach& example : examples)
    if (on_own_page || breaches.empty())
      breaches.push_back(
          view{{"number", std::to_string(breaches.size() + 1)}, {"html", breaches_.render(example)}}
              .flag("first", breaches.empty()));
  const std::size_t more_breaches = examples.size() - breaches.size();
  std::set<std::string_view> names;
  for (const api_entity* entity : api_.citing(subject.id))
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
      .set("kills", describe_kills(subject.mutant_counts))
      .set("mutants", render_mutants(subject, on_own_page))
      .set("mark", basis_mark(subject))
      .set("waived", subject.waived)
      .set("elsewhere", join(failed_elsewhere, ", "))
      .set("changes", reworded ? mark_rewording(subject, markup) : "")
      .set("standard", setup_.upstream.name.empty() ? "Upstream" : setup_.upstream.name)
      .set("written", to_string(subject.where))
      .set("more_breaches", more_breaches ? counted(more_breaches, "more example") : "")
      .set("legend", words_.legend(words_in_panel(subject)))
      .flag("unaccepted", subject.accepted_text && !reworded)
      .flag("undefined", subject.undefined)
      .flag("own", on_own_page)
      .flag("open", on_own_page || subject.overall == status::failed)
      .list("verdicts", describe_verdicts(subject))
      .list("tests", std::move(tests))
      .list("breaches", std::move(breaches))
      .list("code", std::move(code))
      .list("declared", std::move(declared))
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
