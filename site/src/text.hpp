#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clausetrace {

inline constexpr auto npos = std::string_view::npos;

std::string_view trim(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The tab-separated fields of a line, without the quotes that a spreadsheet may put around them
/// and the empty ones that it may add at the end.
std::vector<std::string> fields_of(std::string_view line);

/// The runs of characters that are none of `separators`.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t\r\n");

std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool contains(const std::vector<std::string>& list, std::string_view item);

/// Whether `word` is among the words of `choices`.
bool is_one_of(std::string_view word, std::string_view choices);

/// The text without a terminal's colour codes, and with U+FFFD for each control character other
/// than white space, for each non-character, and for bytes that are not UTF-8.
std::string valid_text(std::string_view text);

/// The text with each run of white space and control characters made one space.
std::string one_line(std::string_view text);

/// At most about `bytes` of the text, cut between characters, with an ellipsis if cut.
std::string shorten(std::string_view text, std::size_t bytes);

/// "1 clause", "2 clauses".
std::string counted(std::size_t count, std::string_view noun);

/// The leading decimal number, or `otherwise`.
int to_int(std::string_view text, int otherwise);

std::string escape_html(std::string_view text);
std::string escape_markdown(std::string_view text);
std::string escape_uri(std::string_view text);

/// Lower-case letters and digits of the text, joined by hyphens: safe in a file name.
std::string slug(std::string_view text);

/// Sixteen hexadecimal digits that tell texts apart (FNV-1a); no defence against forgery.
std::string digest(std::string_view text);

/// Eight such digits, for where a few thousand texts must be told apart.
std::string short_digest(std::string_view text);

/// Whether the byte goes on with a character of UTF-8.
inline bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

/// The text without a byte-order mark and with LF line ends.
std::string plain_lines(std::string_view text);

/// Whether the text is lower-case words joined by hyphens.
bool is_clause_id(std::string_view text);

std::size_t edit_distance(std::string_view from, std::string_view to);

/// A run of words that two texts share, or that only one has.
struct word_run {
  enum { kept, removed, added } change;
  std::string text;
};

std::vector<word_run> diff_words(std::string_view before, std::string_view after);

/// How to write a word diff: what surrounds removed and added words, and how to escape text.
struct diff_markup {
  std::string_view open_removed = "[-", close_removed = "-]", open_added = "{+", close_added = "+}";
  std::string (*escape)(std::string_view) = one_line;
};

std::string mark_changes(std::string_view before, std::string_view after,
                         const diff_markup& markup);

} // namespace clausetrace
