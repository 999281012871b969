#include "present.hpp"

#include "citations.hpp"
#include "files.hpp"
#include "schema.hpp"
#include "source_finder.hpp"
#include "text.hpp"

#include <algorithm>

// Ties the mutants of a report to clauses, and notes what the tests of each clause did to them.
namespace clausetrace {
namespace {

/// A column beyond the end of its line stands for that end.
std::size_t offset_of(const anchored_text& code, reported_position at, bool counts_bytes) {
  if (at.line > code.line_count()) return code.text().size();
  const text_span line = code.span_of_line(at.line);
  const std::string& text = code.text();
  std::size_t offset = line.begin;
  for (int column = 1; column < at.column && offset < line.end;) {
    const std::size_t first = offset++;
    while (offset < line.end && is_continuation(text[offset])) ++offset;
    const int bytes = static_cast<int>(offset - first);
    column += counts_bytes ? bytes : bytes == 4 ? 2 : 1;
  }
  return offset;
}

/// What takes the place of `anchored`, so that the result is that of replacing `reported`.
std::string refit(std::string_view replacement, const std::string& text, text_span reported,
                  text_span anchored) {
  if (anchored.begin < reported.begin)
    return text.substr(anchored.begin, anchored.end - anchored.begin).append(replacement);
  return std::string(anchored.begin == anchored.end ? replacement : trim(replacement));
}

class mutation_reader {
public:
  mutation_reader(present_project& today, const test_finder& finder, const std::string& file)
      : today_(today), traced_(today.traced), finder_(finder), file_(file),
        report_(parse_mutation_report(file)), paths_(today.setup.root) {}

  trial_set read() {
    for (const reported_test_file& listed : report_.test_files) read_tests(listed);
    for (const mutated_file& mutated : report_.files) read_mutants(mutated);
    warn(absent_files_, "file", "that the project lacks");
    warn(absent_tests_, "killing test", "that the results lack");
    if (has_kills_ && !names_killers_)
      report("this report has no 'killedBy', so it cannot credit a kill to any test or clause");
    return std::move(tried_);
  }

private:
  void report(const std::string& message) {
    traced_.report("uncredited-mutants", {display_path(today_.setup.root, file_)}, message);
  }

  void warn(const std::set<std::string>& names, const char* noun, const char* fault) {
    if (names.empty()) return;
    report("this report names " + counted(names.size(), noun) + " " + fault + ", such as '" +
           shorten(*names.begin(), 200) + "'");
  }

  /// The model's name for a file of the report; empty if there is no such file.
  std::string locate(const std::string& path) {
    if (path.empty()) return "";
    std::vector<std::string> spellings{path};
    if (!report_.root.empty() && !path.starts_with('/'))
      spellings.insert(spellings.begin(), report_.root + "/" + path);
    std::string outside;
    for (const std::string& spelling : spellings) {
      const std::string& found = paths_.find(replace_all(spelling, "\\", "/"), file_);
      if (!is_file(resolve(today_.setup.root, found))) continue;
      if (!found.starts_with('/')) return found;
      outside = found;
    }
    return outside;
  }

  void read_tests(const reported_test_file& listed) {
    const std::string file = locate(listed.path), earlier = without_spaces(listed.source);
    const bool comparable = !file.empty() && !earlier.empty();
    for (auto [id, named] : listed.tests) {
      named.file = file;
      const known_test& known = tests_[id] = {named.name, finder_.find(named)};
      for (const std::size_t index : known.matches)
        if (comparable && !traced_.tests[index].has_source) file_of_test_[index] = file;
    }
    if (comparable) earlier_tests_[file] = earlier;
  }

  /// The key that a test had in this run, which is no key of today's if it has changed since.
  const std::string& key_in_run(std::size_t index) {
    std::string& key = keys_[index];
    if (!key.empty()) return key;
    key = today_.key_of(index);
    const test& subject = traced_.tests[index];
    const location where = subject.has_source ? subject.where : location{file_of_test_[index]};
    const auto earlier = earlier_tests_.find(where.file);
    if (earlier != earlier_tests_.end() &&
        !contains(earlier->second, today_.sources.text_of(subject.name, where)))
      key = short_digest(key);
    return key;
  }

  const std::string& key_in_run(const clause& subject) {
    std::string& key = clause_keys_[subject.id];
    if (!key.empty()) return key;
    tried_clause state{subject.id, {}};
    for (const std::size_t index : subject.tests) state.tests.insert(key_in_run(index));
    key = short_digest(subject.id + ' ' + join({state.tests.begin(), state.tests.end()}, " "));
    tried_.clauses[key] = std::move(state);
    return key;
  }

  struct known_test {
    std::string name;
    std::vector<std::size_t> matches;
  };

  /// An id that the report does not list may itself be a name.
  const known_test& test_of(const std::string& id) {
    const auto [entry, is_new] = tests_.try_emplace(id);
    if (is_new) entry->second = {id, finder_.find({id})};
    return entry->second;
  }

  /// Those of the tests that have the clause's tag. Of namesakes, all must have it.
  std::vector<std::size_t> own_tests(const std::vector<std::string>& ids, const clause& subject) {
    std::vector<std::size_t> own;
    for (const std::string& id : ids) {
      const std::vector<std::size_t>& matches = test_of(id).matches;
      if (!matches.empty() && std::ranges::all_of(matches, [&](std::size_t index) {
            return contains(traced_.tests[index].clauses, subject.id);
          }))
        own.push_back(matches.front());
    }
    return own;
  }

