#include "code_outline.hpp"

#include "code_text.hpp"
#include "text.hpp"

#include <algorithm>
#include <utility>

namespace clausetrace {
namespace {

/// A comment on a longer class does not say which of its members keeps the clause.
constexpr int max_class_lines = 45;

/// Whether a statement goes on after a closing brace that `rest` follows.
bool continues_after_brace(std::string_view rest) {
  rest = trim(rest);
  return is_one_of(leading_name(rest), "else catch") ||
         (!rest.empty() && contains(",;{.)?&|", rest.substr(0, 1)));
}

/// Whether `head`, which `rest` follows, is a macro's call that takes no semicolon.
bool is_bare_macro_call(std::string_view head, std::string_view rest) {
  const std::string_view name = leading_name(head);
  return !name.empty() && head.substr(name.size()).starts_with('(') && upper_case(name) == name &&
         trim(rest.substr(0, rest.find('\n'))).empty() && !continues_after_brace(rest);
}

/// Whether the head of a block, which holds no brace, has the keyword `if`.
bool is_conditional(std::string_view head) {
  while (!head.empty()) {
    const std::string_view word = leading_name(head);
    if (word == "if") return true;
    head.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return false;
}

} // namespace

code_outline::code_outline(std::string_view text, language_family family) : family_(family) {
  if (family == language_family::indented) return;
  code_ = mask_comments(text, family);
  line_starts_.push_back(0);
  for (auto at = text.find('\n'); at != none; at = text.find('\n', at + 1))
    line_starts_.push_back(at + 1);
  find_comments(text);
  find_entities();
}

void code_outline::find_comments(std::string_view text) {
  std::vector<int> open_groups;
  for (int line = 1, first = 1; line <= std::ssize(line_starts_); ++line) {
    std::string_view comment = line_in(text, line);
    if (comment.empty() || !line_in(code_, line).empty()) {
      first = line + 1;
      continue;
    }
    comments_.erase(line - 1);
    comments_[line] = first;
    if (comment.ends_with("*/")) comment = trim(comment.substr(0, comment.size() - 2));
    if (comment.ends_with("@{")) open_groups.push_back(line);
    if (comment.ends_with("@}") && !open_groups.empty()) {
      groups_[open_groups.back()] = line;
      open_groups.pop_back();
    }
  }
}

void code_outline::find_entities() {
  struct scope {
    std::size_t owner = none, current = none;
    std::size_t guard = none;
    std::size_t branch = none; ///< Where the head of the next block of `current` starts.
    int parentheses = 0;
  };
  std::vector<scope> scopes(1);
  const std::string_view code = code_;
  const auto begin = [&](std::size_t at, std::size_t parent) {
    entity added{at, parent};
    if (parent != none && entities_[parent].shape != form::space) {
      added.name = entities_[parent].name;
      if (entities_[parent].shape != form::type) added.shape = form::statement;
    }
    entities_.push_back(std::move(added));
    return entities_.size() - 1;
  };
  const auto finish = [&](scope& inner, std::size_t at) {
    entity& subject = entities_[std::exchange(inner.current, none)];
    if (subject.body == none) read_head(subject, at + 1);
    subject.end = at;
  };

  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (std::isspace(static_cast<unsigned char>(c))) continue;
    scope& inner = scopes.back();
    if (c == '#' && !code.substr(at).starts_with("#[")) { // Not an attribute of Rust.
      const std::size_t last = end_of_directive(code, at);
      entity& directive = entities_[begin(at, inner.current == none ? inner.owner : inner.current)];
      directive.end = last;
      directive.shape = form::statement;
      if (code.substr(at).starts_with("#define "))
        directive.name = leading_name(trim(code.substr(at + std::size("#define"))));
      at = last;
      continue;
    }
    if (c == '}') {
      if (scopes.size() == 1) continue;
      scopes.pop_back();
      if (scopes.back().parentheses > 0) continue;
      scopes.back().branch = code.find_first_not_of(" \t\n", at + 1);
      if (!continues_after_brace(code.substr(at + 1))) finish(scopes.back(), at);
      continue;
    }
    if (inner.current == none) {
      inner.current = begin(at, inner.owner);
      inner.branch = at;
      entities_.back().guard = inner.guard;
    }
    entity& subject = entities_[inner.current];
    const std::string_view head = code.substr(subject.begin, at - subject.begin);
    inner.parentheses = std::max(inner.parentheses + (c == '(') - (c == ')'), 0);
    if (c == '{') {
      if (inner.parentheses == 0 && subject.body == none) {
        subject.body = at;
        read_head(subject, at + 1);
      }
      const bool guarded = inner.parentheses == 0 && subject.shape == form::statement &&
                           is_conditional(code.substr(inner.branch, at - inner.branch));
      scopes.push_back({inner.current, none, guarded ? inner.branch : none});
    } else if (inner.parentheses == 0 &&
               (c == ';' || (c == ':' && is_one_of(head, "public protected private")) ||
                (c == ')' && is_bare_macro_call(head, code.substr(at + 1))))) {
      finish(inner, at);
    }
  }
}

void code_outline::read_head(entity& subject, std::size_t end) const {
  if (subject.shape == form::statement) return;
  const declarator found = read_declarator(code_.substr(subject.begin, end - subject.begin));
  subject.shape = found.is_function                                ? form::function
                  : is_one_of(found.keyword, "namespace extern")   ? form::space
                  : is_one_of(found.keyword, "class struct union") ? form::type
                                                                   : form::other;
  if (!found.name.empty()) subject.name += (subject.name.empty() ? "" : "::") + found.name;
}

const code_outline::entity* code_outline::innermost_at(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(entities_, offset, {}, &entity::begin);
  auto index = static_cast<std::size_t>(after - entities_.begin()) - 1;
  while (index != none && (entities_[index].end == none || entities_[index].end < offset))
    index = entities_[index].parent;
  return index == none ? nullptr : &entities_[index];
}

bool code_outline::only_declares(const entity& subject) const {
  if (subject.shape == form::type || subject.shape == form::space)
    return subject.body == none || line_of(subject.end) - line_of(subject.begin) > max_class_lines;
  if (subject.shape != form::function || subject.body != none || code_[subject.end] != ';')
    return false;
  // These have no body elsewhere either: a macro's call, a defaulted or deleted function, and a
  // deduction guide.
  const std::string head = one_line(code_.substr(subject.begin, subject.end - subject.begin));
  const std::string own_name = subject.name.substr(subject.name.rfind(':') + 1);
  return upper_case(own_name) != own_name && !head.ends_with("= default") &&
         !head.ends_with("= delete") && !contains(head, "-> " + subject.name + "<");
}

std::vector<code_piece> code_outline::pieces() const {
  std::map<std::size_t, std::string> names{{0, ""}};
  std::vector<bool> divided(entities_.size());
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    const entity& subject = entities_[index];
    if (subject.parent != none &&
        !(divided[subject.parent] && subject.begin > entities_[subject.parent].body))
      continue;
    divided[index] = subject.shape == form::type || subject.shape == form::space;
    names[subject.begin] = subject.name;
    if (subject.end != none) names.try_emplace(subject.end + 1);
  }
  std::vector<code_piece> found;
  found.reserve(names.size());
  for (auto& [begin, name] : names) found.push_back({begin, std::move(name)});
  return found;
}

