#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>

// Compares the clauses with the standard that they derive from.
namespace clausetrace {
namespace {

/// The sections of a table, each with its line. The header row names the columns.
std::vector<std::pair<int, upstream_section>> read_sections(const std::string& file) {
  std::vector<std::pair<int, upstream_section>> sections;
  std::vector<std::string> header;
  for (const auto& [line, text] : read_rows(file)) {
    if (!contains(header, "anchor")) {
      header = fields_of(lower_case(text));
      continue;
    }
    const std::vector<std::string> fields = fields_of(text);
    const auto field = [&](const char* name) {
      const std::size_t column = std::find(header.begin(), header.end(), name) - header.begin();
      return column < std::min(header.size(), fields.size()) ? fields[column] : "";
    };
    if (field("anchor").empty() || field("title").empty())
      throw input_error({file, line}, "this row lacks an anchor or a title");
    sections.push_back({line, {field("number"), field("anchor"), field("title"), field("reason")}});
  }
  if (sections.empty())
    throw input_error({file},
                      "expected rows under the tab-separated header: number, anchor, title");
  return sections;
}

void read_omissions(const project& setup, model& traced) {
  const std::string file = resolve(setup.root, setup.upstream.omissions);
  std::map<std::string, upstream_section*> by_anchor;
  for (upstream_section& section : traced.upstream) by_anchor[section.anchor] = &section;
  for (const auto& [line, text] : read_versioned_rows(file, "clausetrace-omissions", 1)) {
    const std::vector<std::string> fields = fields_of(text);
    if (fields.size() != 3 || contains(fields, ""))
      throw input_error({file, line},
                        "expected 3 fields separated by tabs: anchor, statement, reason");
    if (const auto section = by_anchor.find(fields[0]); section != by_anchor.end())
      section->second->omissions.push_back({fields[1], fields[2]});
    else
      traced.report("unknown-upstream", {display_path(setup.root, file), line},
                    "'" + fields[0] + "' is not in the list of sections");
  }
}

void check_sections(const project& setup, model& traced) {
  const std::string file = resolve(setup.root, setup.upstream.sections);
  std::set<std::string> cited, listed;
  for (const clause& subject : traced.clauses)
    cited.insert(subject.upstream.begin(), subject.upstream.end());

  for (const auto& [line, section] : read_sections(file)) {
    listed.insert(section.anchor);
    traced.upstream.push_back(section);
    if (!cited.contains(section.anchor) && section.reason.empty())
      traced.report("uncovered-upstream", {display_path(setup.root, file), line},
                    "no clause covers " + section.number + " " + section.title + " (" +
                        section.anchor + ")");
  }
  for (const clause& subject : traced.clauses)
    for (const std::string& anchor : subject.upstream)
      if (listed.insert(anchor).second)
        traced.report("unknown-upstream", subject.where,
                      "'" + anchor + "' is not in " + display_path(setup.root, file));
}

} // namespace

void read_upstream(const project& setup, model& traced) {
  if (!setup.upstream.sections.empty()) check_sections(setup, traced);
  if (!setup.upstream.omissions.empty()) read_omissions(setup, traced);
}

void check_bases(model& traced) {
  const auto is = [&](clause_basis basis) {
    return [&traced, basis](const std::string& id) {
      const clause* tagged = traced.find(id);
      return tagged && tagged->basis == basis;
    };
  };
  if (std::ranges::none_of(traced.clauses, is(clause_basis::choice), &clause::id)) return;

  for (const clause& subject : traced.clauses)
    if (!subject.basis)
      traced.report("missing-basis", subject.where,
                    "clause '" + subject.id + "' has neither an upstream section nor a basis");
  for (const test& subject : traced.tests) {
    const auto required = std::ranges::find_if(subject.clauses, is(clause_basis::required));
    const auto choice = std::ranges::find_if(subject.clauses, is(clause_basis::choice));
    if (required != subject.clauses.end() && choice != subject.clauses.end())
      traced.report("mixed-basis", subject.where,
                    "test '" + full_name(subject) + "' would fail the required '" + *required +
                        "' in an implementation that only differs in the choice '" + *choice + "'");
  }
}

} // namespace clausetrace
