#pragma once

#include "highlighter.hpp"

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

/// One way to break an undefined clause. Each part may be missing, and is then empty.
struct breach {
  std::string name; ///< The clause's id, or ID.VARIANT.
  std::string program, corrected;
  std::string command{}, report{}; ///< What was run, and what it printed.
  std::string headline{};          ///< What the first line of the report says.
};

} // namespace clausetrace
