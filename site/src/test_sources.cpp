#include "test_sources.hpp"

#include "files.hpp"
#include "languages.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

std::string run_together(const std::vector<std::string_view>& lines, int first, int last) {
  std::string source;
  for (int line = std::max(first, 1); line <= last; ++line)
    source += without_spaces(lines[line - 1]);
  return source;
}

/// A compiler may give any line of a wrapped test header, so only the body is the same for all.
std::string from_body(const std::string& source) {
  const auto body = source.find("){");
  return source.substr(body == npos ? 0 : body);
}

/// Whether the line has the name in quotes, as a function's, or as a macro's last argument.
bool declares_test(std::string_view line, std::string_view name) {
  const auto at = line.find(name, 1);
  if (at == npos || at + name.size() == line.size()) return false;
  const char before = line[at - 1], after = line[at + name.size()];
  if (before == ' ') return after == '(' || after == ')';
  return before == after && (after == '"' || after == '\'' || after == '`');
}

/// Zero if no line declares the test.
int nearest_declaration(const std::vector<std::string_view>& lines, std::string_view name,
                        int near) {
  const int count = static_cast<int>(lines.size());
  near = std::clamp(near, 1, count);
  for (int distance = 0; distance < count; ++distance)
    for (const int line : {near - distance, near + distance})
      if (line >= 1 && line <= count && declares_test(lines[line - 1], name)) return line;
  return 0;
}

} // namespace

std::string without_spaces(std::string_view text) {
  std::string joined;
  for (const std::string_view word : words(text)) joined += word;
  return joined;
}

const test_sources::file_text& test_sources::read(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  file_text& source = entry->second;
  if (is_new) {
    const std::string path = resolve(root_, file);
    source.text = is_file(path) ? read_text(path) : "";
    source.lines = split(source.text, '\n');
  }
  return source;
}

std::string test_sources::digest_of(const test& subject) {
  const auto& lines = read(subject.where.file).lines;
  const int first = subject.where.line;
  return digest(from_body(run_together(lines, first, end_of_entity(lines, first)))).substr(0, 8);
}

std::string test_sources::text_of(const std::string& name, const location& near) {
  const file_text& source = read(near.file);
  int first = nearest_declaration(source.lines, name, near.line);
  if (first == 0 && near.line > 1 && near.line <= std::ssize(source.lines)) first = near.line;
  if (first == 0) return without_spaces(source.text);
  return run_together(source.lines, first,
                      family_of(near.file) == language_family::indented
                          ? end_of_indented_block(source.lines, first)
                          : end_of_entity(source.lines, first));
}

std::string test_sources::body_of(const test& subject) {
  if (!subject.has_source) return "";
  const std::string text = text_of(subject.name, subject.where);
  return family_of(subject.where.file) == language_family::c ? from_body(text) : text;
}

} // namespace clausetrace
