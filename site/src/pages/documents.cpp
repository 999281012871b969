#include "website.hpp"

#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// The pages that are read: the documents, each clause, and the API reference.
namespace clausetrace {
namespace {

constexpr std::size_t max_sidebar_links = 60;

std::string page_link(const page& target, const std::string& label, bool current) {
  return "<a href=\"../" + target.path + "\"" + (current ? " aria-current=\"page\">" : ">") +
         escape_html(label) + "</a>";
}

/// The part of a long list that lies around `position`.
std::pair<std::size_t, std::size_t> window(std::size_t size, std::size_t position) {
  const std::size_t first =
      size <= max_sidebar_links ? 0 : position - std::min(position, max_sidebar_links / 2);
  return {first, std::min(size, first + max_sidebar_links)};
}

std::string href_of(const api_entity& entity) {
  return "../" + entity.page + (entity.anchor.empty() ? "" : "#" + entity.anchor);
}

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

std::string website::sidebar(std::size_t current) const {
  const auto position_in = [&](const chapter& part) -> std::size_t {
    return std::find(part.pages.begin(), part.pages.end(), current) - part.pages.begin();
  };
  const auto open = std::find_if(chapters_.begin(), chapters_.end(), [&](const chapter& part) {
    return position_in(part) < part.pages.size();
  });
  std::string html = "<ul>";
  for (auto [index, end] = window(chapters_.size(), open - chapters_.begin()); index < end;
       ++index) {
    const chapter& part = chapters_[index];
    const page& start = model_.pages[part.pages.front()];
    const bool is_folder = start.title != part.title;
    html += "<li>" + page_link(start, part.title, !is_folder && part.pages.front() == current);
    if (&part == &*open && part.pages.size() > 1) {
      html += "<ul>";
      for (auto [at, last] = window(part.pages.size(), position_in(part)); at < last; ++at)
        if (const page& inner = model_.pages[part.pages[at]]; at > 0 || is_folder)
          html += "<li>" + page_link(inner, inner.title, part.pages[at] == current) + "</li>";
      html += "</ul>";
    }
    html += "</li>";
  }
  return html + "</ul>";
}

void website::write_documents() {
  const std::vector<page>& pages = model_.pages;
  std::vector<std::vector<view>> children(pages.size());
  for (const page& part : pages)
    if (part.parent) children[*part.parent].push_back({{"path", part.path}, {"name", part.title}});

  for (std::size_t index = 0; index < pages.size(); ++index) {
    const page& part = pages[index];
    const std::string highlighted = highlight_listings(part.html);
    std::string_view rest = highlighted;
    std::string html;
    for (const clause* subject : clauses_on_page_[index]) {
      const std::string placeholder = "<!--clause:" + subject->id + "-->";
      const auto at = rest.find(placeholder);
      html.append(rest.substr(0, at == rest.npos ? 0 : at)).append(render_clause(*subject, false));
      if (at != rest.npos) rest.remove_prefix(at + placeholder.size());
    }
    html += rest;

    std::vector<view> sections, problems;
    for (const heading& section : part.headings)
      if (section.level == 2 && !section.id.empty())
        sections.push_back({{"id", section.id}, {"name", section.title}});
    if (sections.size() < 3) sections.clear();
    for (const finding& found : model_.findings)
      if (found.level != severity::warning && found.where.file == part.file &&
          !found.rule.ends_with("-clause") && problems.size() < max_sidebar_links)
        problems.push_back({{"message", to_string(found)}});

    std::set<const api_entity*> cited_by;
    for (const clause* subject : clauses_on_page_[index])
      cited_by.insert(api_of_clause_[subject->id].begin(), api_of_clause_[subject->id].end());
    std::vector<view> declarations;
    declarations.reserve(cited_by.size());
    for (const api_entity* entity : cited_by)
      declarations.push_back(
          {{"href", href_of(*entity)}, {"name", entity->name}, {"signature", entity->signature}});

    const auto neighbour = [&](std::size_t other) {
      return other < pages.size() ? page_link(pages[other], pages[other].title, false) : "";
    };
    view values{{"title", part.title},
                {"html", html},
                {"up", neighbour(part.parent.value_or(pages.size()))},
                {"previous", neighbour(index - 1)},
                {"next", neighbour(index + 1)}};
    std::vector<view> bases = bases_of(clauses_on_page_[index]);
    if (bases.size() < 2) bases.clear();
    values.list("sections", sections)
        .list("bases", std::move(bases))
        .list("children", children[index])
        .list("problems", problems)
        .list("declarations", std::move(declarations));
    write_page(part.path, part.title, templates_.render("document", values), sidebar(index));
  }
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

void website::write_api() {
  const auto describe_entity = [&](const api_entity& entity) {
    std::vector<view> clauses;
    clauses.reserve(entity.clauses.size());
    for (const std::string& id : entity.clauses) clauses.push_back(link_to(*model_.find(id)));
    return view{{"anchor", entity.anchor}, {"html", std::string(trim(entity.html))}}.list(
        "clauses", std::move(clauses));
  };
  std::map<std::string, std::vector<view>> by_scope;
  for (auto entity = model_.api.begin(); entity != model_.api.end();) {
    const api_entity& compound = *entity;
    std::vector<view> entries;
    while (entity != model_.api.end() && entity->page == compound.page) {
      // Overloads with no comment of their own share that of the first.
      const api_entity& first = *entity++;
      std::vector<view> signatures = {{{"anchor", ""}, {"signature", first.signature}}};
      for (; entity != model_.api.end() && entity->name == first.name &&
             trim(entity->html).empty() && entity->clauses.empty() && !entity->anchor.empty();
           ++entity)
        signatures.push_back({{"anchor", entity->anchor}, {"signature", entity->signature}});
      entries.push_back(describe_entity(first).list("signatures", std::move(signatures)));
    }
    view values = link_to(compound.declaration);
    values.set("name", compound.name)
        .set("kind", compound.kind)
        .list("entries", std::move(entries));
    write_page(compound.page, compound.name, templates_.render("api", values));

    const auto colons = compound.name.rfind("::", compound.name.find('<'));
    const bool is_scope = compound.kind == "namespace" || colons == std::string::npos;
    by_scope[compound.kind == "file"
                 ? "macros"
                 : compound.name.substr(0, is_scope ? std::string::npos : colons)]
        .push_back({{"href", href_of(compound)},
                    {"name", is_scope ? compound.kind + " " + compound.name
                                      : compound.name.substr(colons + 2)},
                    {"summary", compound.summary}});
  }
  std::vector<view> scopes;
  scopes.reserve(by_scope.size());
  for (auto& [name, entries] : by_scope)
    scopes.push_back(view{{"scope", name}}.list("entries", std::move(entries)));
  if (!scopes.empty())
    write_page("api/index.html", "API reference",
               templates_.render("api-index", view{}.list("scopes", std::move(scopes))));
}

} // namespace clausetrace
