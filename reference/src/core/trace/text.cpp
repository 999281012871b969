#include "core/trace/text.hpp"

namespace refsycl::trace {
namespace {

/// The bytes of the printable character at the start of the text, or zero if there is none.
std::size_t character_size(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return first >= 0x20 && first != 0x7f ? 1 : 0;
  const std::size_t size = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
  if (first < 0xc0 || first >= 0xf8 || text.size() < size) return 0;
  std::uint32_t code = first & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::uint32_t least[] = {0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code >= least[size - 2] && code <= 0x10ffff && !is_surrogate ? size : 0;
}

} // namespace

void append(std::string& out, text_parts parts) {
  for (const std::string_view part : parts) out += part;
}

std::string joined(text_parts parts) {
  std::string out;
  append(out, parts);
  return out;
}

std::string decimal(std::uint64_t value) { return std::to_string(value); }

std::string thousandths(std::uint64_t value) {
  std::string fraction = decimal(1000 + value % 1000);
  fraction[0] = '.';
  return joined({decimal(value / 1000), fraction});
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (size != 0)
      out += text.substr(0, size);
    else
      append(out, {"\\x", digits.substr(byte / 16, 1), digits.substr(byte % 16, 1)});
    text.remove_prefix(size != 0 ? size : 1);
  }
  return out;
}

std::string escaped(std::string_view text) {
  std::string out;
  for (const char next : text) {
    if (next == '"' || next == '\\') out += '\\';
    out += next;
  }
  return out;
}

} // namespace refsycl::trace
