#include "anchors.hpp"

#include "code_text.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

/// Each `def` with its block, and each other line.
std::vector<code_piece> indented_pieces(std::string_view text) {
  const auto lines = split(text, '\n');
  std::vector<code_piece> pieces;
  for (int number = 1; number <= std::ssize(lines); ++number) {
    code_piece& added = pieces.emplace_back();
    added.begin = lines[number - 1].data() - text.data();
    std::string_view line = trim(lines[number - 1]);
    if (line.starts_with("async ")) line.remove_prefix(std::size("async"));
    if (!line.starts_with("def ")) continue;
    added.name = leading_name(line.substr(std::size("def")));
    number = end_of_indented_block(lines, number);
  }
  return pieces;
}

std::string mask_comment_lines(std::string text) {
  for (const std::string_view line : split(text, '\n'))
    if (trim(line).starts_with('#'))
      std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
  return text;
}

} // namespace

anchored_text::anchored_text(std::string text, language_family family) : text_(std::move(text)) {
  const bool indented = family == language_family::indented;
  const std::string code = indented ? mask_comment_lines(text_) : mask_comments(text_, family, '_');
  line_starts_.push_back(0);
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '\n') line_starts_.push_back(at + 1);
    if (!std::isspace(static_cast<unsigned char>(code[at])) && code.compare(at, 2, "\\\n") != 0)
      significant_.push_back(at);
  }
  const std::vector<code_piece> found =
      indented ? indented_pieces(text_) : code_outline(text_, family).pieces();
  for (std::size_t at = 0; at < found.size(); ++at)
    add_piece(index_at(found[at].begin),
              at + 1 < found.size() ? index_at(found[at + 1].begin) : significant_.size(),
              found[at].name);
}

void anchored_text::add_piece(std::size_t first, std::size_t end, const std::string& name) {
  if (first == end) return;
  std::string content = name + '\n';
  for (std::size_t index = first; index < end; ++index) content += text_[significant_[index]];
  const std::string own = digest(content);
  std::string unique = short_digest(own + std::to_string(twins_[own]++));
  piece_of_digest_.emplace(unique, pieces_.size());
  pieces_.push_back({first, name, std::move(unique)});
}

std::size_t anchored_text::index_at(std::size_t offset) const {
  return std::ranges::lower_bound(significant_, offset) - significant_.begin();
}

int anchored_text::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

text_span anchored_text::span_of_line(int line) const {
  return {line_starts_[line - 1], line < line_count() ? line_starts_[line] - 1 : text_.size()};
}

std::optional<anchor> anchored_text::anchor_of(text_span span) const {
  if (significant_.empty()) return std::nullopt;
  std::size_t first = index_at(span.begin);
  const std::size_t end = std::max(first, index_at(span.end));
  const auto on_its_line = [&](std::size_t index) {
    return line_of(significant_[index]) == line_of(span.begin);
  };
  if (first == significant_.size() ||
      (first == end && first > 0 && !on_its_line(first) && on_its_line(first - 1))) {
    --first;
    while (first > 0 && is_continuation(text_[significant_[first]])) --first;
  }

  auto touched = std::ranges::upper_bound(pieces_, first, {}, &piece::first) - 1;
  anchor place{touched->name, touched->digest, first - touched->first, end - first};
  for (++touched; touched != pieces_.end() && touched->first < end; ++touched)
    place.code += '+' + touched->digest;
  return place;
}

std::optional<text_span> anchored_text::find(const anchor& place) const {
  const auto digests = split(place.code, '+');
  const auto found = piece_of_digest_.find(digests.front());
  if (found == piece_of_digest_.end()) return std::nullopt;
  std::size_t next = found->second;
  for (const std::string_view wanted : digests)
    if (next == pieces_.size() || pieces_[next++].digest != wanted) return std::nullopt;
  const std::size_t first = pieces_[found->second].first + place.offset,
                    end = next < pieces_.size() ? pieces_[next].first : significant_.size();
  if (first >= end || place.length > end - first) return std::nullopt;
  const std::size_t begin = significant_[first];
  return text_span{begin, place.length == 0 ? begin : significant_[first + place.length - 1] + 1};
}

} // namespace clausetrace
