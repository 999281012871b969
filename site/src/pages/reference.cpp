#include "website.hpp"

#include "text.hpp"

// The pages of the API reference.
namespace clausetrace {

std::string href_of(const api_entity& entity) {
  return "../" + entity.page + (entity.anchor.empty() ? "" : "#" + entity.anchor);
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
