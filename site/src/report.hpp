#pragma once

#include <clausetrace/model.hpp>

namespace clausetrace {

/// A test as one report describes it. Its paths are as the report has them.
struct reported_test {
  std::string name;
  location where;
  std::vector<std::string> tags;
  test_run run;
  bool only_listed = false; ///< It comes from a list of tests, not from a run.
};

struct report {
  std::vector<reported_test> tests;
  /// The rule and text of what is wrong with the file, if anything. `tests` is what was readable.
  std::string rule, problem;
  int problem_line = 1;
};

/// Reads a Catch2 2 or 3 XML report, a Catch2 3 XML list of tests, or a JUnit XML report.
report read_report(const std::string& file);

} // namespace clausetrace
