#include "trials.hpp"

#include "files.hpp"
#include "text.hpp"

#include <algorithm>

// The file in which a repository keeps the results of its mutants. docs/formats.adoc describes it.
namespace clausetrace {
namespace {

constexpr const char* record_format = "clausetrace-mutants";
constexpr std::string_view result_names[] = {"killed", "timeout",  "equivalent", "unnamed",
                                             "others", "survived", "unreached"};
constexpr std::string_view no_replacement = "\\?";

/// A text as a field that lasts through editors which trim lines.
std::string escape_field(std::string_view text) {
  std::string field = replace_all(valid_text(text), "\\", "\\\\");
  field = replace_all(replace_all(replace_all(field, "\n", "\\n"), "\t", "\\t"), "\r", "");
  if (field.starts_with(' ')) field.replace(0, 1, "\\s");
  if (field.ends_with(' ')) field.replace(field.size() - 1, 1, "\\s");
  return field;
}

std::string unescape_field(std::string_view field) {
  std::string text;
  for (std::size_t at = 0; at < field.size(); ++at) {
    const bool escaped = field[at] == '\\' && at + 1 < field.size();
    const char c = field[at += escaped];
    text += !escaped ? c : c == 'n' ? '\n' : c == 't' ? '\t' : c == 's' ? ' ' : c;
  }
  return text;
}

/// A kill is the most common result, so it is written as its killers alone.
std::string write_trial(const trial& tried) {
  if (tried.result == trial_result::killed) return join(tried.killers, ",");
  const std::string name(result_names[static_cast<int>(tried.result)]);
  return tried.killers.empty() ? name : name + "," + join(tried.killers, ",");
}

std::string tsv_row(const std::vector<std::string>& fields) {
  return std::string(trim(join(fields, "\t"))) + '\n';
}

class record_reader {
public:
  explicit record_reader(std::string file) : where_{std::move(file)} {}

  trial_set read() {
    bool complete = false;
    for (const auto& [line, text] : read_versioned_rows(where_.file, record_format, 1)) {
      where_.line = line;
      if (complete) fail("this line follows 'end', which must be the last");
      complete = trim(text) == "end";
      if (!complete) read_row(text);
    }
    if (!complete) fail("this file is cut off: its last line is not 'end'");
    return std::move(tried_);
  }

private:
  [[noreturn]] void fail(const std::string& message) const { throw input_error(where_, message); }

  void read_row(std::string_view text) {
    auto fields = split(trim(text), '\t');
    for (std::string_view& field : fields) field = trim(field);
    const auto is = [&](std::string_view kind, std::size_t least, std::size_t most) {
      if (fields[0] != kind) return false;
      if (fields.size() < least || fields.size() > most)
        fail("a line of the kind '" + std::string(kind) + "' cannot have " +
             counted(fields.size(), "field"));
      fields.resize(most);
      return true;
    };
    if (is("test", 2, 3)) {
      tried_.tests[std::string(fields[1])] = unescape_field(fields[2]);
    } else if (is("clause", 3, 4)) {
      tried_clause& added = tried_.clauses[std::string(fields[1])] = {std::string(fields[2]), {}};
      for (const std::string_view key : words(fields[3])) added.tests.emplace(key);
    } else if (is("file", 2, 2)) {
      file_ = unescape_field(fields[1]);
    } else if (is("code", 2, 3)) {
      code_ = {unescape_field(fields[2]), std::string(fields[1])};
    } else if (is("tied", 2, 2)) {
      tied_.clear();
      for (const std::string_view key : words(fields[1]))
        if (!tried_.clauses.contains(tied_.emplace_back(key))) fail_to_find("clause", key);
    } else if (is("mutant", 4, 8)) {
      read_mutant(fields);
    } else {
      fail("expected fields separated by tabs, the first of which is test, clause, file, code, "
           "tied, mutant or end; found '" +
           shorten(text, 60) + "'");
    }
  }

  [[noreturn]] void fail_to_find(const std::string& kind, std::string_view key) const {
    fail("no '" + kind + "' line above has the key '" + shorten(key, 40) + "'");
  }

  std::size_t read_count(std::string_view field) const {
    const int count = to_int(field, -1);
    if (count < 0 || std::to_string(count) != field)
      fail("expected an offset or a length; found '" + shorten(field, 40) + "'");
    return count;
  }

