#pragma once

#include "highlighter.hpp"
#include "templates.hpp"

#include <clausetrace/model.hpp>

namespace clausetrace {

/// Some lines of a file, both ends included.
struct source_range {
  std::string file;
  int first = 1, last = 1;
};

/// The id that a source page gives to a range which a test or a citation covers.
std::string range_anchor(int first, int last);

/// A file that the site publishes.
struct source_file {
  std::string page;
  highlighter::listing code;
  std::vector<std::string_view> lines, highlighted;
  std::map<int, std::string> included_pages; ///< By the line that includes a published file.
  std::vector<std::string> helpers;          ///< Of a file of tests: the files that it includes.
  const clause* breached = nullptr;          ///< Of a wrong or a corrected program.

  /// A line as a row of a listing. `style` is a further class for it.
  std::string numbered_line(int number, bool with_id, const std::string& style = "") const;
};

/// The files that the site publishes, and links to and excerpts of them. The address of a file
/// that is not published is empty.
class source_files {
public:
  source_files(const project& setup, highlighter& colours, templates& pages)
      : setup_(setup), colours_(colours), templates_(pages) {}

  /// Publishes a file that the project's settings name. Null if it is missing or too large.
  source_file* add(const std::string& file);
  /// Publishes a file of source code only, since a report can name any file.
  source_file* add_code(const std::string& file);
  /// The same, with the project's files that it includes.
  void add_test(const std::string& file);
  /// For when all are added and the highlighter has run.
  void finish();

  const std::map<std::string, source_file>& all() const { return files_; }
  const source_file* find(const std::string& file) const;

  source_range range_of(const test& subject) const;
  std::string href_of_line(const location& where) const;
  std::string href_of_range(const source_range& lines) const;
  view link_to(const location& where) const;
  std::string excerpt(const source_range& lines, int most_lines) const;

private:
  const project& setup_;
  highlighter& colours_;
  templates& templates_;
  std::map<std::string, source_file> files_;
};

} // namespace clausetrace
