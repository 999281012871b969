#include "files.hpp"
#include "stages.hpp"
#include "test_sources.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>

namespace clausetrace {
namespace {

constexpr const char* file_in_folder = "/results.tsv";

/// Format 2 adds the rows that name a class.
constexpr int newest_recording_format = 2;

/// A text as a field of a row.
std::string as_field(std::string_view text) { return valid_text(one_line(text)); }

/// The file under which a test is recorded. The name of a report would not last until the next run.
std::string source_of(const test& subject) { return subject.has_source ? subject.where.file : ""; }

struct recorded_run {
  test_run run;
  std::string digest, class_name;
};

/// By file and name, which several tests may share.
using recorded_runs = std::multimap<std::pair<std::string, std::string>, recorded_run>;

recorded_runs read_file(const std::string& file, target& details) {
  const std::map<std::string_view, std::string*> facts = {{"device", &details.device},
                                                          {"driver", &details.driver},
                                                          {"commit", &details.commit},
                                                          {"date", &details.date}};
  recorded_runs runs;
  std::string source, class_name;
  bool complete = false;
  for (const auto& [line, text] :
       read_versioned_rows(file, "clausetrace-recorded", newest_recording_format)) {
    if (complete)
      throw input_error({file, line}, "this line follows 'end', which must be the last");
    auto fields = split(text, '\t');
    for (std::string_view& field : fields) field = trim(field);
    while (fields.back().empty()) fields.pop_back();
    const std::size_t count = fields.size();
    if (count > 4)
      throw input_error({file, line},
                        "this line has " + counted(count, "field") +
                            ", and a test has at most 4: outcome, digest, name, message");
    fields.resize(4);
    if (const auto result = parse_outcome(fields[0]); result && count >= 3)
      runs.insert({{source, as_field(fields[2])},
                   {{*result, std::string(fields[3])}, std::string(fields[1]), class_name}});
    else if (facts.contains(fields[0]))
      *facts.at(fields[0]) = fields[1];
    else if (fields[0] == "file")
      source = fields[1];
    else if (fields[0] == "class")
      class_name = fields[1];
    else if (fields[0] == "end")
      complete = true;
    else
      throw input_error({file, line}, "expected fields separated by tabs, the first of which is an "
                                      "outcome, device, driver, commit, date, file, class or end"
                                      "; found '" +
                                          shorten(text, 60) + "'");
  }
  if (!complete) throw input_error({file}, "this file is cut off: its last line is not 'end'");
  return runs;
}

/// The worst of the recorded runs that may be this test's. Those of its present source come first.
std::optional<test_run> find_run(const recorded_runs& runs, const test& subject,
                                 test_sources& sources) {
  const std::string name = as_field(subject.name), class_name = as_field(subject.class_name);
  std::optional<test_run> current, earlier;
  for (const std::string& source : std::set{subject.where.file, source_of(subject)})
    for (auto [entry, end] = runs.equal_range({source, name}); entry != end; ++entry) {
      const recorded_run& found = entry->second;
      if (!found.class_name.empty() && !class_name.empty() && found.class_name != class_name)
        continue;
      auto& worst =
          source.empty() || found.digest == sources.digest_of(subject) ? current : earlier;
      if (!worst || found.run.result > worst->result) worst = found.run;
    }
  if (current || !earlier) return current;
  return test_run{outcome::outdated,
                  "the test has changed since; the result was: " + to_string(earlier->result)};
}

} // namespace

void read_recorded(const project& setup, model& traced) {
  for (const std::string& folder : expand(setup.root, setup.recorded)) {
    if (!is_folder(folder)) continue;
    target details{file_name(folder), true};
    const recorded_runs runs = read_file(folder + file_in_folder, details);
    for (const target& other : traced.targets)
      if (other.name == details.name)
        throw input_error({folder}, "another target is called '" + details.name + "' too");

    test_sources sources(setup.root);
    for (test& current : traced.tests)
      if (const auto run = find_run(runs, current, sources)) current.runs[details.name] = *run;
    traced.targets.push_back(details);
  }
}

std::size_t record(const project& setup, const target& details, const std::string& folder,
                   std::vector<finding>* findings) {
  model traced;
  read_results(setup, traced);
  for (const finding& found : traced.findings)
    if (traced.tests.empty()) throw input_error(found.where, found.message);
  if (traced.targets.size() != 1 || !traced.targets.front().not_run.empty())
    throw input_error({folder}, "a recording holds the results of one target that ran");

  if (findings) *findings = traced.findings;

  const target& live = traced.targets.front();
  std::string commit = details.commit.empty() ? live.commit : details.commit;
  if (commit.empty()) commit = current_commit(setup.root);
  const bool has_classes = std::any_of(traced.tests.begin(), traced.tests.end(),
                                       [](const test& one) { return !one.class_name.empty(); });
  std::string text = "# 'clausetrace record' writes this file.\nclausetrace-recorded " +
                     std::to_string(has_classes ? newest_recording_format : 1) + "\n";
  const auto add_row = [&](std::vector<std::string> fields) {
    for (std::string& field : fields) field = as_field(field);
    text.append(trim(join(fields, "\t"))) += '\n';
  };
  add_row({"device", details.device});
  add_row({"driver", details.driver});
  add_row({"commit", commit});
  add_row({"date", details.date.empty() ? live.date : details.date});

  test_sources sources(setup.root);
  std::string source, class_name;
  for (const test& current : traced.tests) {
    if (source_of(current) != source) add_row({"file", source = source_of(current)});
    if (current.class_name != class_name) add_row({"class", class_name = current.class_name});
    const test_run& run = current.runs.at(live.name);
    add_row({to_string(run.result), current.has_source ? sources.digest_of(current) : "-",
             current.name, shorten(run.message, 400)});
  }
  add_row({"end"});
  replace_file(folder + file_in_folder, text);
  return traced.tests.size();
}

} // namespace clausetrace
