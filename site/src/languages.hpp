#pragma once

#include <string_view>
#include <vector>

// What can be told of source code in any language.
namespace clausetrace {

enum class language_family {
  c,        ///< C, C++ and their dialects, whose declarations can be read.
  braces,   ///< Others with braces and the comments of C.
  script,   ///< The same, where single quotes and backticks hold strings too.
  indented, ///< Those in which only the indentation is likely to show a block.
  unknown
};

/// By the ending of the file's name.
language_family family_of(std::string_view file);

/// The line on which the statement or entity that starts at `first_line` ends, by its brackets.
/// Recordings hold digests of these lines, so the answer for a given text must never change.
int end_of_entity(const std::vector<std::string_view>& lines, int first_line);

/// The last line of the block that `first_line`, or the decorators that start there, stand above.
int end_of_indented_block(const std::vector<std::string_view>& lines, int first_line);

} // namespace clausetrace
