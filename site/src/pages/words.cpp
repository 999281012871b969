#include "words.hpp"

#include "text.hpp"

#include <clausetrace/model.hpp>

namespace clausetrace {
namespace {

std::string label_of(const std::string& word) {
  return word == "choice" ? "our choice" : replace_all(word, "-", " ");
}

/// The classes that give a word the look which it has elsewhere.
std::string classes_of(const std::string& word) {
  if (is_one_of(word, "clause target recorded retired mutant")) return "word";
  return (parse_basis(word) ? "basis " : "badge ") + word;
}

} // namespace

std::string badge(const std::string& state, const std::string& label) {
  return "<span class=\"badge " + state + "\">" +
         escape_html(label.empty() ? replace_all(state, "-", " ") : label) + "</span>";
}

std::string explained_badge(const std::string& state, const std::string& label) {
  return "<a class=\"explained\" href=\"../report/words.html#" + state + "\">" +
         badge(state, label) + "</a>";
}

const std::string& vocabulary::meaning(const std::string& word) const {
  std::string& sentence = meanings_[word];
  if (sentence.empty())
    sentence = trim(templates_.render(
        "meaning",
        view{{"standard", standard_}}.flag(word.c_str(), true).flag("mutants", has_mutants_)));
  return sentence;
}

std::vector<view> vocabulary::describe(const std::vector<std::string>& listed) const {
  return describe_each(listed, [&](const std::string& word) {
    return view{{"word", word},
                {"label", label_of(word)},
                {"classes", classes_of(word)},
                {"meaning", meaning(word)}};
  });
}

std::string vocabulary::legend(const std::vector<std::string>& listed,
                               const std::string& root) const {
  return templates_.render("legend", view{{"root", root}}.list("words", describe(listed)));
}

std::string vocabulary::render_all() const {
  const auto group = [&](const char* heading, const std::vector<std::string>& listed) {
    return view{{"heading", heading}}.list("words", describe(listed));
  };
  std::vector<view> groups(
      {group("Clauses and targets", {"clause", "undefined", "retired", "target", "recorded"}),
       group("The status of a clause",
             {"verified", "failed", "stale", "untested", "skipped", "waived"}),
       group("How a test ended, unless it failed or was skipped",
             {"passed", "not-run", "empty", "outdated", "differs"}),
       group("Who demands a rule", {"required", "choice"}),
       group("Why a recorded target fails a clause",
             {"their-fault", "our-choice", "not-applicable", "unresolved"})});
  if (has_mutants_)
    groups.push_back(group("Whether the tests would catch a breach",
                           {"mutant", "killed", "survived", "equivalent"}));
  return templates_.render("words", view{}.list("groups", std::move(groups)));
}

} // namespace clausetrace
