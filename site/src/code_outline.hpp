#pragma once

#include "languages.hpp"

#include <clausetrace/model.hpp>

namespace clausetrace {

/// The statements and definitions of a file of C-like code, found by its brackets and semicolons.
/// This is no parser: code that it cannot follow gets short ranges and no names.
class code_outline {
public:
  /// Only C and its dialects get names, and in an indented language a line is all that is cited.
  code_outline(std::string_view text, language_family family);

  /// What a citation at this place of the text is about: the statement that holds it, or that its
  /// comment stands above.
  cited_code code_at(int line, std::size_t column) const;

private:
  enum class form { statement, function, type, space, other };
  static constexpr std::size_t none = std::string::npos;

  struct entity {
    std::size_t begin, parent, end = none;
    form shape = form::other;
    std::string name{}; ///< Of a statement: that of the function around it.
    bool has_body = false;
  };

  void find_entities();
  cited_code code_around(int line, std::size_t column) const;
  /// Extends the lines of a comment to the code that it is about.
  cited_code code_below(cited_code cited) const;
  void read_head(entity& subject, std::size_t end) const;
  const entity* innermost_at(std::size_t offset) const;
  bool only_declares(const entity& subject) const;
  int line_of(std::size_t offset) const;
  std::string_view line_in(std::string_view text, int line) const;
  int end_of_brackets(int line) const;

  language_family family_;
  std::string code_; ///< The text, with spaces for its comments and for what its literals hold.
  std::vector<std::size_t> line_starts_;
  std::map<int, int> comments_;  ///< By the last line of each run of comment lines: its first.
  std::vector<entity> entities_; ///< By their beginnings.
};

} // namespace clausetrace
