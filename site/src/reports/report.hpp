#pragma once

#include <clausetrace/model.hpp>

namespace clausetrace {

/// A test as one report describes it. Its paths are as the report has them.
struct reported_test {
  std::string name;
  location where;
  std::vector<std::string> tags;
  test_run run;
  std::string class_name{};
  bool only_listed = false; ///< It comes from a list of tests, not from a run.
  bool flaky = false;       ///< It passed, but only when it was run again.
};

struct report_problem {
  std::string rule, message;
  int line = 1;
};

struct report {
  std::vector<reported_test> tests; ///< Those that were readable.
  std::vector<report_problem> problems;
  /// A Catch2 run that ended before its last test. Its passes count only if the caller can tell,
  /// from a list, which tests were lost. Any other problem has withdrawn its passes already.
  bool ended_early = false;
  bool foreign = false; ///< The file is XML, but no report.
};

/// Reads a Catch2 2 or 3 XML report, a JUnit XML report, or a list of tests in either dialect.
report read_report(const std::string& file);

/// Makes the tests from `first` on verify nothing, because of a problem of their report.
void withdraw_passes(report& read, const std::string& reason, std::size_t first = 0);

} // namespace clausetrace
