#include "files.hpp"
#include "reports/report.hpp"
#include "source_finder.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace clausetrace {
namespace {

constexpr const char* not_run_note = "/not-run.txt";

/// The id in a tag such as `clause:ID`. A tag that is nearly one gives an id that no clause has.
std::optional<std::string> tagged_id(const std::string& tag) {
  constexpr std::string_view word = "clause";
  const auto colon = tag.find(':');
  if (colon == tag.npos || colon > 2 * word.size()) return std::nullopt;
  const std::string prefix = lower_case(tag.substr(0, colon));
  if (prefix == word) return tag.substr(colon + 1);
  if (prefix.starts_with('c') && prefix != "class" && prefix != "case" && prefix != "cause" &&
      edit_distance(prefix, word) <= 2)
    return tag;
  return std::nullopt;
}

/// Of several runs of one test on one target, a failure counts first; a pass beats a skip.
int weight(outcome result) {
  constexpr outcome ascending[] = {outcome::not_run, outcome::skipped, outcome::empty,
                                   outcome::passed, outcome::failed};
  return static_cast<int>(std::find(std::begin(ascending), std::end(ascending), result) -
                          ascending);
}

bool is_hidden(const reported_test& listed) {
  return contains(listed.tags, ".") || contains(listed.tags, "!benchmark");
}

/// Gathers the reports of all targets into one list of tests.
class collector {
public:
  collector(const project& setup, model& traced)
      : setup_(setup), traced_(traced), sources_(setup.root) {
    for (const result_source& source : setup.results)
      for (std::string& path : expand(setup.root, source.path)) named_.insert(std::move(path));
  }

  void read(const result_source& source) {
    target& where = target_named(source.target);
    const std::size_t known = reports_.size();
    for (const std::string& path : expand(setup_.root, source.path))
      if (is_folder(path))
        read_folder(path, where);
      else
        keep(path, read_report(path), where);
    if (reports_.size() == known && where.not_run.empty())
      traced_.report("unusable-input", {display_path(setup_.root, source.path)},
                     "there is no report here for target '" + where.name +
                         "'; run the tests first");
  }

  /// Adds the tests to the model. What a report proves depends on the lists, so this comes last.
  void finish() {
    std::set<test_key> listed, ran;
    for (const kept_report& kept : reports_)
      for (const reported_test& entry : kept.content.tests)
        (entry.only_listed ? listed : ran).insert(key_of(kept, entry));

    for (kept_report& kept : reports_) {
      const std::vector<reported_test>& tests = kept.content.tests;
      const auto is_listed = [&](auto& entry) { return listed.contains(key_of(kept, entry)); };
      if (kept.content.ended_early && !std::all_of(tests.begin(), tests.end(), is_listed))
        withdraw_passes(kept.content, "its program ended early, and no list names the lost tests");
      for (const reported_test& entry : tests)
        if (!entry.only_listed)
          add_run(kept, entry, entry.run);
        else if (!ran.contains(key_of(kept, entry)))
          add_run(kept, entry, lost_run(entry, target_named(kept.target)));
    }
  }

private:
  struct kept_report {
    std::string file, target;
    report content;
  };

  /// What a list and a run both say of a test: its target, its class or else its place, its name.
  using test_key = std::tuple<std::string, std::string, std::string>;

  test_key key_of(const kept_report& kept, const reported_test& entry) {
    const location where{sources_.find(entry.where.file, kept.file), entry.where.line};
    return {kept.target, entry.class_name.empty() ? to_string(where) : entry.class_name,
            entry.name};
  }

  /// The run of a listed test that no report mentions.
  static test_run lost_run(const reported_test& listed, const target& where) {
    if (!where.not_run.empty()) return {outcome::not_run, where.not_run};
    if (is_hidden(listed)) return {outcome::not_run, "this test is hidden"};
    return {outcome::failed, "no result: its program crashed, hung or stopped early"};
  }

  target& target_named(const std::string& name) {
    for (target& known : traced_.targets)
      if (known.name == name) return known;
    return traced_.targets.emplace_back(target{name});
  }

