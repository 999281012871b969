#include "code_text.hpp"

#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

/// They name nothing, though some of them take parentheses.
constexpr std::string_view keywords_in_heads =
    "final requires decltype explicit alignas __attribute__ static_assert";

/// The length of the text up to and with the first `ending` from `from` on, or of all of it.
std::size_t through(std::string_view text, std::string_view ending, std::size_t from) {
  const auto at = text.find(ending, from);
  return at == npos ? text.size() : at + ending.size();
}

bool opens_literal(std::string_view text, language_family family) {
  if (family == language_family::script) return contains("\"'`", text.substr(0, 1));
  return text[0] == '"' || (text[0] == '\'' && contains(text.substr(1, 3), "'"));
}

/// The length of the literal that the text starts with. Only one in backticks outlasts its line.
std::size_t literal_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && (text[at] != '\n' || text[0] == '`'))
    at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

/// The length of the bracketed group that the text starts with.
std::size_t group_length(std::string_view text) {
  int brackets = 0, angles = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    brackets += (c == '(' || c == '[') - (c == ')' || c == ']');
    if (brackets == 0) angles += (c == '<') - (c == '>');
    if (brackets <= 0 && angles <= 0) return at + 1;
  }
  return text.size();
}

} // namespace

std::string mask_comments(std::string_view text, language_family family, char filler) {
  std::string code(text);
  const auto mask = [&](std::size_t first, std::size_t end, char with) {
    for (; first < end; ++first)
      if (code[first] != '\n') code[first] = with;
  };
  for (std::size_t at = 0, length = 1; at < text.size(); at += length) {
    const std::string_view rest = text.substr(at);
    length = 1;
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      length = through(rest, rest[1] == '/' ? "\n" : "*/", 2);
      mask(at, at + length, ' ');
    } else if (rest.starts_with("R\"") &&
               rest.substr(2 + leading_name(rest.substr(2)).size()).starts_with('(')) {
      length = through(rest, ")" + std::string(leading_name(rest.substr(2))) + '"', 2);
      mask(at + 2, at + length - 1, filler);
    } else if (opens_literal(rest, family)) {
      length = literal_length(rest);
      mask(at + 1, at + length - 1, filler);
    }
  }
  return code;
}

std::vector<std::string> quoted_sentences(std::string_view text) {
  const std::string code = mask_comments(text);
  std::vector<std::string> sentences;
  for (const std::string_view statement : split(code, ';')) {
    const auto pieces = split(statement, '"');
    std::vector<std::string> literals;
    for (std::size_t index = 1; index + 1 < pieces.size(); index += 2) {
      const auto literal = text.substr(pieces[index].data() - code.data(), pieces[index].size());
      if (contains(literal, " ")) literals.emplace_back(literal);
    }
    if (!literals.empty()) sentences.push_back(one_line(join(literals, " ")));
  }
  return sentences;
}

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string_view leading_name(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_in_name) - text.begin());
}

std::size_t end_of_directive(std::string_view code, std::size_t first) {
  auto end = code.find('\n', first);
  while (end != npos && code[end - 1] == '\\') end = code.find('\n', end + 1);
  return std::min(end, code.size()) - 1;
}

declarator read_declarator(std::string_view head) {
  declarator found;
  bool qualified = false; // The next word goes on with the name.
  while (!(head = trim(head)).empty()) {
    const std::string_view word = head.substr(
        0, head[0] == '~' ? 1 + leading_name(head.substr(1)).size() : leading_name(head).size());
    std::size_t length = std::max<std::size_t>(word.size(), 1);
    if (word == "operator") {
      length = head.find('(', head.starts_with("operator()") ? word.size() + 2 : 0);
      found.name = (qualified ? found.name : "") + one_line(head.substr(0, length));
      found.is_function = true;
      break;
    }
    if (is_one_of(word, "class struct union enum namespace extern")) {
      if (found.keyword.empty()) found.keyword = word;
      found.name.clear();
    } else if (!word.empty() && !is_one_of(word, keywords_in_heads)) {
      found.name = (qualified ? found.name : "") + std::string(word);
    } else if (head.starts_with("::")) {
      length = 2;
      if (!found.name.empty()) found.name += "::";
    } else if (head[0] == '(' && !found.name.empty()) {
      found.is_function = true;
      break;
    } else if (head[0] == '(' || head[0] == '[' || head[0] == '<') {
      length = group_length(head);
    } else if (contains("={;:", head.substr(0, 1))) {
      break;
    } else if (word != "final") {
      found.name.clear();
    }
    qualified = head.starts_with("::");
    head.remove_prefix(length);
  }
  return found;
}

} // namespace clausetrace
