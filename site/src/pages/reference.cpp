#include "reference.hpp"

#include "code_text.hpp"
#include "files.hpp"
#include "text.hpp"
#include "website.hpp"

#include <algorithm>
#include <numeric>

// The page of each name of the API reference.
namespace clausetrace {
namespace {

/// The members of a page that stand under one heading.
struct category {
  const char* title;
  const char* kinds;
  bool in_overview;
};

constexpr category categories[] = {
    {"Constructors", "constructor destructor", true},
    {"Functions", "function slot", true},
    {"Signals and events", "signal event", true},
    {"Non-member functions", "friend non-member", true},
    {"Deduction guides", "guide", false},
    {"Types", "type typedef enum class struct union concept interface service", false},
    {"Constants and data", "variable define property", false},
    {"Values", "enumerator", false}};

constexpr std::size_t fewest_rows_of_overview = 4;

std::string heading_of(const category& part, const api_entity& owner) {
  const bool in_class = is_one_of(owner.kind, "class struct union");
  if (!in_class || !is_one_of(part.title, "Functions Types")) return part.title;
  return "Member " + lower_case(part.title);
}

/// One row for each function, or for each run of them that one sentence describes.
std::vector<view> overview_of(std::span<const api_entity> members) {
  std::vector<api_pages::entity_list> rows;
  for (const category& part : categories)
    for (const api_entity& member : members) {
      if (!part.in_overview || !is_one_of(member.kind, part.kinds)) continue;
      if (rows.empty() || member.summary.empty() || rows.back()[0]->summary != member.summary)
        rows.emplace_back();
      rows.back().push_back(&member);
    }
  if (rows.size() < fewest_rows_of_overview) return {};
  return describe_each(rows, [](const api_pages::entity_list& row) {
    return view{{"about", row[0]->summary_html}}.list(
        "members", describe_each(row, [](const api_entity* member) { return link_to(*member); }));
  });
}

std::size_t count_signatures(const api_entity& entity) {
  return std::accumulate(
      entity.overloads.begin(), entity.overloads.end(), std::size_t{0},
      [](std::size_t sum, const api_overloads& group) { return sum + group.signatures.size(); });
}

std::string example_file(const project& setup, const std::string& id) {
  return display_path(setup.root, with_id(setup.examples.program, id));
}

} // namespace

std::string short_name(const api_entity& entity) {
  return entity.name.substr(entity.scope.empty() ? 0 : entity.scope.size() + 2);
}

view link_to(const api_entity& entity) {
  return view{{"href", href_of(entity)}, {"name", short_name(entity)}, {"summary", entity.summary}}
      .set("about", entity.summary_html)
      .set("anchor", entity.anchor)
      .set("kind", entity.kind)
      .flag("major", is_one_of(entity.kind, "class enum"));
}

void sort_by_name(api_pages::entity_list& entities) {
  std::ranges::sort(entities, {}, [](const api_entity* entity) {
    return std::pair(lower_case(short_name(*entity)), entity); // Namesakes keep their order.
  });
}

api_pages::api_pages(website& site, const model& traced) : site_(site), model_(traced) {
  for (const api_entity& entity : traced.api) {
    by_name_[entity.name].push_back(&entity);
    for (const std::string& id : entity.clauses) by_clause_[id].push_back(&entity);
    if (!entity.anchor.empty()) continue;
    by_scope_[entity.scope].push_back(&entity);
    if (entity.topic && entity.kind != "namespace") by_topic_[*entity.topic].push_back(&entity);
  }
  for (auto& [scope, entities] : by_scope_) sort_by_name(entities);
}

const api_pages::entity_list& api_pages::citing(const std::string& clause_id) const {
  static const entity_list none;
  const auto found = by_clause_.find(clause_id);
  return found == by_clause_.end() ? none : found->second;
}

std::vector<std::string> api_pages::example_files() const {
  std::vector<std::string> files;
  for (const api_entity& entity : model_.api)
    for (const std::string& id : entity.examples) files.push_back(example_file(site_.setup_, id));
  return files;
}

std::string api_pages::href_of_name(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? "" : href_of(*found->second.front());
}

std::string api_pages::link_names(std::string_view html) const {
  std::string linked;
  for (auto colons = html.find("::"); colons != html.npos; colons = html.find("::")) {
    std::size_t first = colons, end = colons;
    while (first > 0 && is_in_name(html[first - 1])) --first;
    while (end < html.size() && (is_in_name(html[end]) || html[end] == ':')) ++end;
    const std::string name(html.substr(first, end - first));
    const std::string href = href_of_name(name);
    linked += html.substr(0, first);
    if (href.empty())
      linked += name;
    else
      linked.append(R"(<a class="api" href=")").append(href).append("\">").append(name) += "</a>";
    html.remove_prefix(end);
  }
  return linked.append(html);
}

std::vector<view> api_pages::links_to(const std::vector<std::string>& clause_ids) const {
  return describe_each(clause_ids, [&](const std::string& id) {
    const status overall = model_.find(id)->overall;
    return view{{"id", id},
                {"badge", overall == status::verified ? "" : badge(to_string(overall))}};
  });
}

