#pragma once

#include "languages.hpp"

#include <string>
#include <string_view>
#include <vector>

// Small readers of C-like code.
namespace clausetrace {

/// The text with spaces in place of its comments, and `filler` for what stands between quotes.
std::string mask_comments(std::string_view text, language_family family = language_family::c,
                          char filler = ' ');

/// For each statement that has any, its string literals with a space in them, run together.
std::vector<std::string> quoted_sentences(std::string_view text);

/// Whether the character is a letter, a digit or an underscore.
bool is_in_name(char c);

/// The letters, digits and underscores that the text starts with.
std::string_view leading_name(std::string_view text);

/// The last character of the preprocessor directive that starts at `first`.
std::size_t end_of_directive(std::string_view code, std::size_t first);

/// What the head of a declaration declares.
struct declarator {
  std::string name;    ///< As written, such as `queue::wait`; empty if it cannot be told.
  std::string keyword; ///< Such as `class`, `enum` or `namespace`; may be empty.
  bool is_function = false;
};

/// Reads a head that holds no comment.
declarator read_declarator(std::string_view head);

} // namespace clausetrace
