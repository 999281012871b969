#include "website.hpp"

#include "code_text.hpp"
#include "markup.hpp"
#include "text.hpp"

#include <ranges>

// What the search looks through. share/assets/search-ranking.js reads it.
namespace clausetrace {
namespace {

/// Longer code does so much that its messages say little about the clause that it cites.
constexpr int max_message_lines = 40;

struct search_entry {
  std::string kind, path, name, text;
  std::string place{}; ///< Where a hit lies, or what kind of declaration it is.
  std::string key{};   ///< A clause's status, or the anchor of a section.
};

std::string script_string(std::string_view text) {
  return '"' + replace_all(replace_all(one_line(valid_text(text)), "\\", "\\\\"), "\"", "\\\"") +
         '"';
}

void add_page(std::vector<search_entry>& entries, const page& subject, const std::string& place) {
  for (const passage& found : passages_of(subject.html))
    if (found.id.empty())
      entries.push_back(
          {"page", subject.path, subject.title, subject.description + " " + found.text, place});
    else
      entries.push_back({found.is_term ? "term" : "section", subject.path + "#" + found.id,
                         found.title, found.text, subject.title, found.id});
}

void add_clauses(std::vector<search_entry>& entries, const model& traced) {
  for (const clause& subject : traced.clauses)
    entries.push_back({"clause", "clause/" + subject.id + ".html", subject.id, subject.text,
                       traced.pages[subject.page].title, to_string(subject.overall)});
  for (const retired_clause& gone : traced.retired)
    entries.push_back({"retired", "clause/" + gone.id + ".html", gone.id, gone.text});
}

void add_api(std::vector<search_entry>& entries, const model& traced) {
  std::set<std::string_view> names;
  for (const api_entity& entity : traced.api)
    if (names.insert(entity.name).second)
      entries.push_back({"api", href_of(entity).substr(std::size("../") - 1), entity.name,
                         entity.summary, entity.kind});
}

/// A test leads to the page of its first clause, which shows its source and results.
void add_tests(std::vector<search_entry>& entries, const model& traced) {
  for (const test& subject : traced.tests)
    for (const std::string& id : subject.clauses)
      if (traced.find(id)) {
        entries.push_back({"test", "clause/" + id + ".html", full_name(subject), "", id});
        break;
      }
}

void add_upstream(std::vector<search_entry>& entries, const model& traced,
                  const std::string& standard) {
  std::map<std::string_view, std::string> covering;
  for (const clause& subject : traced.clauses)
    for (const std::string& anchor : subject.upstream) covering[anchor] += subject.id + " ";
  for (const upstream_section& section : traced.upstream)
    entries.push_back({"upstream", "report/upstream.html#" + escape_uri(section.anchor),
                       section.number + " " + section.title,
                       covering[section.anchor] + section.reason, standard, section.anchor});
}

} // namespace

std::map<std::string, std::string> website::find_messages() const {
  std::map<std::string, std::string> messages;
  for (const auto& [id, examples] : breaches_.all())
    for (const breach& example : examples)
      if (!example.headline.empty()) messages.emplace(example.headline, id);

  // Where cited code lies within cited code, a message belongs to the inner clause.
  std::multimap<int, std::pair<const citation*, const clause*>> by_length;
  for (const clause& subject : model_.clauses)
    for (const citation& cited : subject.code)
      if (const int length = cited.last_line - cited.first_line + 1; length <= max_message_lines)
        by_length.emplace(length, std::pair{&cited, &subject});
  for (const auto& [length, place] : by_length) {
    const auto& [cited, subject] = place;
    const source_file* source = sources_.find(cited->where.file);
    if (!source) continue;
    std::string code;
    for (const std::string_view line :
         source->lines | std::views::drop(cited->first_line - 1) | std::views::take(length))
      code.append(line).append("\n");
    for (const std::string& sentence : quoted_sentences(code))
      messages.emplace(sentence, subject->id);
  }
  return messages;
}

void website::write_search_index() {
  // Of two equal hits the earlier wins, so the pages come in the order of the site.
  std::vector<search_entry> entries;
  add_api(entries, model_);
  for (const site_part& part : parts_)
    for (const chapter& group : part.chapters)
      for (const std::size_t index : group.pages)
        add_page(entries, model_.pages[index], part.title);
  for (const report_page& report : reports_)
    entries.push_back({"page", report.path, report.title, report.description});
  add_clauses(entries, model_);
  add_upstream(entries, model_, standard());
  add_tests(entries, model_);
  for (const auto& [message, id] : find_messages()) entries.push_back({"message", "", id, message});

  std::string script = "clausetraceIndex([\n";
  for (const auto& [kind, path, name, text, place, key] : entries) {
    std::vector<std::string> fields;
    for (const std::string* field : {&kind, &path, &name, &text, &place, &key})
      fields.push_back(script_string(*field));
    script += "[" + join(fields, ",") + "],\n";
  }
  write_file("assets/search-index.js", script + "]);\n");
}

} // namespace clausetrace
