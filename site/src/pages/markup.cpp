#include "markup.hpp"

#include "text.hpp"

#include <charconv>

namespace clausetrace {
namespace {

constexpr std::size_t max_description_bytes = 240;

/// Calls `visit` with each tag and each run of text, in order.
template <class Visit>
void for_each_piece(std::string_view html, Visit visit) {
  while (!html.empty()) {
    std::size_t end = html.find(html.starts_with('<') ? '>' : '<');
    if (end != npos && html.starts_with('<')) ++end;
    const std::string_view piece = html.substr(0, end);
    visit(piece);
    html.remove_prefix(piece.size());
  }
}

/// Whether a tag starts with `opening`, "<h" or "</h", and a level below the page's title.
bool is_heading(std::string_view tag, std::string_view opening) {
  return tag.starts_with(opening) && tag.size() > opening.size() && tag[opening.size()] >= '2' &&
         tag[opening.size()] <= '6';
}

std::string_view id_in(std::string_view tag) {
  constexpr std::string_view opening = " id=\"";
  const std::size_t at = tag.find(opening);
  if (at == npos) return {};
  tag.remove_prefix(at + opening.size());
  return tag.substr(0, tag.find('"'));
}

std::string utf8(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes{static_cast<char>((0xff80 >> following) | (code >> (6 * following)))};
  for (int shift = 6 * (following - 1); shift >= 0; shift -= 6)
    bytes += static_cast<char>(0x80 | ((code >> shift) & 0x3f));
  return bytes;
}

/// What `&name;` stands for, if that is known.
std::optional<std::string> entity(std::string_view name) {
  static const std::map<std::string_view, std::string> named = {
      {"lt", "<"},   {"gt", ">"},   {"amp", "&"},  {"quot", "\""},
      {"nbsp", " "}, {"#160", " "}, {"#8203", ""}, {"#8288", ""}};
  if (const auto found = named.find(name); found != named.end()) return found->second;
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = name.starts_with("#x");
  unsigned code = 0;
  std::from_chars(name.data() + (is_hex ? 2 : 1), name.data() + name.size(), code,
                  is_hex ? 16 : 10);
  return code > 0 && code <= 0x10ffff ? std::optional(utf8(code)) : std::nullopt;
}

std::string unescape(std::string_view text) {
  constexpr std::size_t longest_entity = 10;
  std::string plain;
  for (std::size_t at = text.find('&'); at != npos; at = text.find('&')) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t end = text.substr(0, longest_entity).find(';');
    const auto meant = end == npos ? std::nullopt : entity(text.substr(0, end));
    plain += meant.value_or("&");
    if (meant) text.remove_prefix(end + 1);
  }
  return plain.append(text);
}

/// Collects the text of the pieces that it is given, without that of drawings.
class text_collector {
public:
  void add(std::string_view piece) {
    if (piece.starts_with("<svg")) in_drawing_ = true;
    if (piece == "</svg>") in_drawing_ = false;
    if (piece.starts_with("<figcaption") || piece == "</pre>") text_ += ' ';
    if (!in_drawing_ && !piece.starts_with('<')) text_ += piece;
  }

  std::string take() {
    std::string line = one_line(unescape(text_));
    text_.clear();
    return line;
  }

private:
  std::string text_;
  bool in_drawing_ = false;
};

/// The first sentence, and the next too if that one is very short.
std::string_view opening_of(std::string_view text) {
  constexpr std::size_t fewest_bytes = 45;
  for (std::size_t at = text.find(". ", fewest_bytes); at != npos; at = text.find(". ", at + 1))
    if (!text.substr(0, at).ends_with("e.g") && !text.substr(0, at).ends_with("i.e"))
      return text.substr(0, at + 1);
  return text;
}

} // namespace

std::string plain_text(std::string_view html) {
  text_collector text;
  for_each_piece(html, [&](std::string_view piece) { text.add(piece); });
  return text.take();
}

std::string description_of(const page& subject) {
  if (!subject.description.empty()) return subject.description;
  std::string_view html = subject.html;
  const std::size_t start = html.find("<p>");
  if (start == npos) return "";
  html.remove_prefix(start);
  return shorten(opening_of(plain_text(html.substr(0, html.find("</p>")))), max_description_bytes);
}

std::vector<passage> passages_of(std::string_view html) {
  std::vector<passage> passages(1);
  text_collector text;
  bool in_title = false;
  std::string_view previous;
  for_each_piece(html, [&](std::string_view piece) {
    const bool is_term = previous.starts_with("<dt") && piece.starts_with("<a ");
    if ((is_term || is_heading(piece, "<h")) && !id_in(piece).empty()) {
      passages.back().text = text.take();
      passages.push_back({unescape(id_in(piece)), "", "", is_term});
      in_title = true;
    } else if (in_title && (piece == "</dt>" || is_heading(piece, "</h"))) {
      passages.back().title = text.take();
      in_title = false;
    }
    text.add(previous = piece);
  });
  passages.back().text = text.take();
  return passages;
}

std::string breakable(std::string_view title) {
  return replace_all(escape_html(title), "_", "_<wbr>");
}

std::string link_headings(std::string_view html) {
  std::string linked;
  std::string_view id;
  for_each_piece(html, [&](std::string_view piece) {
    if (is_heading(piece, "<h")) id = id_in(piece);
    if (is_heading(piece, "</h") && !id.empty())
      linked.append(R"(<a class="self-link" href="#)")
          .append(id)
          .append(R"(" aria-label="Link to this section"></a>)");
    linked += piece;
  });
  return linked;
}

std::string rebase_links(std::string_view html) {
  std::string rebased;
  for_each_piece(html, [&](std::string_view piece) {
    rebased += piece.starts_with("<a ") ? replace_all(piece, " href=\"../", " href=\"") : piece;
  });
  return rebased;
}

} // namespace clausetrace