  /// Whether `file`, or a folder between it and `folder`, is named as results in its own right.
  bool is_named_below(const std::string& folder, std::string file) const {
    for (; file.size() > folder.size(); file = parent_folder(file))
      if (named_.contains(file)) return true;
    return false;
  }

  void read_folder(const std::string& folder, target& where) {
    read_notes(folder, where);
    const bool has_run = !is_file(folder + not_run_note);
    std::vector<std::string> foreign;
    for (const std::string& file : expand(folder, reports_in_folder)) {
      const bool is_nested = parent_folder(file) != folder;
      if (is_folder(file) || (is_nested && is_named_below(folder, file))) continue;
      report content = read_report(file);
      if (!has_run) withdraw_passes(content, "its report is left over from another run");
      if (is_nested && content.foreign)
        foreign.push_back(display_path(setup_.root, file));
      else
        keep(file, std::move(content), where);
    }
    if (!foreign.empty())
      traced_.report("unread-file", {foreign.front()},
                     "this is no Catch2 or JUnit XML report; the results of target '" + where.name +
                         "' have " + counted(foreign.size(), "such file") + " in subfolders");
  }

  void read_notes(const std::string& folder, target& where) {
    if (is_file(folder + "/commit.txt")) where.commit = one_line(read_text(folder + "/commit.txt"));
    const std::string note = folder + not_run_note;
    if (!is_file(note)) return;
    where.not_run = one_line(read_text(note));
    if (where.not_run.empty()) where.not_run = "no reason was given";
    traced_.report("target-not-run", {display_path(setup_.root, note)},
                   "target '" + where.name + "' did not run: " + where.not_run);
  }

  void keep(const std::string& file, report content, target& where) {
    const std::string shown = display_path(setup_.root, file);
    for (const report_problem& problem : content.problems)
      traced_.report(problem.rule, {shown, problem.line}, problem.message);
    reports_.push_back({shown, where.name, std::move(content)});
    if (where.not_run.empty())
      where.date = std::max(where.date, format_date(modification_time(file) / 1'000'000'000));
  }

  void add_run(const kept_report& kept, const reported_test& entry, test_run run) {
    test& subject = test_of(entry, kept.file);
    run.where.file = sources_.find(run.where.file, kept.file);
    run.message = replace_all(run.message, setup_.root + "/", "");
    if (entry.flaky)
      traced_.report("flaky-test", subject.where,
                     "test '" + full_name(subject) + "' failed on " + kept.target +
                         " until it was run again");
    const auto [known, is_new] = subject.runs.emplace(kept.target, run);
    if (!is_new && weight(run.result) > weight(known->second.result)) known->second = run;
  }

  test& test_of(const reported_test& entry, const std::string& report_file) {
    test described{entry.name, entry.where, {}, {}, entry.class_name, !entry.where.file.empty()};
    const std::string& source = sources_.find(entry.where.file, report_file);
    described.where.file = described.has_source ? source : report_file;
    for (const std::string& tag : entry.tags)
      if (const auto id = tagged_id(tag); id && !contains(described.clauses, *id))
        described.clauses.push_back(*id);
    std::sort(described.clauses.begin(), described.clauses.end());

    const auto [known, is_new] =
        index_.emplace(std::tuple(source, entry.where.line, entry.class_name, entry.name,
                                  join(described.clauses, " ")),
                       traced_.tests.size());
    if (is_new) traced_.tests.push_back(std::move(described));
    return traced_.tests[known->second];
  }

  const project& setup_;
  model& traced_;
  source_finder sources_;
  std::set<std::string> named_;
  std::vector<kept_report> reports_;
  std::map<std::tuple<std::string, int, std::string, std::string, std::string>, std::size_t> index_;
};

} // namespace

void read_results(const project& setup, model& traced) {
  collector reports(setup, traced);
  for (const result_source& source : setup.results) reports.read(source);
  reports.finish();
  std::sort(traced.tests.begin(), traced.tests.end(), [](const test& a, const test& b) {
    return std::tie(a.where.file, a.where.line, a.class_name, a.name, a.clauses) <
           std::tie(b.where.file, b.where.line, b.class_name, b.name, b.clauses);
  });
}

} // namespace clausetrace
