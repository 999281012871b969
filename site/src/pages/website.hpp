#pragma once

#include "highlighter.hpp"
#include "reference.hpp"
#include "source_file.hpp"
#include "templates.hpp"

#include <clausetrace/model.hpp>

#include <set>

namespace clausetrace {

/// Pages that the overview counts together: a chapter, or the documents of a folder.
struct chapter {
  std::string title;
  std::vector<std::size_t> pages; ///< The first is where the chapter starts.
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
  void write_search_index();
  void remove_leftovers();
  std::vector<view> reports() const;

  // sources.cpp
  void highlight_everything();
  source_file* add_source(const std::string& file);
  void add_test_source(const std::string& file);
  std::string highlight_listings(std::string_view html) const;
  source_range range_of(const test& subject) const;
  std::string href_of_line(const location& where) const;
  std::string href_of_range(const source_range& lines) const;
  view link_to(const location& where) const;
  std::string excerpt(const source_range& lines, int most_lines) const;

  // source_pages.cpp
  void write_sources();

  // words.cpp
  void write_words();
  /// The sentence that explains a word such as "waived", as HTML.
  std::string meaning(const std::string& word) const;
  /// Some words with their meanings. `root` leads from the page to the site's top.
  std::string legend(const std::vector<std::string>& listed, const std::string& root = "../") const;
  std::vector<view> describe_words(const std::vector<std::string>& listed) const;

  // documents.cpp
  void write_documents();
  std::string sidebar(std::size_t current) const;

  // clauses.cpp
  void write_clauses();
  std::string render_clause(const clause& subject, bool on_own_page);
  view describe_test(const test& subject, bool with_source) const;
  view link_to(const clause& subject) const;
  std::string state_of(const test& subject, const target& where) const;
  std::vector<view> describe_code(const clause& subject, bool declarations, bool with_source) const;
  std::vector<std::string> words_in_panel(const clause& subject) const;

  // breaches.cpp
  void find_breaches();
  void write_undefined();
  std::string render_breach(const breach& subject) const;
  std::string link_report(std::string_view report, const breach& subject) const;
  view describe_checker() const;

  // overviews.cpp
  void write_index();
  void write_contents();
  void write_matrix();
  void write_findings();
  std::vector<const clause*> clauses_in(const chapter& part) const;

  // comparisons.cpp
  void write_disagreements();
  void write_upstream();
  std::string standard() const;
  view describe_basis(clause_basis basis) const;
  std::string basis_mark(const clause& subject) const;
  std::vector<view> bases_of(const std::vector<const clause*>& clauses) const;
  std::vector<view> describe_verdicts(const clause& subject) const;
  std::vector<view> verdicts_by_kind(const target& where) const;

  const project& setup_;
  const model& model_;
  highlighter& colours_;
  bool live_reload_;
  mutable templates templates_; ///< It caches what it has parsed.
  std::string out_, title_;
  std::vector<view> navigation_;
  std::vector<chapter> chapters_;
  std::vector<std::vector<const clause*>> clauses_on_page_;
  api_pages api_{*this, model_};
  std::map<std::string, source_file> sources_;
  std::map<std::string, std::vector<breach>> breaches_; ///< By clause.
  std::set<std::string> written_;
};

/// Why a target's failure of a clause does not count against it; nothing if it does, or passes.
std::optional<verdict_kind> excuse_on(const clause& subject, const target& where);

/// The coloured and labelled mark of a status or outcome, such as "verified" or "not-run".
std::string badge(const std::string& state, const std::string& label = "");

/// A badge that links to the meaning of its word.
std::string explained_badge(const std::string& state, const std::string& label = "");

} // namespace clausetrace
