#pragma once

#include "code_outline.hpp"

#include <compare>

namespace clausetrace {

/// A place in code that lasts through line shifts, and through edits of comments and layout. It
/// counts in significant bytes: those outside comments and white space, and all of a literal.
struct anchor {
  std::string name; ///< Of the function; may be empty.
  std::string code; ///< The digests of the pieces that the place touches, joined by `+`.
  std::size_t offset = 0, length = 0;

  auto operator<=>(const anchor&) const = default;
};

/// Bytes of a text, with the end excluded.
struct text_span {
  std::size_t begin, end;
};

/// One version of a source file, divided into pieces: its functions, its macros, and the
/// statements outside them.
class anchored_text {
public:
  anchored_text(std::string text, language_family family);

  const std::string& text() const { return text_; }
  int line_of(std::size_t offset) const;
  /// Without its line break.
  text_span span_of_line(int line) const;
  int line_count() const { return static_cast<int>(line_starts_.size()); }

  /// The anchor of the significant bytes in a span; nothing if the text has no code. An empty span
  /// that only white space follows on its line is anchored to the character before it.
  std::optional<anchor> anchor_of(text_span span) const;

  /// Nothing if the code around the anchor has changed.
  std::optional<text_span> find(const anchor& place) const;

private:
  struct piece {
    std::size_t first; ///< An index into `significant_`.
    std::string name, digest;
  };

  std::size_t index_at(std::size_t offset) const;
  void add_piece(std::size_t first, std::size_t end, const std::string& name);

  std::string text_;
  std::vector<std::size_t> line_starts_;
  std::vector<std::size_t> significant_; ///< Their offsets.
  std::vector<piece> pieces_;
  std::map<std::string, std::size_t, std::less<>> piece_of_digest_;
  std::map<std::string, int> twins_; ///< How many pieces have had each text.
};

} // namespace clausetrace
