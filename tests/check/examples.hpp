#pragma once

#include "support/child.hpp"

#include <set>

namespace examples {

/// Runs examples in one process, with settings `NAME=value`. `level` is "O0" or "O2".
support::child_result run(const std::vector<std::string>& names,
                          std::vector<std::string> settings = {}, const std::string& level = "O0");

bool exited_with(const support::child_result& result, int status);

/// Checks that an example is reported with its clause, at a line marked as the breach, and that its
/// corrected form passes. Saves the report for the site. With OTHER_VARIANTS in the environment,
/// checks it optimised and under other seeds instead. Returns the last report.
std::string check_both_forms(const std::string& name,
                             const std::vector<std::string>& more_settings = {});

/// The clauses of all the reports of an example that carries on after each.
std::set<std::string> clauses_reported(const std::string& name,
                                       std::vector<std::string> settings = {});

/// Checks that an example which carries on is reported with its own clause and no other.
void check_reported_alone(const std::string& name, const std::vector<std::string>& settings = {});

/// Checks that a program of valid/, or a corrected form `NAME.fixed`, passes. With OTHER_VARIANTS,
/// checks it optimised instead.
void check_valid(const std::string& name);

/// As `check_both_forms`, once, for an example that is a program of its own. The report may be the
/// compiler's.
void check_both_forms_apart(const std::string& name);

} // namespace examples
