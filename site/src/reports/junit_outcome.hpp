#pragma once

#include <clausetrace/model.hpp>

#include <pugixml.hpp>

namespace clausetrace {

/// How a JUnit `<testcase>` ended. JUnit XML has no standard, and each runner says it in its own
/// way: in child elements, in attributes, or in both. Of all that is said, the worst counts.
test_run junit_run(pugi::xml_node test_case);

/// Whether the element stands for a failure of its parent.
bool is_junit_failure(pugi::xml_node node);

/// Whether the element stands for a failed try of a test that passed in the end.
bool is_failed_try(pugi::xml_node node);

/// The message and the text of such an element.
std::string junit_message(pugi::xml_node detail);

} // namespace clausetrace
