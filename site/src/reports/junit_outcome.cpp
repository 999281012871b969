#include "junit_outcome.hpp"

#include "dialects.hpp"
#include "text.hpp"

namespace clausetrace {
namespace {

using pugi::xml_node;

bool has_value(xml_node node, const char* attribute, std::string_view values) {
  return is_one_of(lower_case(trim(node.attribute(attribute).value())), values);
}

/// Whether either of the attributes that hold an outcome has one of `values`.
bool says(xml_node test_case, std::string_view values) {
  return has_value(test_case, "status", values) || has_value(test_case, "result", values);
}

constexpr std::string_view passed_words = "run completed pass passed success ok";
constexpr std::string_view skipped_words = "skip skipped ignored pending";
constexpr std::string_view disabled_words = "notrun disabled suppressed";
constexpr std::string_view failed_words = "fail failed failure error errored";

/// The first attribute or element that might stand for any outcome, as XML; else empty.
std::string find_unknown(xml_node test_case) {
  for (const char* name : {"status", "result"}) {
    const std::string value(trim(test_case.attribute(name).value()));
    bool known = value.empty();
    for (const auto values : {passed_words, skipped_words, disabled_words, failed_words})
      known |= has_value(test_case, name, values);
    if (!known) return name + ("=\"" + value + "\"");
  }
  for (const xml_node child : test_case.children())
    if (child.type() == pugi::node_element && !is_failed_try(child) &&
        !is_one_of(child.name(), "skipped properties system-out system-err"))
      return "<" + std::string(child.name()) + ">";
  return "";
}

bool is_at_epoch(xml_node node) {
  const std::string_view time = node.attribute("timestamp").value();
  return time.starts_with("1970-01-01") || time.starts_with("1969-12-31");
}

/// GoogleTest leaves the time of a test that it never started at 0, and reports it as skipped
/// after a failure, or as completed after a skip, in the set-up of its suite or of the program.
bool never_started(xml_node test_case) {
  return test_case.attribute("result") && is_at_epoch(test_case) &&
         !is_at_epoch(test_case.root().first_child());
}

/// pytest and Catch2 write an expected failure as a skip.
bool is_expected_failure(xml_node skip) {
  return contains(skip.attribute("type").value(), "xfail") ||
         contains(skip.attribute("message").value(), "!mayfail");
}

test_run skipped_run(xml_node test_case, xml_node skip) {
  const std::string_view reason = skip.attribute("message").value();
  if (is_expected_failure(skip))
    return {.result = outcome::failed, .message = junit_message(skip), .expected = true};
  // CTest writes a test that it could not start, and counts as failed, much like one that skipped.
  if (has_value(test_case, "status", "notrun") && !reason.starts_with("SKIP_"))
    return {outcome::failed, as_message("it could not be started: " + junit_message(skip))};
  return {outcome::skipped, junit_message(skip)};
}

} // namespace

bool is_junit_failure(xml_node node) {
  return is_one_of(node.name(), "failure error rerunFailure rerunError");
}

bool is_failed_try(xml_node node) { return is_one_of(node.name(), "flakyFailure flakyError"); }

std::string junit_message(xml_node detail) {
  const std::string brief = detail.attribute("message").value(), full = text_of(detail);
  return as_message(contains(full, brief) ? full : brief + "\n" + full);
}

test_run junit_run(xml_node test_case) {
  const xml_node skip = test_case.child("skipped");
  if (const xml_node failure = test_case.find_child(is_junit_failure);
      failure || says(test_case, failed_words)) {
    // CTest gives no message, but the program's output.
    const std::string message = junit_message(failure);
    return {.result = outcome::failed,
            .message = message.empty() ? junit_message(test_case.child("system-out")) : message,
            .expected = is_expected_failure(skip)};
  }
  if (const std::string unknown = find_unknown(test_case); !unknown.empty())
    return unknown_outcome(unknown);

  if (never_started(test_case) && says(test_case, skipped_words))
    return {outcome::failed, "it never started: a set-up failed, or the run stopped early"};
  if (skip) return skipped_run(test_case, skip);
  if (says(test_case, disabled_words) || test_case.attribute("disabled").as_bool())
    return {outcome::not_run, "this test is disabled"};
  if (says(test_case, skipped_words) || never_started(test_case) ||
      test_case.attribute("skipped").as_bool() || test_case.attribute("ignored").as_bool())
    return {outcome::skipped, ""};
  if (test_case.attribute("assertions").as_int(1) == 0)
    return {outcome::empty, "this test asserts nothing"};
  return {outcome::passed, junit_message(test_case.find_child(is_failed_try))};
}

} // namespace clausetrace
