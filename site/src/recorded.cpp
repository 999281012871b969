#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

namespace clausetrace {
namespace {

constexpr const char* file_in_folder = "/results.tsv";

/// Digests the source of each test, blind to its layout, to tell later whether it has changed.
class test_digests {
public:
  explicit test_digests(const project& setup) : setup_(setup) {}

  std::string of(const test& subject) {
    if (subject.where.file != file_) {
      file_ = subject.where.file;
      const std::string path = resolve(setup_.root, file_);
      text_ = is_file(path) ? read_text(path) : "";
      lines_ = split(text_, '\n');
    }
    // A compiler may give any line of a wrapped test header, so start at the body.
    std::string source;
    const int last = end_of_entity(lines_, subject.where.line);
    for (int line = std::max(subject.where.line, 1); line <= last; ++line)
      for (const std::string_view word : words(lines_[line - 1])) source += word;
    const auto body = source.find("){");
    return digest(source.substr(body == source.npos ? 0 : body)).substr(0, 8);
  }

private:
  const project& setup_;
  std::string file_, text_;
  std::vector<std::string_view> lines_;
};

struct recorded_run {
  test_run run;
  std::string digest;
};

/// By file and name.
using recorded_runs = std::map<std::pair<std::string, std::string>, recorded_run>;

recorded_runs read_file(const std::string& file, target& details) {
  const std::map<std::string_view, std::string*> facts = {{"device", &details.device},
                                                          {"driver", &details.driver},
                                                          {"commit", &details.commit},
                                                          {"date", &details.date}};
  recorded_runs runs;
  std::string source;
  bool complete = false;
  for (const auto& [line, text] : read_versioned_rows(file, "clausetrace-recorded")) {
    auto fields = split(text, '\t');
    for (std::string_view& field : fields) field = trim(field);
    const std::size_t count = fields.size();
    fields.resize(4);
    if (const auto result = parse_outcome(fields[0]); result && count >= 3)
      runs[{source, std::string(fields[2])}] = {{*result, std::string(fields[3])},
                                                std::string(fields[1])};
    else if (facts.contains(fields[0]))
      *facts.at(fields[0]) = fields[1];
    else if (fields[0] == "file")
      source = fields[1];
    else if (fields[0] == "end")
      complete = true;
    else
      throw input_error({file, line}, "this is no line of a recorded target");
  }
  if (!complete) throw input_error({file}, "this file is cut off: its last line is not 'end'");
  return runs;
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

    test_digests digests(setup);
    for (test& current : traced.tests) {
      const auto found = runs.find({current.where.file, one_line(current.name)});
      if (found == runs.end()) continue;
      test_run run = found->second.run;
      if (found->second.digest != digests.of(current))
        run = {outcome::outdated,
               "the test has changed since; the result was: " + to_string(run.result)};
      current.runs[details.name] = run;
    }
    traced.targets.push_back(details);
  }
}

std::size_t record(const project& setup, const target& details, const std::string& folder) {
  model traced;
  read_results(setup, traced);
  for (const finding& found : traced.findings)
    if (traced.tests.empty()) throw input_error(found.where, found.message);
  if (traced.targets.size() != 1 || !traced.targets.front().not_run.empty())
    throw input_error({folder}, "a recording holds the results of one target that ran");

  const target& live = traced.targets.front();
  std::string commit = details.commit.empty() ? live.commit : details.commit;
  if (commit.empty()) commit = current_commit(setup.root);
  std::string text = "# 'clausetrace record' writes this file.\nclausetrace-recorded 1\n";
  const auto add_row = [&](std::vector<std::string> fields) {
    for (std::string& field : fields) field = one_line(field);
    text.append(trim(join(fields, "\t"))) += '\n';
  };
  add_row({"device", details.device});
  add_row({"driver", details.driver});
  add_row({"commit", commit});
  add_row({"date", details.date.empty() ? live.date : details.date});

  test_digests digests(setup);
  std::string source;
  for (const test& current : traced.tests) {
    if (current.where.file != source) add_row({"file", source = current.where.file});
    const test_run& run = current.runs.at(live.name);
    add_row({to_string(run.result), digests.of(current), current.name, shorten(run.message, 400)});
  }
  add_row({"end"});
  replace_file(folder + file_in_folder, text);
  return traced.tests.size();
}

} // namespace clausetrace
