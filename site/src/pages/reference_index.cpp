#include "reference.hpp"

#include "text.hpp"
#include "website.hpp"

#include <algorithm>

// The lists that lead to the pages of the API reference.
namespace clausetrace {
namespace {

constexpr std::size_t max_neighbours = 40;

api_pages::entity_list names_with_pages(const model& traced) {
  api_pages::entity_list listed;
  for (const api_entity& entity : traced.api)
    if (entity.anchor.empty() && entity.kind != "namespace") listed.push_back(&entity);
  return listed;
}

/// The name within `scope`, as HTML that may be broken after each `::`.
std::string label_within(const std::string& name, const std::string& scope) {
  const std::size_t skipped = name.starts_with(scope + "::") ? scope.size() + 2 : 0;
  return replace_all(escape_html(name.substr(skipped)), "::", "::<wbr>");
}

} // namespace

std::string api_pages::sidebar(const api_entity& current) const {
  const bool by_topic = current.topic && current.kind != "namespace";
  const entity_list& all = by_topic ? by_topic_.at(*current.topic) : by_scope_.at(current.scope);
  const auto position = static_cast<std::size_t>(std::ranges::find(all, &current) - all.begin());
  const std::size_t first = position - std::min(position, max_neighbours / 2);
  std::vector<view> neighbours;
  for (std::size_t at = first; at < std::min(all.size(), first + max_neighbours); ++at)
    if (all[at] == &current || all[at] == by_name_.at(all[at]->name).front())
      neighbours.push_back(
          link_to(*all[at])
              .set("label", label_within(all[at]->name, site_.setup_.api.outermost))
              .flag("current", all[at] == &current));
  return site_.templates_.render(
      "api-sidebar",
      view{{"heading", by_topic ? model_.pages[*current.topic].title : current.scope}}.list(
          "neighbours", std::move(neighbours)));
}

std::string api_pages::render_by_scope(const entity_list& entities) const {
  std::map<std::string, std::vector<view>> by_scope;
  std::set<std::string_view> names;
  for (const api_entity* entity : entities)
    if (names.insert(entity->name).second) by_scope[entity->scope].push_back(link_to(*entity));
  const auto describe = [&](const auto& entry) {
    const auto& [scope, links] = entry;
    return view{{"scope", scope == site_.setup_.api.outermost ? "" : scope},
                {"scope_href", href_of_name(scope)}}
        .list("names", links);
  };
  return site_.templates_.render("api-scopes",
                                 view{}.list("scopes", describe_each(by_scope, describe)));
}

void api_pages::write_topics() const {
  // The topics, under the pages that hold them. Whole documents stand together at the end.
  std::map<std::size_t, std::vector<view>> by_parent;
  const std::size_t no_parent = model_.pages.size();
  for (const auto& [index, entities] : by_topic_) {
    const page& topic = model_.pages[index];
    by_parent[topic.parent.value_or(no_parent)].push_back(
        {{"topic", topic.title}, {"path", topic.path}, {"names", render_by_scope(entities)}});
  }
  const auto describe_chapter = [&](const auto& entry) {
    const auto& [parent, topics] = entry;
    const char* documents = by_parent.size() == 1 ? "By document" : "In other documents";
    const std::string title = parent == no_parent ? documents : model_.pages[parent].title;
    return view{{"chapter", title}, {"id", "topics-" + std::to_string(parent)}}.list("topics",
                                                                                     topics);
  };

  std::vector<view> namespaces;
  for (const auto& [name, entities] : by_name_)
    if (entities.front()->kind == "namespace")
      namespaces.push_back({{"href", href_of(*entities.front())}, {"name", name}});
  const view values =
      view{{"all", by_topic_.empty() ? render_by_scope(names_with_pages(model_)) : ""}}
          .list("chapters", describe_each(by_parent, describe_chapter))
          .list("namespaces", std::move(namespaces));
  site_.write_page("api/index.html", "API reference", site_.templates_.render("api-index", values));
}

void api_pages::write_alphabet() const {
  entity_list listed = names_with_pages(model_);
  sort_by_name(listed);
  std::map<std::string, std::vector<view>> by_letter;
  for (const api_entity* entity : listed)
    by_letter[upper_case(slug(short_name(*entity)).substr(0, 1))].push_back(
        link_to(*entity).set("scope", entity->scope));
  const auto describe = [](const auto& entry) {
    return view{{"letter", entry.first}}.list("names", entry.second);
  };
  site_.write_page("api/names.html", "All names",
                   site_.templates_.render(
                       "api-names", view{}.list("letters", describe_each(by_letter, describe))));
}

} // namespace clausetrace
