#include "text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <numeric>

namespace clausetrace {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// Applies `append(result, character)` to each byte.
template <class Append>
std::string transcribe(std::string_view text, Append append) {
  std::string result;
  result.reserve(text.size());
  for (const char character : text) append(result, static_cast<unsigned char>(character));
  return result;
}

} // namespace

std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(" \t\r\n");
  if (first == text.npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != text.npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  for (auto start = text.find_first_not_of(separators); start != text.npos;) {
    const auto end = text.find_first_of(separators, start);
    found.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return found;
}

std::vector<std::string> fields_of(std::string_view line) {
  std::vector<std::string> fields;
  for (const std::string_view raw : split(line, '\t')) {
    std::string& field = fields.emplace_back(one_line(raw));
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
      field = replace_all(field.substr(1, field.size() - 2), "\"\"", "\"");
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces)
    joined.append(&piece == pieces.data() ? "" : separator).append(piece);
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != text.npos && !from.empty(); at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string lower_case(std::string_view text) {
  return transcribe(text,
                    [](std::string& out, int c) { out += static_cast<char>(std::tolower(c)); });
}

std::string upper_case(std::string_view text) {
  return transcribe(text,
                    [](std::string& out, int c) { out += static_cast<char>(std::toupper(c)); });
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

bool contains(const std::vector<std::string>& list, std::string_view item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

bool is_one_of(std::string_view word, std::string_view choices) {
  const auto all = words(choices);
  return std::find(all.begin(), all.end(), word) != all.end();
}

std::string one_line(std::string_view text) {
  return std::string(trim(transcribe(text, [](std::string& out, int c) {
    if (c > ' ' && c != 0x7f)
      out += static_cast<char>(c);
    else if (!out.ends_with(' '))
      out += ' ';
  })));
}

std::string shorten(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && is_continuation(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "…";
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

int to_int(std::string_view text, int otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

std::string escape_html(std::string_view text) {
  return transcribe(text, [](std::string& out, int c) {
    switch (c) {
    case '&':
      out += "&amp;";
      break;
    case '<':
      out += "&lt;";
      break;
    case '>':
      out += "&gt;";
      break;
    case '"':
      out += "&quot;";
      break;
    default:
      out += static_cast<char>(c);
    }
  });
}

std::string escape_markdown(std::string_view text) {
  return transcribe(one_line(text), [](std::string& out, int c) {
    if (c == '<' || c == '>' || c == '&') {
      out += escape_html(std::string(1, static_cast<char>(c)));
      return;
    }
    if (contains("\\`*_[]|~#!$@", std::string(1, static_cast<char>(c)))) out += '\\';
    out += static_cast<char>(c);
  });
}

std::string escape_uri(std::string_view text) {
  return transcribe(text, [](std::string& out, int c) {
    if (std::isalnum(c) || contains("-._~/", std::string(1, static_cast<char>(c))))
      out += static_cast<char>(c);
    else
      out += upper_case(std::string{'%', hex_digits[c >> 4], hex_digits[c & 15]});
  });
}

std::string slug(std::string_view text) {
  const std::string spaced = transcribe(text, [](std::string& out, int c) {
    out += std::isalnum(c) ? static_cast<char>(std::tolower(c)) : ' ';
  });
  return replace_all(one_line(spaced), " ", "-").substr(0, 120);
}

std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += hex_digits[(hash >> shift) & 15];
  return digits;
}

std::string short_digest(std::string_view text) {
  // The last bytes of a text barely reach the first digits, so the digest is stirred once more.
  return digest(digest(text)).substr(0, 8);
}

std::string plain_lines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

bool is_clause_id(std::string_view text) {
  return !text.empty() && text.size() <= 200 &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == text.npos &&
         text.front() != '-' && text.back() != '-' && !contains(text, "--");
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (character != to[j - 1]);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::vector<word_run> diff_words(std::string_view before, std::string_view after) {
  const auto old_words = words(before), new_words = words(after);
  const std::size_t rows = old_words.size(), columns = new_words.size();
  // The table is quadratic; texts too long for it are shown as replaced whole.
  if (rows * columns > 16'000'000)
    return {{word_run::removed, std::string(before)}, {word_run::added, std::string(after)}};

  // shared(i, j): the longest common subsequence of what follows word i and word j.
  std::vector<std::uint16_t> table((rows + 1) * (columns + 1));
  const auto shared = [&](std::size_t i, std::size_t j) -> auto& {
    return table[i * (columns + 1) + j];
  };
  for (std::size_t i = rows; i-- > 0;)
    for (std::size_t j = columns; j-- > 0;)
      shared(i, j) = old_words[i] == new_words[j] ? shared(i + 1, j + 1) + 1
                                                  : std::max(shared(i + 1, j), shared(i, j + 1));

  std::vector<word_run> runs;
  const auto append = [&](auto change, std::string_view word) {
    if (runs.empty() || runs.back().change != change)
      runs.push_back({change, std::string(word)});
    else
      runs.back().text.append(" ").append(word);
  };
  for (std::size_t i = 0, j = 0; i < rows || j < columns;) {
    if (i < rows && j < columns && old_words[i] == new_words[j]) {
      append(word_run::kept, old_words[i++]);
      ++j;
    } else if (j == columns || (i < rows && shared(i + 1, j) >= shared(i, j + 1))) {
      append(word_run::removed, old_words[i++]);
    } else {
      append(word_run::added, new_words[j++]);
    }
  }
  return runs;
}

std::string mark_changes(std::string_view before, std::string_view after,
                         const diff_markup& markup) {
  std::vector<std::string> pieces;
  for (const word_run& run : diff_words(before, after)) {
    std::string& piece = pieces.emplace_back(markup.escape(run.text));
    if (run.change == word_run::removed)
      piece.insert(0, markup.open_removed).append(markup.close_removed);
    if (run.change == word_run::added)
      piece.insert(0, markup.open_added).append(markup.close_added);
  }
  return join(pieces, " ");
}

} // namespace clausetrace