int code_outline::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string_view code_outline::line_in(std::string_view text, int line) const {
  const std::string_view rest = text.substr(line_starts_[line - 1]);
  return trim(rest.substr(0, rest.find('\n')));
}

int code_outline::end_of_brackets(int line) const {
  int depth = 0;
  for (std::size_t at = line_starts_[line - 1]; at < code_.size(); ++at) {
    depth += (code_[at] == '(' || code_[at] == '{') - (code_[at] == ')' || code_[at] == '}');
    if (code_[at] == '\n' && depth <= 0) return line_of(at);
  }
  return line;
}

cited_code code_outline::code_at(int line, std::size_t column) const {
  if (family_ == language_family::indented) return {line, line};
  const auto comment = comments_.lower_bound(line);
  cited_code cited = comment != comments_.end() && comment->second <= line
                         ? code_below({comment->second, comment->first})
                         : code_around(line, column);
  if (family_ == language_family::braces || family_ == language_family::script) {
    cited.name.clear();
    cited.only_declares = false;
  }
  return cited;
}

cited_code code_outline::code_around(int line, std::size_t column) const {
  const std::size_t offset = line_starts_[line - 1] + column;
  const entity* around = innermost_at(code_.find_last_not_of(' ', offset));
  if (!around) return {line, line};
  // A list, such as of enumerators, is no statement: its line is all that is cited.
  if (around->shape != form::statement && around->shape != form::function &&
      line_of(around->begin) != line)
    return {line, line, around->name};
  // What ends the block of an `if`, as a raised error does, is about the condition too.
  const std::size_t next = code_.find_first_not_of(" \t\n", around->end + 1);
  if (around->guard != none && code_[offset] != ' ' && next != none && code_[next] == '}') {
    const bool next_branch = continues_after_brace(std::string_view(code_).substr(next + 1));
    return {line_of(around->guard), line_of(next_branch ? around->end : next), around->name};
  }
  return through({line_of(around->begin), line, around->name}, *around);
}

cited_code code_outline::through(cited_code cited, const entity& subject) const {
  cited.only_declares = only_declares(subject);
  cited.end_of_following = line_of(subject.end);
  cited.last_line =
      cited.only_declares && subject.body != none ? line_of(subject.body) : cited.end_of_following;
  return cited;
}

cited_code code_outline::group_below(cited_code cited, int last_line) const {
  const std::size_t end = line_starts_[last_line - 1];
  auto member =
      std::ranges::lower_bound(entities_, line_starts_[cited.last_line], {}, &entity::begin);
  cited.last_line = last_line;
  cited.only_declares = true;
  for (; member != entities_.end() && member->begin < end; ++member) {
    if (cited.name.empty()) cited.name = member->name;
    if (member->end != none && !only_declares(*member)) cited.only_declares = false;
  }
  return cited;
}

cited_code code_outline::code_below(cited_code cited) const {
  if (cited.last_line == std::ssize(line_starts_)) return cited;
  if (const auto group = groups_.find(cited.last_line); group != groups_.end())
    return group_below(cited, group->second);
  const std::size_t offset = code_.find_first_not_of(" \t", line_starts_[cited.last_line]);
  const entity* subject = innermost_at(offset);
  if (subject) cited.name = subject->name;
  if (offset == none || code_[offset] == '\n') {
    // The comment stands apart. Outside a function, it is about the file or a part of it.
    cited.only_declares = !subject || subject->shape == form::space || subject->shape == form::type;
    const auto next =
        std::find_if(std::ranges::upper_bound(entities_, offset, {}, &entity::begin),
                     entities_.end(), [&](const entity& one) { return code_[one.begin] != '#'; });
    if (next != entities_.end() && next->end != none) cited.end_of_following = line_of(next->end);
  } else if (subject && subject->begin == offset) {
    cited = through(cited, *subject);
    const auto includes = [&](int number) {
      return number <= std::ssize(line_starts_) && line_in(code_, number).starts_with("#include");
    };
    while (includes(cited.last_line) && includes(cited.last_line + 1)) ++cited.last_line;
  } else {
    cited.last_line = end_of_brackets(cited.last_line + 1);
  }
  return cited;
}

} // namespace clausetrace
