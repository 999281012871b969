#include "website.hpp"

#include "code_text.hpp"
#include "text.hpp"

#include <algorithm>

// Mutants: in the panel of a clause, on the home page, and on a page of their own.
namespace clausetrace {
namespace {

/// How many mutants a panel shows in the text, and how many before the fold on its own page.
constexpr std::size_t mutants_in_text = 2, mutants_unfolded = 8;
constexpr std::size_t max_diff_lines = 8;

/// Whether a change that starts at `at` would split a word, an operator or a character.
bool splits_token(std::string_view text, std::size_t at) {
  if (at == 0 || at >= text.size()) return false;
  const auto is_operator = [](char c) { return contains("<>=!&|+-", std::string_view(&c, 1)); };
  return is_continuation(text[at]) || (is_in_name(text[at - 1]) && is_in_name(text[at])) ||
         (is_operator(text[at - 1]) && is_operator(text[at]));
}

/// The lengths of what two texts share at their start and at their end, in whole tokens.
std::pair<std::size_t, std::size_t> shared_ends(std::string_view a, std::string_view b) {
  auto head = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  while (splits_token(a, head) || splits_token(b, head)) --head;
  std::size_t tail = 0;
  while (head + tail < std::min(a.size(), b.size()) &&
         a[a.size() - 1 - tail] == b[b.size() - 1 - tail])
    ++tail;
  while (splits_token(a, a.size() - tail) || splits_token(b, b.size() - tail)) --tail;
  return {head, tail};
}

/// One side of a diff, with the changed part marked and without the first line's indentation.
std::string diff_side(const mutated_code& code, std::string_view text,
                      std::pair<std::size_t, std::size_t> shared) {
  const std::size_t changed_end = text.size() - shared.second;
  std::string html = escape_html(code.before + std::string(text.substr(0, shared.first)));
  std::vector<std::string> marked;
  for (const std::string_view line :
       split(text.substr(shared.first, changed_end - shared.first), '\n')) {
    const std::size_t indent =
        marked.empty() ? 0 : std::min(line.find_first_not_of(" \t"), line.size());
    marked.push_back(
        std::string(line.substr(0, indent)) +
        (indent == line.size() ? "" : "<b>" + escape_html(line.substr(indent)) + "</b>"));
  }
  html += join(marked, "\n") + escape_html(std::string(text.substr(changed_end)) + code.after);

  const std::string margin = code.before.substr(0, code.before.find_first_not_of(" \t"));
  const auto lines = split(html, '\n');
  const auto changed =
      static_cast<std::size_t>(std::ranges::count(text.substr(0, shared.first), '\n'));
  const std::size_t first = lines.size() > max_diff_lines ? changed : 0;
  std::vector<std::string> shown(first > 0 ? 1 : 0, "…");
  for (std::size_t at = first; at < std::min(lines.size(), first + max_diff_lines); ++at) {
    std::string_view line = lines[at].substr(lines[at].starts_with(margin) ? margin.size() : 0);
    // A macro's lines are padded up to their backslashes.
    if (line.ends_with(" \\")) line = line.substr(0, line.find_last_not_of(" \\") + 1);
    shown.emplace_back(line);
  }
  if (lines.size() > first + max_diff_lines) shown.emplace_back("…");
  return join(shown, "\n");
}

view describe_diff(const mutant& subject) {
  const mutated_code code = subject.code.value_or(mutated_code{});
  const auto shared = shared_ends(code.original, subject.replacement.value_or(""));
  const bool has_added = subject.replacement && (subject.code || !subject.replacement->empty());
  return view{{"removed", diff_side(code, code.original, shared)},
              {"added", diff_side(code, subject.replacement.value_or(""), shared)}}
      .flag("has_removed", subject.code.has_value())
      .flag("has_added", has_added)
      .flag("has_diff", subject.code || has_added);
}

std::vector<view> describe_counts(const mutant_tally& counts) {
  std::vector<view> states;
  for (const fate kind : {fate::killed, fate::survived, fate::equivalent, fate::outdated})
    if (counts.of(kind) > 0)
      states.push_back({{"state", to_string(kind)}, {"count", std::to_string(counts.of(kind))}});
  return states;
}

} // namespace

view website::describe_mutant(const judged_mutant& judged) const {
  const mutant& subject = model_.mutants[judged.index];
  view values = describe_diff(subject);
  values.set("state", to_string(judged.result))
      .set("why", judged.why)
      .set("mutator", subject.mutator)
      .set("description", subject.description)
      .set("place", subject.code               ? to_string(subject.where)
                    : subject.function.empty() ? subject.where.file
                                               : subject.function + " in " + subject.where.file)
      .set("source", subject.code ? sources_.href_of_line(subject.where) : "");
  if (judged.killer) {
    const test& killer = model_.tests[*judged.killer];
    values.set("killer", full_name(killer))
        .set("killer_source", sources_.href_of_range(sources_.range_of(killer)));
  }
  return values;
}

std::string website::render_mutants(const clause& subject, bool on_own_page) const {
  if (subject.mutants.empty()) return "";
  const std::size_t unfolded =
      on_own_page ? std::max(mutants_unfolded, subject.mutant_counts.survived) : mutants_in_text;
  std::string shown, folded;
  for (std::size_t at = 0; at < subject.mutants.size() && (on_own_page || at < unfolded); ++at)
    (at < unfolded ? shown : folded) +=
        templates_.render("mutant", describe_mutant(subject.mutants[at]));
  const std::size_t rest = subject.mutants.size() - std::min(subject.mutants.size(), unfolded);
  return templates_.render("mutants", view{{"id", subject.id},
                                           {"shown", shown},
                                           {"folded", folded},
                                           {"rest", rest ? counted(rest, "more mutant") : ""}}
                                          .flag("own", on_own_page)
                                          .list("states", describe_counts(subject.mutant_counts)));
}

std::string website::render_mutation_score(const std::string& root) const {
  if (model_.mutants.empty()) return "";
  const mutation_score score = score_mutants(model_);
  const mutant_tally& counts = score.mutants;
  std::vector<std::string> used{"mutant"};
  for (const fate kind : {fate::killed, fate::survived, fate::equivalent, fate::outdated})
    if (counts.of(kind) > 0) used.push_back(to_string(kind));
  const auto number = [](std::size_t count) { return count ? std::to_string(count) : ""; };
  return templates_.render("mutation-score",
                           view{{"root", root},
                                {"guarded", std::to_string(score.guarded)},
                                {"unguarded", number(score.verified - score.guarded)},
                                {"verified", std::to_string(score.verified)},
                                {"killed", std::to_string(counts.killed)},
                                {"survived", number(counts.survived)},
                                {"counted", std::to_string(counts.killed + counts.survived)},
                                {"legend", words_.legend(used, root)}}
                               .list("states", describe_counts(counts)));
}

void website::write_mutants() {
  if (model_.mutants.empty()) return;
  std::vector<view> chapters;
  std::set<std::size_t> listed;
  for (const auto& [group, clauses] : clauses_by_chapter()) {
    std::vector<view> unguarded, outdated, survivors;
    for (const clause* subject : clauses) {
      const mutant_tally& counts = subject->mutant_counts;
      if (subject->overall == status::verified && counts.killed == 0)
        unguarded.push_back(view{{"id", subject->id}}.list("states", describe_counts(counts)));
      if (counts.outdated > 0) outdated.push_back({{"id", subject->id}});
      std::string html;
      for (const judged_mutant& one : subject->mutants)
        if (one.result == fate::survived && model_.mutants[one.index].overall == fate::survived &&
            listed.insert(one.index).second)
          html += templates_.render("mutant", describe_mutant(one));
      if (!html.empty()) survivors.push_back({{"id", subject->id}, {"html", html}});
    }
    if (unguarded.empty() && outdated.empty() && survivors.empty()) continue;
    chapters.push_back(
        view{{"title", group->title}, {"anchor", "chapter." + std::to_string(chapters.size() + 1)}}
            .list("unguarded", std::move(unguarded))
            .list("outdated", std::move(outdated))
            .list("survivors", std::move(survivors)));
  }
  write_page("report/mutants.html", "Mutants",
             templates_.render("mutant-report", view{{"score", render_mutation_score("../")}}.list(
                                                    "chapters", std::move(chapters))));
}

} // namespace clausetrace
