#pragma once

#include "languages.hpp"

#include <clausetrace/model.hpp>

namespace clausetrace {

/// A function, a macro, or a statement outside those. It lasts until the next piece begins.
struct code_piece {
  std::size_t begin = 0;
  std::string name{};
};

/// The statements and definitions of a file of C-like code, found by its brackets and semicolons.
/// This is no parser: code that it cannot follow gets short ranges and no names.
class code_outline {
public:
  /// Only C and its dialects get names, and in an indented language a line is all that is cited.
  code_outline(std::string_view text, language_family family);

  /// What a citation at this place of the text is about: the statement that holds it, or that its
  /// comment stands above.
  cited_code code_at(int line, std::size_t column) const;

  /// Divides the whole text. Of a class or a namespace, the head and each member are pieces.
  std::vector<code_piece> pieces() const;

private:
  enum class form { statement, function, type, space, other };
  static constexpr std::size_t none = std::string::npos;

  struct entity {
    std::size_t begin, parent, end = none;
    form shape = form::other;
    std::string name{};       ///< Of a statement: that of the function around it.
    std::size_t body = none;  ///< Its first opening brace outside parentheses.
    std::size_t guard = none; ///< The start of the `if` in whose block it stands.
  };

  void find_comments(std::string_view text);
  void find_entities();
  cited_code code_around(int line, std::size_t column) const;
  /// Extends the lines of a comment to the code that it is about.
  cited_code code_below(cited_code cited) const;
  /// Extends the lines of a comment to the end of the group of Doxygen's that it opens.
  cited_code group_below(cited_code cited, int last_line) const;
  /// Ends the lines with the entity, or with its head if it only declares.
  cited_code through(cited_code cited, const entity& subject) const;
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
  std::map<int, int> groups_;    ///< By the line that opens each group of Doxygen's: its last.
  std::vector<entity> entities_; ///< By their beginnings.
};

} // namespace clausetrace