  trial read_trial(const std::string& clause, std::string_view text) const {
    auto keys = split(text, ',');
    trial read{clause, trial_result::killed};
    if (const auto* name = std::ranges::find(result_names, keys.front());
        name != std::end(result_names)) {
      read.result = static_cast<trial_result>(name - result_names);
      keys.erase(keys.begin());
    }
    if (keys.empty() != (read.result > trial_result::timed_out))
      fail("a kill names its tests, and no other result does; found '" + shorten(text, 60) + "'");
    for (const std::string_view key : keys)
      if (!tried_.tests.contains(read.killers.emplace_back(key))) fail_to_find("test", key);
    return read;
  }

  void read_mutant(const std::vector<std::string_view>& fields) {
    if (file_.empty() || code_.code.empty() || tied_.empty())
      fail("a mutant needs a 'file', a 'code' and a 'tied' line above it");
    tried_mutant& added = tried_.mutants.emplace_back();
    added.file = file_;
    added.place = {code_.name, code_.code, read_count(fields[1]), read_count(fields[2])};
    const auto results = words(fields[3]);
    if (results.size() != tied_.size())
      fail("this mutant has " + counted(results.size(), "result") + " for " +
           counted(tied_.size(), "clause"));
    for (std::size_t at = 0; at < results.size(); ++at)
      added.trials.push_back(read_trial(tied_[at], results[at]));
    added.mutator = unescape_field(fields[4]);
    if (fields[5] != no_replacement) added.replacement = unescape_field(fields[5]);
    added.description = unescape_field(fields[6]);
    added.reason = unescape_field(fields[7]);
  }

  location where_;
  trial_set tried_;
  std::string file_;
  anchor code_;
  std::vector<std::string> tied_;
};

std::string mutant_row(const tried_mutant& subject) {
  std::vector<std::string> results;
  results.reserve(subject.trials.size());
  for (const trial& tried : subject.trials) results.push_back(write_trial(tried));
  return tsv_row(
      {"mutant", std::to_string(subject.place.offset), std::to_string(subject.place.length),
       join(results, " "), escape_field(subject.mutator),
       subject.replacement ? escape_field(*subject.replacement) : std::string(no_replacement),
       escape_field(subject.description), escape_field(subject.reason)});
}

} // namespace

trial_set read_mutant_record(const std::string& file) { return record_reader(file).read(); }

void write_mutant_record(const std::string& file, trial_set tried) {
  std::ranges::sort(tried.mutants, [](const tried_mutant& a, const tried_mutant& b) {
    return identity_of(a) != identity_of(b) ? identity_of(a) < identity_of(b)
                                            : mutant_row(a) < mutant_row(b);
  });
  std::set<std::pair<std::string, std::string>> tests, clauses; // Each name with its key.
  std::string rows, tied;
  const tried_mutant* previous = nullptr;
  for (const tried_mutant& subject : tried.mutants) {
    std::vector<std::string> keys;
    for (const trial& one : subject.trials) {
      clauses.emplace(tried.clauses.at(one.clause).id, keys.emplace_back(one.clause));
      for (const std::string& key : one.killers) tests.emplace(tried.tests.at(key), key);
    }
    const bool new_file = !previous || previous->file != subject.file;
    const bool new_code = new_file || previous->place.code != subject.place.code;
    if (new_file) rows += tsv_row({"file", escape_field(subject.file)});
    if (new_code) rows += tsv_row({"code", subject.place.code, escape_field(subject.place.name)});
    if (new_code || tied != join(keys, " ")) rows += tsv_row({"tied", tied = join(keys, " ")});
    rows += mutant_row(subject);
    previous = &subject;
  }

  std::string text = "# 'clausetrace record-mutants' writes this file.\n";
  text.append(record_format).append(" 1\n");
  for (const auto& [name, key] : tests) text += tsv_row({"test", key, escape_field(name)});
  for (const auto& [id, key] : clauses) {
    const std::set<std::string>& own = tried.clauses.at(key).tests;
    text += tsv_row({"clause", key, id, join({own.begin(), own.end()}, " ")});
  }
  replace_file(file, text + rows + "end\n");
}

} // namespace clausetrace
