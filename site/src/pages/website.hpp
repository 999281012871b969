#pragma once

#include "breaches.hpp"
#include "highlighter.hpp"
#include "parts.hpp"
#include "reference.hpp"
#include "repository.hpp"
#include "sources.hpp"
#include "templates.hpp"
#include "words.hpp"

#include <clausetrace/model.hpp>

#include <set>

namespace clausetrace {

/// A generated page about the evidence.
struct report_page {
  std::string path, title, description;
};

struct chapter_clauses {
  const chapter* group;
  std::vector<const clause*> clauses;
};

/// One writing of the site. Every page but index.html lies one folder deep, so the same
/// fragment, with links that start with "../", serves on all of them.
class website {
public:
  /// With `live_reload`, open pages reload when the site is written again.
  website(const project& setup, const model& traced, highlighter& colours, bool live_reload);

  void write();

private:
  friend class api_pages;

  // website.cpp
  void write_file(const std::string& path, std::string_view content);
  void write_page(const std::string& path, const std::string& title, const std::string& content,
                  const std::string& sidebar = "");
  void remove_leftovers();

  // navigation.cpp
  std::vector<report_page> find_reports() const;
  void place_pages();
  const site_part* part_of(const std::string& path) const;
  view frame_of(const std::string& path, const std::string& sidebar) const;
  std::string sidebar(const std::string& path) const;
  void write_lists();
  std::string page_list(std::vector<view> pages) const;
  view describe_page(std::size_t index) const;
  view describe_chapter(const chapter& group) const;
  view describe_part(const site_part& part) const;

  // search_index.cpp
  void write_search_index();
  /// What a program may be told when it breaks a clause, each with the id of that clause.
  std::map<std::string, std::string> find_messages() const;

  // listings.cpp
  void highlight_everything();
  std::string highlight_listings(std::string_view html) const;

  // source_pages.cpp
  void write_sources();

  // documents.cpp
  void write_documents();
  void write_document(std::size_t index, view values);
  std::string render_text(std::size_t index);

  // clauses.cpp
  void write_clauses();
  std::string render_clause(const clause& subject, bool on_own_page);
  view describe_test(const test& subject, bool with_source) const;
  view link_to(const clause& subject) const;
  std::string state_of(const test& subject, const target& where) const;
  std::vector<view> describe_code(const clause& subject, bool declarations, bool with_source) const;
  std::vector<std::string> words_in_panel(const clause& subject) const;

  // mutants.cpp
  void write_mutants();
  std::string render_mutants(const clause& subject, bool on_own_page) const;
  /// For a page from which `root` leads to the site's root. Empty if there are no mutants.
  std::string render_mutation_score(const std::string& root) const;
  view describe_mutant(const judged_mutant& judged) const;

  // undefined.cpp
  void write_undefined();

  // home.cpp
  void write_home();
  std::string introduction();
  std::vector<view> starting_points() const;

  // matrix.cpp
  void write_matrix();
  std::vector<chapter_clauses> clauses_by_chapter() const;

  // findings.cpp
  void write_findings();

  // disagreements.cpp
  void write_disagreements();
  view describe_difference(const test& subject) const;
  view describe_verdict_kind(const target& where, verdict_kind kind,
                             std::set<const test*>& shown) const;

  // comparisons.cpp
  void write_upstream();
  std::string standard() const;
  view describe_basis(clause_basis basis) const;
  std::string basis_mark(const clause& subject) const;
  std::vector<view> bases_of(const std::vector<const clause*>& clauses) const;
  std::vector<view> describe_verdicts(const clause& subject) const;

  /// Where the navigation lists a page.
  struct place {
    const site_part* part = nullptr;
    const chapter* group = nullptr;
    std::size_t position = 0; ///< In the chapter.
  };

  const project& setup_;
  const model& model_;
  highlighter& colours_;
  bool live_reload_;
  mutable templates templates_; ///< It caches what it has parsed.
  std::string out_, title_;
  repository repository_;
  std::vector<site_part> parts_;
  std::map<std::string, place> places_; ///< By path.
  std::vector<report_page> reports_;
  std::vector<std::vector<const clause*>> clauses_on_page_;
  api_pages api_{*this, model_};
  source_files sources_{setup_, colours_, templates_};
  breach_examples breaches_{setup_, model_, sources_, templates_};
  vocabulary words_{templates_, standard(), !model_.mutants.empty()};
  std::set<std::string> written_;
};

/// Why a target's failure of a clause does not count against it; nothing if it does, or passes.
std::optional<verdict_kind> excuse_on(const clause& subject, const target& where);

/// A clause's status on a target, or the verdict that excuses it there. With no target, overall.
std::string state_on(const clause& subject, const target* where);

/// The address of the matrix with some filters set. Each may be null or empty.
std::string matrix_path(const chapter* group, const target* where, const std::string& state);

} // namespace clausetrace
