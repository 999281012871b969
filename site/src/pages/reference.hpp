#pragma once

#include "templates.hpp"

#include <clausetrace/model.hpp>

#include <span>

namespace clausetrace {

class website;

/// The part of a website that is the API reference.
class api_pages {
public:
  using entity_list = std::vector<const api_entity*>;

  api_pages(website& site, const model& traced);

  /// The entities that cite a clause.
  const entity_list& citing(const std::string& clause_id) const;

  /// Highlighted code, with each qualified name of the API as a link.
  std::string link_names(std::string_view html) const;

  /// The programs that the pages show.
  std::vector<std::string> example_files() const;

  void write() const;

private:
  // reference.cpp
  void write_entry(std::span<const api_entity> entities) const;
  std::string render_overloads(const api_entity& entity, const api_entity& owner) const;
  std::vector<view> describe_examples(std::span<const api_entity> entities) const;
  std::vector<view> links_to(const std::vector<std::string>& clause_ids) const;
  view link_to_declaration(const api_entity& entity) const;
  std::string href_of_name(const std::string& name) const;

  // reference_index.cpp
  void write_topics() const;
  void write_alphabet() const;
  std::string render_by_scope(const entity_list& entities) const;
  std::string sidebar(const api_entity& current) const;

  website& site_;
  const model& model_;
  std::map<std::string, entity_list> by_name_, by_clause_;
  std::map<std::string, entity_list> by_scope_; ///< Those that have a page, alphabetically.
  std::map<std::size_t, entity_list> by_topic_; ///< The same but for namespaces, as declared.
};

/// An entity's name within its scope.
std::string short_name(const api_entity& entity);

/// Its address, short name and summary.
view link_to(const api_entity& entity);

void sort_by_name(api_pages::entity_list& entities);

} // namespace clausetrace
