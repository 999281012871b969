#pragma once

#include <clausetrace/clausetrace.hpp>

// The steps of trace(), in its order. Each adds to the model what its input says.
namespace clausetrace {

/// Compares the clauses with the lock file.
void apply_lock(const project& setup, model& traced);

struct diff_markup;

/// The changes from the accepted wording of a stale clause to its present one.
std::string mark_rewording(const clause& subject, const diff_markup& markup);

/// The glob of the files that are read in a folder of results.
inline constexpr const char* reports_in_folder = "**/*.[xX][mM][lL]";

/// Adds the live targets and their tests.
void read_results(const project& setup, model& traced);

/// Adds the recorded targets, and their results for tests that still exist.
void read_recorded(const project& setup, model& traced);

/// Joins tests to clauses and decides every status.
void judge(model& traced);

/// Adds the verdicts on the failures of recorded targets.
void read_verdicts(const project& setup, model& traced);

void read_citations(const project& setup, model& traced);

/// Adds the mutants of the record and the reports to the clauses whose code they lie in.
void read_mutants(const project& setup, model& traced);

void read_api(const project& setup, model& traced);

/// Decides whether each clause's tests execute the code that cites it.
void apply_coverage(const project& setup, model& traced);

void read_upstream(const project& setup, model& traced);

/// In a specification that marks choices: each clause has a basis, and no test mixes the two.
void check_bases(model& traced);

void check_mutants(const project& setup, model& traced);
void check_extensions(const project& setup, model& traced);

/// Why `id` names no clause: it is retired, or else which id was probably meant.
std::string explain_unknown(const model& traced, const std::string& id);

/// Drops what the project declares informative, promotes denied warnings, and sorts by place.
void settle_findings(const project& setup, model& traced);

} // namespace clausetrace
