#include "citations.hpp"

#include "code_outline.hpp"
#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>

namespace clausetrace {
namespace {

void cite_in_line(std::vector<std::pair<std::string, citation>>& found, const std::string& pattern,
                  const location& where, std::string_view line, const code_outline& outline) {
  const std::string_view prefix = std::string_view(pattern).substr(0, pattern.find("ID"));
  const std::string_view suffix = std::string_view(pattern).substr(prefix.size() + 2);
  std::string_view rest = line;
  for (auto at = rest.find(prefix); at != rest.npos; at = rest.find(prefix)) {
    rest.remove_prefix(at + prefix.size());
    const auto end = suffix.empty() ? rest.find_first_of(" \t,.;)") : rest.find(suffix);
    found.emplace_back(
        rest.substr(0, end),
        citation{outline.code_at(where.line, line.size() - rest.size() - prefix.size()), where});
  }
}

/// For each file, the lines that hold instrumented code, and the tests that ran each of them.
class coverage {
public:
  void read(const project& setup, const std::string& file) {
    std::map<int, std::set<const std::string*>>* lines = nullptr;
    const std::string* name = nullptr;
    const std::vector<row> rows = read_rows(file);
    for (const auto& [number, text] : rows) {
      const std::string_view value = trim(std::string_view(text).substr(text.find(':') + 1));
      if (text.starts_with("TN:")) name = &*tests_.emplace(key(value)).first;
      if (text.starts_with("SF:")) lines = &files_[display_path(setup.root, std::string(value))];
      if (!text.starts_with("DA:")) continue;
      const auto fields = split(value, ',');
      if (!lines || !name || name->empty() || fields.size() < 2)
        throw input_error({file, number}, "expected TN:TEST, then SF:FILE, then DA:LINE,COUNT");
      auto& runners = (*lines)[to_int(fields[0], 0)];
      if (fields[1] != "0") runners.insert(name);
    }
    if (rows.empty() || trim(rows.back().text) != "end_of_record")
      throw input_error({file}, "this is no LCOV tracefile, or it is cut off");
  }

  /// The traces of those of the tests that were measured.
  std::vector<const std::string*> measured(const model& traced, const clause& subject) const {
    std::vector<const std::string*> found;
    for (const std::size_t index : subject.tests) {
      auto name = tests_.find(key(full_name(traced.tests[index])));
      if (name == tests_.end()) name = tests_.find(key(traced.tests[index].name));
      if (name != tests_.end()) found.push_back(&*name);
    }
    return found;
  }

  evidence between(const location& first, int last_line,
                   const std::vector<const std::string*>& tests) const {
    evidence verdict = evidence::unknown;
    const auto file = files_.find(first.file);
    if (file == files_.end()) return verdict;
    for (auto line = file->second.lower_bound(first.line);
         line != file->second.end() && line->first <= last_line; ++line) {
      verdict = evidence::not_executed;
      for (const std::string* name : tests)
        if (line->second.contains(name)) return evidence::executed;
    }
    return verdict;
  }

private:
  /// LCOV's own tools turn everything but letters and digits into underscores.
  static std::string key(std::string_view name) {
    std::string plain(trim(name));
    std::replace_if(
        plain.begin(), plain.end(), [](unsigned char c) { return !std::isalnum(c); }, '_');
    return plain;
  }

  std::set<std::string> tests_;
  std::map<std::string, std::map<int, std::set<const std::string*>>> files_;
};

evidence either(evidence a, evidence b) {
  return a == evidence::executed || b == evidence::unknown ? a : b;
}

} // namespace

std::vector<std::pair<std::string, citation>>
citations_in(const project& setup, const std::string& file, std::string_view text) {
  const auto may_cite = [&](std::string_view pattern) {
    return contains(text, pattern.substr(0, pattern.find("ID")));
  };
  std::vector<std::pair<std::string, citation>> found;
  if (std::ranges::none_of(setup.code.patterns, may_cite)) return found;
  const auto lines = split(text, '\n');
  const code_outline outline(text, family_of(file));
  for (location where{file}; where.line <= static_cast<int>(lines.size()); ++where.line)
    for (const std::string& pattern : setup.code.patterns)
      cite_in_line(found, pattern, where, lines[where.line - 1], outline);
  return found;
}

bool add_citation(model& traced, const std::string& id, const citation& cited) {
  clause* subject = traced.find(id);
  if (subject)
    subject->code.push_back(cited);
  else
    traced.report("unknown-citation", cited.where,
                  "the code cites '" + shorten(id, 200) + "', but " + explain_unknown(traced, id));
  return subject != nullptr;
}

void read_citations(const project& setup, model& traced) {
  for (const std::string& file : expand(setup.root, setup.code.files))
    if (is_file(file))
      for (const auto& [id, cited] :
           citations_in(setup, display_path(setup.root, file), read_text(file)))
        add_citation(traced, id, cited);
}

void add_citations(const project& setup, model& spec) {
  std::vector<finding> earlier = spec.findings;
  read_citations(setup, spec);
  spec.findings = std::move(earlier);
}

void apply_coverage(const project& setup, model& traced) {
  if (setup.code.coverage.empty()) return;
  coverage traces;
  for (const std::string& pattern : setup.code.coverage) {
    const std::vector<std::string> files = expand(setup.root, pattern);
    if (files.empty()) throw input_error({pattern}, "there is no such coverage file");
    for (const std::string& file : files) traces.read(setup, file);
  }

  std::multimap<std::pair<std::string_view, int>, const definition*> declared;
  for (const definition& entity : traced.definitions)
    declared.insert({{entity.declaration.file, entity.declaration.line}, &entity});

  for (clause& subject : traced.clauses) {
    const auto tests = traces.measured(traced, subject);
    if (tests.empty()) continue;
    for (citation& cited : subject.code) {
      const int last = std::max(cited.last_line, cited.end_of_following);
      cited.executed = traces.between(cited.where, last, tests);
      // What is only declared in the cited lines has its body elsewhere.
      const auto end = declared.upper_bound({cited.where.file, last});
      for (auto at = declared.lower_bound({cited.where.file, cited.where.line}); at != end; ++at)
        cited.executed = either(
            cited.executed, traces.between(at->second->body, at->second->body_last_line, tests));
      subject.executed = either(subject.executed, cited.executed);
    }
    if (subject.executed != evidence::not_executed) continue;
    if (tests.size() < subject.tests.size()) {
      subject.executed = evidence::unknown;
      continue;
    }
    const auto missed = std::find_if(subject.code.begin(), subject.code.end(), [](auto& cited) {
      return cited.executed == evidence::not_executed;
    });
    traced.report("unexecuted-code", subject.where,
                  "the tests of clause '" + subject.id +
                      "' never execute the code that cites it, at " + to_string(missed->where));
  }
}

} // namespace clausetrace