std::string api_pages::render_overloads(const api_entity& entity, const api_entity& owner) const {
  const bool numbered = count_signatures(entity) > 1;
  int number = 0;
  const auto text = [](const std::string& html) { return view{{"text", html}}; };
  const auto describe = [&](const api_overloads& group) {
    // What another document adds is an extension, and a reader must see that.
    const bool added = group.topic && owner.topic && !model_.pages[*group.topic].parent &&
                       group.topic != owner.topic;
    return view{{"about", group.html},
                {"added", added ? model_.pages[*group.topic].title : ""},
                {"added_path", added ? model_.pages[*group.topic].path : ""}}
        .list("signatures", describe_each(group.signatures,
                                          [&](const std::string& html) {
                                            ++number;
                                            return text(html).set(
                                                "number", numbered ? std::to_string(number) : "");
                                          }))
        .list("notes", describe_each(group.notes, text))
        .list("throws", describe_each(group.throws, text))
        .list("clauses", links_to(group.clauses));
  };
  return site_.templates_.render("api-overloads",
                                 view{}.list("groups", describe_each(entity.overloads, describe)));
}

std::vector<view> api_pages::describe_examples(std::span<const api_entity> entities) const {
  std::vector<std::string> ids;
  for (const api_entity& entity : entities)
    for (const std::string& id : entity.examples)
      if (!contains(ids, id)) ids.push_back(id);
  std::vector<view> examples;
  for (const std::string& id : ids) {
    const std::string file = example_file(site_.setup_, id);
    const std::string output =
        resolve(site_.setup_.root, with_id(site_.setup_.examples.output, id));
    const source_file* source = site_.sources_.find(file);
    if (!source) continue;
    examples.push_back(site_.sources_.link_to(location{file})
                           .set("file", file)
                           .set("code", link_names(site_.colours_.html(source->code)))
                           .flag("ran", is_file(output))
                           .set("output", is_file(output) ? read_text(output) : ""));
  }
  return examples;
}

view api_pages::link_to_declaration(const api_entity& entity) const {
  // Doxygen places what a macro declares near that macro, which would only mislead.
  const source_file* source = site_.sources_.find(entity.declaration.file);
  const auto line = static_cast<std::size_t>(entity.declaration.line - 1);
  const bool is_there =
      source && line < source->lines.size() && contains(source->lines[line], short_name(entity));
  return is_there ? site_.sources_.link_to(entity.declaration) : view{};
}

void api_pages::write_entry(std::span<const api_entity> entities) const {
  const api_entity& owner = entities.front();
  std::vector<view> parts;
  for (const category& part : categories) {
    std::vector<view> members;
    for (const api_entity& member : entities.subspan(1))
      if (is_one_of(member.kind, part.kinds))
        members.push_back(link_to(member).set("overloads", render_overloads(member, owner)));
    if (members.empty()) continue;
    parts.push_back(view{{"heading", heading_of(part, owner)}, {"id", "all-" + slug(part.title)}}
                        .flag("brief", !part.in_overview)
                        .list("members", std::move(members)));
  }

  std::vector<view> forms;
  for (const api_entity* form : by_name_.at(owner.name))
    if (form != &owner && form->anchor.empty()) forms.push_back(link_to(*form));
  std::vector<std::string> mentions = owner.mentions;
  std::erase_if(mentions, [&](const std::string& id) { return contains(owner.clauses, id); });
  const auto in_full = [&](const std::string& id) {
    const clause& cited = *model_.find(id);
    return site_.link_to(cited)
        .set("status", to_string(cited.overall))
        .set("html", site_.highlight_listings(cited.html));
  };

  const auto inside = by_scope_.find(owner.name);
  const page* topic = owner.topic ? &model_.pages[*owner.topic] : nullptr;
  const bool in_usual_header = topic && !is_one_of(owner.kind, "macro attribute");
  view values = link_to_declaration(owner);
  values.set("title", short_name(owner))
      .set("scope", owner.scope)
      .set("scope_href", href_of_name(owner.scope))
      .set("kind", owner.kind)
      .set("header",
           owner.header.empty() && in_usual_header ? site_.setup_.api.header : owner.header)
      .set("topic", topic ? topic->title : "")
      .set("topic_path", topic ? topic->path : "")
      .set("own", render_overloads(owner, owner))
      .list("forms", std::move(forms))
      .list("inside", describe_each(inside == by_scope_.end() ? entity_list{} : inside->second,
                                    [](const api_entity* entity) { return link_to(*entity); }))
      .list("overview", overview_of(entities.subspan(1)))
      .list("examples", describe_examples(entities))
      .list("parts", std::move(parts))
      .list("rules", describe_each(owner.clauses, in_full))
      .list("mentions", links_to(mentions));
  site_.write_page(owner.page, owner.name, site_.templates_.render("api", values), sidebar(owner));
}

void api_pages::write() const {
  for (auto first = model_.api.begin(); first != model_.api.end();) {
    const auto end = std::find_if(first, model_.api.end(),
                                  [&](const api_entity& next) { return next.page != first->page; });
    write_entry({first, end});
    first = end;
  }
  if (model_.api.empty()) return;
  write_topics();
  write_alphabet();
}

} // namespace clausetrace
