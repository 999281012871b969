#include "files.hpp"
#include "report.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <tuple>

namespace clausetrace {
namespace {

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

/// Gathers the reports of all targets into one list of tests.
class collector {
public:
  collector(const project& setup, model& traced) : setup_(setup), traced_(traced) {}

  void read(const result_source& source) {
    target& where = target_named(source.target);
    std::vector<std::string> files;
    for (const std::string& path : expand(setup_.root, source.path)) {
      if (!is_folder(path)) {
        files.push_back(path);
        continue;
      }
      read_notes(path, where);
      for (const std::string& file : expand(path, "*.xml")) files.push_back(file);
    }
    if (files.empty() && where.not_run.empty())
      traced_.report("unusable-input", {display_path(setup_.root, source.path)},
                     "there is no report here for target '" + where.name +
                         "'; run the tests first");
    for (const std::string& file : files) read_file(file, where);
  }

  /// A listed test that no report mentions was lost when its program crashed or hung.
  void account_for_listed() {
    for (const auto& [index, name, hidden] : listed_) {
      const target& where = target_named(name);
      test_run run{outcome::failed, "no result: its program crashed or hung"};
      if (hidden) run = {outcome::not_run, "this test is hidden"};
      if (!where.not_run.empty()) run = {outcome::not_run, where.not_run};
      traced_.tests[index].runs.emplace(name, run);
    }
  }

private:
  target& target_named(const std::string& name) {
    for (target& known : traced_.targets)
      if (known.name == name) return known;
    return traced_.targets.emplace_back(target{name});
  }

  void read_notes(const std::string& folder, target& where) {
    if (is_file(folder + "/commit.txt")) where.commit = one_line(read_text(folder + "/commit.txt"));
    const std::string note = folder + "/not-run.txt";
    if (!is_file(note)) return;
    where.not_run = one_line(read_text(note));
    if (where.not_run.empty()) where.not_run = "no reason was given";
    traced_.report("target-not-run", {display_path(setup_.root, note)},
                   "target '" + where.name + "' did not run: " + where.not_run);
  }

  void read_file(const std::string& file, target& where) {
    const report found = read_report(file);
    const std::string shown = display_path(setup_.root, file);
    if (!found.problem.empty())
      traced_.report(found.rule, {shown, found.problem_line}, found.problem);
    for (const reported_test& entry : found.tests) {
      const std::size_t index = test_index(entry, shown);
      if (entry.only_listed) {
        const bool hidden = contains(entry.tags, ".") || contains(entry.tags, "!benchmark");
        listed_.emplace_back(index, where.name, hidden);
        continue;
      }
      test_run run = entry.run;
      run.where.file = source_path(run.where.file, file);
      run.message = replace_all(run.message, setup_.root + "/", "");
      // Of several runs of one test on one target, the worst counts; a pass beats a skip.
      const auto [known, is_new] = traced_.tests[index].runs.emplace(where.name, run);
      if (!is_new && weight(run.result) > weight(known->second.result)) known->second = run;
    }
    if (where.not_run.empty())
      where.date = std::max(where.date, format_date(modification_time(file) / 1'000'000'000));
  }

  static int weight(outcome result) {
    return result == outcome::failed ? 2 : result == outcome::passed ? 1 : 0;
  }

  std::size_t test_index(const reported_test& entry, const std::string& report_file) {
    test described{entry.name, entry.where, {}, {}};
    described.where.file =
        entry.where.file.empty() ? report_file : source_path(entry.where.file, report_file);
    for (const std::string& tag : entry.tags)
      if (const auto id = tagged_id(tag); id && !contains(described.clauses, *id))
        described.clauses.push_back(*id);
    std::sort(described.clauses.begin(), described.clauses.end());

    const auto [known, is_new] =
        index_.emplace(std::tuple(entry.where.file.empty() ? "" : described.where.file,
                                  described.where.line, entry.name, join(described.clauses, " ")),
                       traced_.tests.size());
    if (is_new) traced_.tests.push_back(std::move(described));
    return known->second;
  }

  /// Finds a source that was compiled in another folder or on another machine.
  const std::string& source_path(const std::string& reported, const std::string& report_file) {
    const auto [entry, is_new] = sources_.emplace(reported, display_path(setup_.root, reported));
    std::string& path = entry->second;
    if (!is_new || reported.empty()) return path;
    if (!path.starts_with('/') && is_file(resolve(setup_.root, path))) return path;

    const std::string slashed = replace_all(reported, "\\", "/");
    const bool exists_elsewhere = is_file(resolve(setup_.root, path));
    for (auto slash = slashed.find('/'); slash != slashed.npos;
         slash = slashed.find('/', slash + 1)) {
      const std::string tail = slashed.substr(slash + 1);
      if (tail.starts_with('/') || (exists_elsewhere && !contains(tail, "/"))) continue;
      if (is_file(resolve(setup_.root, tail))) return path = display_path(setup_.root, tail);
    }
    const std::string beside = resolve(parent_folder(resolve(setup_.root, report_file)), slashed);
    if (is_file(beside)) path = display_path(setup_.root, beside);
    return path;
  }

  const project& setup_;
  model& traced_;
  std::map<std::tuple<std::string, int, std::string, std::string>, std::size_t> index_;
  std::map<std::string, std::string> sources_;
  std::vector<std::tuple<std::size_t, std::string, bool>> listed_;
};

} // namespace

void read_results(const project& setup, model& traced) {
  collector reports(setup, traced);
  for (const result_source& source : setup.results) reports.read(source);
  reports.account_for_listed();
  std::sort(traced.tests.begin(), traced.tests.end(), [](const test& a, const test& b) {
    return std::tie(a.where.file, a.where.line, a.name, a.clauses) <
           std::tie(b.where.file, b.where.line, b.name, b.clauses);
  });
}

} // namespace clausetrace
