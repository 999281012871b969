#pragma once

#include "test_finder.hpp"

// A report in the mutation-testing-report-schema, as it is written.
namespace clausetrace {

struct reported_position {
  int line = 1, column = 1;
};

struct reported_mutant {
  std::string id, status, reason, mutator, description;
  std::optional<std::string> replacement;
  reported_position start, end;
  std::vector<std::string> killed_by, covered_by;
};

struct mutated_file {
  std::string path;
  std::string source; ///< With LF line ends; empty if the report leaves it out.
  std::vector<reported_mutant> mutants;
};

struct reported_test_file {
  std::string path, source;
  std::vector<std::pair<std::string, named_test>> tests; ///< Each with its id.
};

struct mutation_report {
  std::string root;
  bool counts_bytes = false; ///< In its columns, which are otherwise units of UTF-16.
  std::vector<mutated_file> files;
  std::vector<reported_test_file> test_files;
};

/// Throws input_error, which names the member that cannot be used.
mutation_report parse_mutation_report(const std::string& file);

} // namespace clausetrace
