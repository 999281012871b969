#pragma once

#include "test_sources.hpp"
#include "trials.hpp"

#include <clausetrace/project.hpp>

namespace clausetrace {

/// A version of a source file, with the clauses that cite each line.
struct cited_text : anchored_text {
  using anchored_text::anchored_text;

  void tie(const std::string& id, const cited_code& extent);
  /// The ids of the clauses whose cited code holds an offset.
  const std::set<std::string>& clauses_at(std::size_t offset) const;

private:
  std::vector<std::set<std::string>> ids_{static_cast<std::size_t>(line_count())};
};

/// The code and the tests as they are today, for what a mutation run saw to be compared with.
class present_project {
public:
  /// `traced` has its tests and citations. If the project names no files of code, each file that
  /// is asked for here adds its citations to it.
  present_project(const project& setup, model& traced);

  /// Empty if there is no such file.
  const cited_text& code(const std::string& file);

  /// Of a test that has a tag. It changes with the test's name and body.
  const std::string& key_of(std::size_t test);

  const project& setup;
  model& traced;
  test_sources sources{setup.root};

private:
  std::multimap<std::string, std::pair<std::string, cited_code>> citations_; ///< By file.
  std::map<std::string, cited_text> code_;
  std::map<std::size_t, std::string> keys_;
};

/// Reads the project's mutation reports. A mutant that several of them have keeps its best results.
trial_set read_mutation_reports(present_project& today);

} // namespace clausetrace
