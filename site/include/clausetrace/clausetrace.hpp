#pragma once

#include <clausetrace/model.hpp>
#include <clausetrace/project.hpp>

#include <functional>

// The operations of the tool. Each throws input_error when it cannot go on; lesser problems
// become findings of the model.
namespace clausetrace {

/// The clauses and pages of the documents, with no results.
model read_specification(const project& setup);

/// Adds the code that cites each clause, and no findings.
void add_citations(const project& setup, model& spec);

/// The whole model: clauses, results, citations and every finding.
model trace(const project& setup);

/// Notes the present wording of `ids`, or of all clauses, in the lock file, and retires those that
/// are gone. Adds those to `spec`, and returns how many entries changed. Writes nothing if `spec`
/// has, or gets, an error.
std::size_t accept(const project& setup, model& spec, const std::vector<std::string>& ids);

/// Gives the present structure to each entry of the lock file that holds only words, if those are
/// unchanged. No clause's status changes. Returns how many entries did; writes nothing if `spec`
/// has an error.
std::size_t upgrade_lock(const project& setup, const model& spec);

/// How many accepted entries of the lock file hold only words, and so miss a change of structure.
std::size_t count_words_only_entries(const project& setup);

/// Condenses `setup.results` into a recorded target in `folder`. Returns how many tests it holds.
/// `findings`, if given, receives what is wrong with the reports.
std::size_t record(const project& setup, const target& details, const std::string& folder,
                   std::vector<finding>* findings = nullptr);

/// Condenses `setup.mutants.reports` into the file `setup.mutants.recorded`. With `ids`, only the
/// mutants of those clauses are replaced there. Returns how many it took from the reports;
/// `findings` receives what is wrong with those.
std::size_t record_mutants(const project& setup, const std::vector<std::string>& ids,
                           std::vector<finding>& findings);

/// Starts a project in `folder`. Returns the files that it wrote, and overwrites none.
std::vector<std::string> init(const std::string& data_folder, const std::string& folder);

/// Writes the website to `setup.site.out`.
void write_site(const project& setup, const model& traced);

/// Writes the website again whenever an input changes, and calls `rebuilt` each time. Never
/// returns.
[[noreturn]] void preview(const project& setup,
                          const std::function<void(const model&, double seconds)>& rebuilt);

std::string to_json(const model& traced);
std::string to_sarif(const model& traced);

/// Reads as much of a model as `diff` needs from a file that `to_json` wrote.
model read_model(const std::string& file);

enum class diff_format { text, markdown };

struct diff_report {
  std::string text;
  bool worse = false; ///< A result got worse, a last kill is lost, or a retired id is back.
};

diff_report diff(const model& before, const model& after, diff_format format);

/// Replaces a file atomically, unless it already has this content.
void replace_file(const std::string& file, std::string_view content);

} // namespace clausetrace