  trial try_clause(const reported_mutant& given, const clause& subject) {
    using enum trial_result;
    trial outcome{key_in_run(subject)};
    const auto end_with = [&](trial_result result, const std::vector<std::size_t>& killers = {}) {
      outcome.result = result;
      for (const std::size_t index : killers) {
        outcome.killers.push_back(key_in_run(index));
        tried_.tests[outcome.killers.back()] = full_name(traced_.tests[index]);
      }
      std::ranges::sort(outcome.killers);
      return outcome;
    };
    if (given.status == "Ignored") return end_with(equivalent);
    const bool died = is_one_of(given.status, "Killed Timeout");
    if (const auto killers = own_tests(given.killed_by, subject); died && !killers.empty())
      return end_with(killed, killers);
    const std::vector<std::size_t> reaching = own_tests(given.covered_by, subject);
    if (given.status == "NoCoverage" || (reaching.empty() && !given.covered_by.empty()))
      return end_with(died && !given.killed_by.empty() ? others : unreached);
    if (!died) return end_with(survived);
    if (!given.killed_by.empty()) return end_with(others);
    const bool only_own = !reaching.empty() && reaching.size() == given.covered_by.size();
    return given.status == "Timeout" && only_own ? end_with(timed_out, reaching)
                                                 : end_with(unnamed);
  }

  void read_mutants(const mutated_file& mutated) {
    std::string file = locate(mutated.path);
    if (file.empty()) {
      if (!mutated.mutants.empty()) absent_files_.insert(mutated.path);
      file = display_path(today_.setup.root, mutated.path);
    }
    const cited_text& present = today_.code(file);
    std::optional<cited_text> earlier;
    if (!mutated.source.empty() && mutated.source != present.text()) {
      earlier.emplace(mutated.source, family_of(file));
      for (const auto& [id, cited] : citations_in(today_.setup, file, mutated.source))
        earlier->tie(id, cited);
    }
    const cited_text& seen = earlier ? *earlier : present;
    if (seen.text().empty()) return;
    for (const reported_mutant& given : mutated.mutants) {
      if (is_one_of(given.status, "CompileError RuntimeError Pending") ||
          (given.status == "Ignored" && given.reason.empty()))
        continue;
      if (given.start.line > seen.line_count())
        throw input_error({file_}, "mutant '" + shorten(given.id, 80) + "' starts on line " +
                                       std::to_string(given.start.line) + ", past the end of " +
                                       mutated.path);
      note_killers(given);
      add_mutant(given, file, seen, present);
    }
  }

  void note_killers(const reported_mutant& given) {
    has_kills_ |= given.status == "Killed";
    names_killers_ |= !given.killed_by.empty();
    for (const std::string& id : given.killed_by)
      if (test_of(id).matches.empty()) absent_tests_.insert(test_of(id).name);
  }

  void add_mutant(const reported_mutant& given, const std::string& file, const cited_text& seen,
                  const cited_text& present) {
    const text_span span{offset_of(seen, given.start, report_.counts_bytes),
                         offset_of(seen, given.end, report_.counts_bytes)};
    const std::optional<anchor> place = seen.anchor_of(span);
    const std::optional<text_span> then = place ? seen.find(*place) : std::nullopt;
    if (!place || !then) return;
    tried_mutant added{file, *place, given.mutator, given.description, std::nullopt, "", {}};
    if (given.replacement) added.replacement = refit(*given.replacement, seen.text(), span, *then);
    if (given.status == "Ignored") added.reason = given.reason;
    const std::optional<text_span> now = present.find(*place);
    for (const std::string& id :
         now ? present.clauses_at(now->begin) : seen.clauses_at(then->begin))
      if (const clause* subject = traced_.find(id))
        added.trials.push_back(try_clause(given, *subject));
    tried_.mutants.push_back(std::move(added));
  }

  present_project& today_;
  model& traced_;
  const test_finder& finder_;
  std::string file_;
  mutation_report report_;
  source_finder paths_;
  trial_set tried_;
  std::map<std::string, known_test> tests_;          ///< By the report's id.
  std::map<std::string, std::string> earlier_tests_; ///< By file: its source in the run.
  std::map<std::size_t, std::string> file_of_test_;  ///< Where only this report tells it.
  std::map<std::size_t, std::string> keys_;
  std::map<std::string, std::string> clause_keys_;
  std::set<std::string> absent_files_, absent_tests_;
  bool has_kills_ = false, names_killers_ = false;
};

} // namespace

trial_set read_mutation_reports(present_project& today) {
  const project& setup = today.setup;
  trial_set all;
  if (setup.mutants.reports.empty()) return all;
  for (const std::string& pattern : setup.mutants.reports)
    if (expand(setup.root, pattern).empty())
      throw input_error({display_path(setup.root, pattern)}, "there is no such mutation report");
  const test_finder finder(today.traced);
  for (const std::string& file : expand(setup.root, setup.mutants.reports))
    merge(all, mutation_reader(today, finder, file).read(), merge_rule::best);
  return all;
}

} // namespace clausetrace
