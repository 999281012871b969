#include "website.hpp"

#include "text.hpp"

// What the site's own words mean. The sentences are in the template "meaning".
namespace clausetrace {
namespace {

std::string label_of(const std::string& word) {
  return word == "choice" ? "our choice" : replace_all(word, "-", " ");
}

/// The classes that give a word the look which it has elsewhere.
std::string classes_of(const std::string& word) {
  if (is_one_of(word, "clause target recorded retired")) return "word";
  return (parse_basis(word) ? "basis " : "badge ") + word;
}

} // namespace

std::string explained_badge(const std::string& state, const std::string& label) {
  return "<a class=\"explained\" href=\"../report/words.html#" + state + "\">" +
         badge(state, label) + "</a>";
}

std::string website::meaning(const std::string& word) const {
  return std::string(
      trim(templates_.render("meaning", view{{"standard", standard()}}.flag(word.c_str(), true))));
}

std::vector<view> website::describe_words(const std::vector<std::string>& listed) const {
  return describe_each(listed, [&](const std::string& word) {
    return view{{"word", word},
                {"label", label_of(word)},
                {"classes", classes_of(word)},
                {"meaning", meaning(word)}};
  });
}

std::string website::legend(const std::vector<std::string>& listed, const std::string& root) const {
  return templates_.render("legend", view{{"root", root}}.list("words", describe_words(listed)));
}

void website::write_words() {
  const auto group = [&](const char* heading, const std::vector<std::string>& listed) {
    return view{{"heading", heading}}.list("words", describe_words(listed));
  };
  view values;
  values.list("groups", {group("Clauses and targets",
                               {"clause", "undefined", "retired", "target", "recorded"}),
                         group("The status of a clause",
                               {"verified", "failed", "stale", "untested", "skipped", "waived"}),
                         group("How a test ended, unless it failed or was skipped",
                               {"passed", "not-run", "empty", "outdated", "differs"}),
                         group("Who demands a rule", {"required", "choice"}),
                         group("Why a recorded target fails a clause",
                               {"their-fault", "our-choice", "not-applicable", "unresolved"})});
  write_page("report/words.html", "Words", templates_.render("words", values));
}

} // namespace clausetrace
