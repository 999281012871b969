#include <clausetrace/clausetrace.hpp>

#include "text.hpp"

namespace clausetrace {
namespace {

/// What tells two versions of a clause apart. An earlier release wrote only `text` into a model.
auto comparable(const clause& before, const clause& after) {
  return before.wording.empty() || after.wording.empty() ? &clause::text : &clause::wording;
}

/// Collects the items of a report under their headings, and writes them in either format.
class change_list {
public:
  explicit change_list(diff_format format) : markdown_(format == diff_format::markdown) {
    if (markdown_) markup_ = {"<del>", "</del>", "<ins>", "</ins>", escape_markdown};
  }

  enum section { added, removed, reworded, rebased, reused, worse, section_count };

  std::string text(std::string_view raw) const { return markup_.escape(raw); }
  std::string changes(const clause& before, const clause& after) const {
    const auto form = comparable(before, after);
    return mark_changes(before.*form, after.*form, markup_);
  }

  void add(section under, const clause& subject, const std::string& detail) {
    const std::string place = " (" + text(to_string(subject.where)) + ")";
    items_[under].push_back(markdown_ ? "- **" + text(subject.id) + "**" + place + ": " + detail
                                      : "  " + text(subject.id) + place + "\n    " + detail);
  }

  void add_tests_to_review(section under, const model& source, const clause& subject) {
    for (const std::size_t index : subject.tests) {
      const test& tagged = source.tests[index];
      items_[under].back() += (markdown_ ? "\n  - review: " : "\n    review: ") +
                              text(full_name(tagged)) + " (" + text(to_string(tagged.where)) + ")";
    }
  }

  diff_report finish() const {
    constexpr const char* titles[] = {"Added",
                                      "Removed",
                                      "Reworded",
                                      "Basis changed",
                                      "Retired ids used again",
                                      "Results that got worse"};
    std::vector<std::string> parts;
    for (int under = 0; under < section_count; ++under) {
      if (items_[under].empty()) continue;
      const std::string title = titles[under] + (" (" + std::to_string(items_[under].size()) + ")");
      parts.push_back((markdown_ ? "### " + title + "\n\n" : title + "\n") +
                      join(items_[under], "\n") + "\n");
    }
    return {parts.empty() ? "No clause changed, and no result got worse.\n"
                          : valid_text(join(parts, "\n")),
            !items_[reused].empty() || !items_[worse].empty()};
  }

private:
  bool markdown_;
  diff_markup markup_;
  std::vector<std::string> items_[section_count];
};

/// The statuses are declared from best to worst.
std::vector<std::string> regressions(const clause& before, const clause& after) {
  std::vector<std::string> found;
  const auto compare = [&](const std::string& scope, status was, status is) {
    if (is > was) found.push_back(scope + to_string(was) + " → " + to_string(is));
  };
  compare("", before.overall, after.overall);
  for (const auto& [name, was] : before.results) {
    const auto is = after.results.find(name);
    if (is != after.results.end())
      compare("on " + name + " ", was, is->second);
    else if (was == status::verified)
      compare("on " + name + " ", was, status::untested);
  }
  if (before.mutant_counts.killed > 0 && after.mutant_counts.killed == 0) {
    const std::size_t outdated = after.mutant_counts.outdated;
    found.push_back(counted(before.mutant_counts.killed, "killed mutant") + " → none" +
                    (outdated ? " (" + std::to_string(outdated) + " outdated)" : ""));
  }
  return found;
}

} // namespace

diff_report diff(const model& before, const model& after, diff_format format) {
  change_list list(format);
  for (const clause& now : after.clauses) {
    const clause* was = before.find(now.id);
    if (!was) {
      list.add(change_list::added, now, list.text(now.text));
      continue;
    }
    if (const auto form = comparable(*was, now); was->*form != now.*form) {
      list.add(change_list::reworded, now, list.changes(*was, now));
      const bool has_tests = !now.tests.empty();
      list.add_tests_to_review(change_list::reworded, has_tests ? after : before,
                               has_tests ? now : *was);
    }
    if (was->basis && now.basis && was->basis != now.basis)
      list.add(change_list::rebased, now, to_string(*was->basis) + " → " + to_string(*now.basis));
    if (const auto worse = regressions(*was, now); !worse.empty())
      list.add(change_list::worse, now, list.text(join(worse, "; ")));
  }
  for (const clause& was : before.clauses) {
    if (after.find(was.id)) continue;
    list.add(change_list::removed, was, list.text(was.text));
    list.add_tests_to_review(change_list::removed, before, was);
  }
  for (const retired_clause& gone : before.retired)
    if (const clause* back = after.find(gone.id))
      list.add(change_list::reused, *back, "it once read: " + list.text(gone.text));
  return list.finish();
}

} // namespace clausetrace
