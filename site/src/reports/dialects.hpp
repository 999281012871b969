#pragma once

#include "report.hpp"

#include <pugixml.hpp>

// The readers of each kind of report, and what they share.
namespace clausetrace {

void read_catch(pugi::xml_node root, report& read);
void read_catch_list(pugi::xml_node root, report& read);
void read_junit(pugi::xml_node root, report& read);

inline bool named(pugi::xml_node node, std::string_view name) { return node.name() == name; }

/// The text inside an element, trimmed.
std::string text_of(pugi::xml_node node);

/// What a test printed, as a message: valid text of a bounded length.
std::string as_message(std::string_view text);

/// What stands between brackets: "[a][b]" gives a and b.
std::vector<std::string> bracketed(std::string_view text);

/// An outcome that may be a failure counts as one. `evidence` quotes the report.
test_run unknown_outcome(const std::string& evidence);

/// The cause of an incomplete report, after a crash in the test of that name.
std::string died_in(const std::string& test_name);

void note_incomplete(report& read, const std::string& cause);

/// Notes that the report lacks results, and withdraws the passes from test `first` on.
void reject_incomplete(report& read, const std::string& cause, std::size_t first = 0);

/// Catch2 lets an empty test pass unless it runs with -w NoAssertions. Then only the number of
/// `assertions` that passed, in the tests from `first` on, can give it away.
void expose_empty_tests(report& read, long long assertions, std::size_t first);

} // namespace clausetrace
