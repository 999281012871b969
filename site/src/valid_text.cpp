#include "text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace clausetrace {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

std::string as_utf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

/// The length of the colour code, such as `ESC[1;31m`, that `text` starts with; else 0.
std::size_t colour_code_length(std::string_view text) {
  if (!text.starts_with("\x1B[")) return 0;
  const auto end = text.find_first_not_of("0123456789;:", 2);
  return end != text.npos && (text[end] == 'm' || text[end] == 'K') ? end + 1 : 0;
}

struct character {
  char32_t code;
  std::size_t length;
};

character first_character(std::string_view utf8) {
  const auto lead = static_cast<unsigned char>(utf8[0]);
  if (lead < 0x80) return {lead, 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  char32_t code = lead & (0x7FU >> length);
  for (const char next : utf8.substr(1, length - 1)) code = (code << 6) | (next & 0x3F);
  return {code, length};
}

/// Whether HTML forbids the character: it is a control character or a non-character.
bool is_forbidden(char32_t code) {
  if (code < ' ') return code != '\t' && code != '\n' && code != '\f' && code != '\r';
  return (code >= 0x7F && code <= 0x9F) || (code >= 0xFDD0 && code <= 0xFDEF) ||
         (code & 0xFFFE) == 0xFFFE;
}

} // namespace

std::string valid_text(std::string_view text) {
  const std::string utf8 = as_utf8(text);
  std::string valid;
  valid.reserve(utf8.size());
  for (std::string_view rest = utf8; !rest.empty();) {
    const auto [code, length] = first_character(rest);
    std::size_t colour_code = 0;
    if (!is_forbidden(code))
      valid += rest.substr(0, length);
    else if (colour_code = colour_code_length(rest); colour_code == 0)
      valid += replacement_character;
    rest.remove_prefix(std::max(length, colour_code));
  }
  return valid;
}

} // namespace clausetrace
