#include "languages.hpp"

#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

/// Follows the brackets of C-like code, line by line, past comments and literals.
class bracket_scanner {
public:
  /// Whether the entity ends on this line.
  bool ends_in(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::string_view rest = line.substr(at);
      if (in_comment_ || rest.starts_with("/*")) {
        in_comment_ = !rest.starts_with("*/");
        at += !in_comment_;
      } else if (rest.starts_with("//")) {
        break;
      } else if (rest[0] == '"' || (rest[0] == '\'' && is_character(rest))) {
        for (++at; at < line.size() && line[at] != rest[0]; ++at) at += line[at] == '\\';
      } else if (rest[0] == '(' || rest[0] == '{') {
        ++depth_;
      } else if (rest[0] == ')' || rest[0] == '}') {
        // The first line may be the end of a wrapped header, and close more than it opens.
        depth_ = std::max(depth_ - 1, 0);
        if (depth_ == 0 && rest[0] == '}' && ends_block(rest.substr(1))) return true;
      } else if (rest[0] == ';' && depth_ == 0) {
        return true;
      }
    }
    return false;
  }

private:
  static bool is_character(std::string_view quoted) {
    return quoted.size() > 2 && contains(quoted.substr(2, 2), "'");
  }

  static bool ends_block(std::string_view after) {
    return trim(after).empty() || trim(after).starts_with("//");
  }

  int depth_ = 0;
  bool in_comment_ = false;
};

} // namespace

language_family family_of(std::string_view file) {
  const std::string ending = lower_case(file.substr(file.rfind('.') + 1));
  if (is_one_of(ending, "c cc cpp cxx c++ h hh hpp hxx ipp inc inl def cu cl m mm"))
    return language_family::c;
  if (is_one_of(ending, "rs go java kt scala cs swift zig")) return language_family::braces;
  if (is_one_of(ending, "js cjs mjs jsx ts cts mts tsx php")) return language_family::script;
  return is_one_of(ending, "py rb sh lua f90 hs ml ex") ? language_family::indented
                                                        : language_family::unknown;
}

int end_of_entity(const std::vector<std::string_view>& lines, int first_line) {
  bracket_scanner scanner;
  const int count = static_cast<int>(lines.size());
  for (int line = std::max(first_line, 1); line <= count; ++line)
    if (scanner.ends_in(lines[line - 1])) return line;
  return std::min(first_line, count);
}

int end_of_indented_block(const std::vector<std::string_view>& lines, int first_line) {
  const std::size_t margin = lines[first_line - 1].find_first_not_of(" \t");
  bool in_head = trim(lines[first_line - 1]).starts_with('@');
  int last = first_line;
  for (int line = first_line + 1; line <= std::ssize(lines); ++line) {
    const std::string_view text = trim(lines[line - 1]);
    if (text.empty()) continue;
    const std::size_t indent = lines[line - 1].find_first_not_of(" \t");
    if (indent < margin) break;
    if (indent == margin && !text.starts_with(')')) {
      if (!in_head) return is_one_of(text, "end }") ? line : last;
      in_head = text.starts_with('@');
    }
    last = line;
  }
  return last;
}

} // namespace clausetrace
