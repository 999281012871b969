#include "dialects.hpp"

#include "text.hpp"

// Catch2's own XML: the report of a run, and the list of a program's tests.
namespace clausetrace {
namespace {

using pugi::xml_node;

location catch_location(xml_node node) {
  return {node.attribute("filename").value(), node.attribute("line").as_int(1)};
}

bool is_crash(xml_node node) { return named(node, "FatalErrorCondition"); }

bool is_failure(xml_node node) {
  if (named(node, "Expression"))
    return !node.attribute("success").as_bool() &&
           !is_one_of(node.attribute("type").value(), "CHECK_NOFAIL CHECKED_IF CHECKED_ELSE");
  return named(node, "Failure") || named(node, "Exception") || is_crash(node);
}

std::string describe_failure(xml_node node) {
  std::string text;
  if (named(node, "Expression")) {
    const std::string original = text_of(node.child("Original"));
    const std::string expanded = text_of(node.child("Expanded"));
    if (const pugi::xml_attribute type = node.attribute("type"))
      text = std::string(type.value()) + "( " + original + " )\n";
    if (!text.empty() && expanded != original) text += "with expansion: " + expanded + "\n";
    if (const xml_node cause = node.find_child(is_failure)) text += describe_failure(cause);
  } else {
    text = named(node, "Exception") ? "exception: " : named(node, "Failure") ? "" : "crashed: ";
    text += text_of(node);
  }
  for (xml_node info = node.previous_sibling(); named(info, "Info"); info = info.previous_sibling())
    text = std::string(trim(text)) + "\nwith: " + text_of(info);
  return as_message(text);
}

/// Catch2 calls a test successful when it is skipped or may fail, and under -w NoAssertions calls
/// it unsuccessful, with no failed assertion to show, when it is empty.
test_run catch_run(xml_node node, const std::vector<std::string>& tags) {
  const xml_node result = node.child("OverallResult");
  const std::string success = result.attribute("success").value();
  const bool expected = success == "true";
  if (const xml_node failure = node.find_node(is_failure))
    return {outcome::failed, describe_failure(failure), catch_location(failure), expected};
  if (!result) return {outcome::failed, "the program ended during this test"};
  if (success != "true" && success != "false")
    return unknown_outcome("success=\"" + success + "\"");
  if (contains(tags, "!shouldfail")) return {outcome::failed, "this test is expected to fail"};
  if (const xml_node skip = node.find_node([](xml_node inner) { return named(inner, "Skip"); }))
    return {outcome::skipped, as_message(text_of(skip)), catch_location(skip)};
  if (result.attribute("skips").as_int() > 0) return {outcome::skipped, ""};
  if (success == "false") return {outcome::empty, "this test, or a section of it, asserts nothing"};
  return {outcome::passed, ""};
}

/// Compares the tests from `first` on with the totals at the end of their report.
void check_totals(xml_node root, report& read, std::size_t first) {
  const xml_node assertions = root.child("OverallResults");
  const xml_node cases = root.child("OverallResultsCases");
  std::size_t counted_tests = 0;
  for (const char* kind : {"successes", "failures", "expectedFailures", "skips"})
    counted_tests += cases.attribute(kind).as_uint();
  const std::size_t shown = read.tests.size() - first;
  const bool shows_failure = root.find_node(is_failure) ||
                             root.select_node(".//TestCase/OverallResult[@success != 'true']");

  if (counted_tests > shown)
    reject_incomplete(
        read, "it counts " + counted(counted_tests, "test") + " and shows " + std::to_string(shown),
        first);
  else if (!shows_failure && (assertions.attribute("failures").as_int() > 0 ||
                              cases.attribute("failures").as_int() > 0))
    reject_incomplete(read, "it counts a failure and shows none", first);
  else if (const pugi::xml_attribute successes = assertions.attribute("successes"))
    expose_empty_tests(read, successes.as_llong(), first);
}

} // namespace

void read_catch(xml_node root, report& read) {
  const std::size_t first = read.tests.size();
  for (const pugi::xpath_node& found : root.select_nodes("TestCase | Group/TestCase")) {
    const xml_node node = found.node();
    const std::string name = node.attribute("name").value();
    const auto tags = bracketed(node.attribute("tags").value());
    read.tests.push_back({name, catch_location(node), tags, catch_run(node, tags)});
    if (node.child("OverallResult") && !node.find_node(is_crash)) continue;
    read.ended_early = true;
    note_incomplete(read, died_in(name));
  }
  check_totals(root, read, first);
}

void read_catch_list(xml_node root, report& read) {
  for (const xml_node node : root.children("TestCase")) {
    const xml_node source = node.child("SourceInfo");
    read.tests.push_back(
        {.name = node.child_value("Name"),
         .where = {source.child_value("File"), source.child("Line").text().as_int(1)},
         .tags = bracketed(node.child_value("Tags")),
         .run = {},
         .only_listed = true});
  }
}

} // namespace clausetrace
