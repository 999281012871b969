#include "report.hpp"

#include "files.hpp"
#include "text.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace clausetrace {
namespace {

using pugi::xml_node;

constexpr int max_depth = 256;
constexpr std::size_t max_message_bytes = 2000;

bool named(xml_node node, std::string_view name) { return node.name() == name; }

/// What stands between brackets: "[a][b]" gives a and b.
std::vector<std::string> bracketed(std::string_view text) {
  std::vector<std::string> tags;
  const auto pieces = split(text, '[');
  for (std::size_t i = 1; i < pieces.size(); ++i)
    if (const auto end = pieces[i].find(']'); end != std::string_view::npos)
      tags.emplace_back(pieces[i].substr(0, end));
  return tags;
}

location catch_location(xml_node node) {
  return {node.attribute("filename").value(), node.attribute("line").as_int(1)};
}

std::string text_of(xml_node node) { return std::string(trim(node.text().get())); }

bool is_failure(xml_node node) {
  if (named(node, "Expression"))
    return !node.attribute("success").as_bool() &&
           !contains("CHECK_NOFAIL CHECKED_IF CHECKED_ELSE ",
                     std::string(node.attribute("type").value()) + " ");
  return named(node, "Failure") || named(node, "Exception") || named(node, "FatalErrorCondition");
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
  return shorten(trim(text), max_message_bytes);
}

/// Catch2 calls a test successful when it is skipped or may fail, and under -w NoAssertions calls
/// it unsuccessful, with no failed assertion to show, when it is empty.
test_run catch_run(xml_node node, const std::vector<std::string>& tags) {
  const xml_node result = node.child("OverallResult");
  if (const xml_node failure = node.find_node(is_failure))
    return {outcome::failed, describe_failure(failure), catch_location(failure)};
  if (!result) return {outcome::failed, "the program ended during this test"};
  if (contains(tags, "!shouldfail")) return {outcome::failed, "this test is expected to fail"};
  if (const xml_node skip = node.find_node([](xml_node inner) { return named(inner, "Skip"); }))
    return {outcome::skipped, shorten(text_of(skip), max_message_bytes), catch_location(skip)};
  if (result.attribute("skips").as_int() > 0) return {outcome::skipped, ""};
  if (!result.attribute("success").as_bool())
    return {outcome::empty, "this test, or a section of it, asserts nothing"};
  return {outcome::passed, ""};
}

/// Without -w NoAssertions an empty test looks passed, and only the totals can give it away.
void check_totals(xml_node root, report& read) {
  const pugi::xml_attribute successes = root.child("OverallResults").attribute("successes");
  const auto passed = std::count_if(read.tests.begin(), read.tests.end(), [](const auto& test) {
    return test.run.result == outcome::passed;
  });
  if (!successes || successes.as_llong() >= passed) return;
  if (successes.as_llong() > 0) {
    read.rule = "hidden-empty-test";
    read.problem = "more tests passed than assertions; run them with -w NoAssertions";
    return;
  }
  for (reported_test& test : read.tests)
    if (test.run.result == outcome::passed)
      test.run = {outcome::empty, "this test asserts nothing"};
}

void read_catch(xml_node root, report& read) {
  for (const pugi::xpath_node& found : root.select_nodes("TestCase | Group/TestCase")) {
    const xml_node node = found.node();
    const auto tags = bracketed(node.attribute("tags").value());
    read.tests.push_back(
        {node.attribute("name").value(), catch_location(node), tags, catch_run(node, tags)});
  }
  check_totals(root, read);
}

void read_catch_list(xml_node root, report& read) {
  for (const xml_node node : root.children("TestCase")) {
    const xml_node source = node.child("SourceInfo");
    read.tests.push_back({node.child_value("Name"),
                          {source.child_value("File"), source.child("Line").text().as_int(1)},
                          bracketed(node.child_value("Tags")),
                          {},
                          true});
  }
}

void add_junit_tags(const std::string& key, std::string_view value,
                    std::vector<std::string>& tags) {
  const bool holds_ids = key == "clause" || key == "clauses";
  if (!holds_ids && key != "tag" && key != "tags") return;
  for (const std::string_view word : words(value, " ,;[]\t\r\n"))
    tags.push_back((holds_ids && !word.starts_with("clause:") ? "clause:" : "") +
                   std::string(word));
}

test_run junit_run(xml_node node) {
  const auto message = [](xml_node detail) {
    const std::string brief = detail.attribute("message").value(), full = text_of(detail);
    return shorten(trim(contains(full, brief) ? full : brief + "\n" + full), max_message_bytes);
  };
  for (const char* name : {"failure", "error"})
    if (const xml_node failure = node.child(name)) return {outcome::failed, message(failure)};
  if (const xml_node skip = node.child("skipped")) {
    const bool expected_failure = contains(skip.attribute("type").value(), "xfail") ||
                                  contains(skip.attribute("message").value(), "!mayfail");
    return {expected_failure ? outcome::failed : outcome::skipped, message(skip)};
  }
  const std::string state = node.attribute("status").value();
  if (state == "notrun" || state == "disabled") return {outcome::not_run, "this test is disabled"};
  if (state == "fail" || state == "failed") return {outcome::failed, ""};
  if (node.attribute("assertions").as_int(1) == 0)
    return {outcome::empty, "this test asserts nothing"};
  return {outcome::passed, ""};
}

void read_junit(xml_node root, report& read) {
  for (const pugi::xpath_node& found : root.select_nodes(".//testcase")) {
    const xml_node node = found.node();
    reported_test test{node.attribute("name").value(),
                       {node.attribute("file").value(), node.attribute("line").as_int(1)},
                       {},
                       junit_run(node)};
    test.tags = bracketed(node.attribute("classname").value() + test.name);
    add_junit_tags("clause", node.attribute("clause").value(), test.tags);
    for (const xml_node property : node.child("properties").children("property"))
      add_junit_tags(property.attribute("name").value(),
                     property.attribute("value").as_string(property.child_value()), test.tags);
    read.tests.push_back(std::move(test));
  }
}

struct depth_check : pugi::xml_tree_walker {
  bool for_each(xml_node&) override { return depth() < max_depth; }
};

} // namespace

report read_report(const std::string& file) {
  const std::string bytes = read_bytes(file);
  report read;
  const auto unusable = [&](const std::string& problem) {
    read.rule = "unusable-input";
    read.problem = problem;
    return read;
  };
  if (trim(bytes).empty()) return unusable("this report is empty");

  // After an error pugixml keeps the tree that it had built so far.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
  if (depth_check walker; !document.traverse(walker))
    return unusable("this report is nested deeper than the limit of " + std::to_string(max_depth));

  for (const xml_node root : document.children()) {
    if (named(root, "Catch2TestRun") || named(root, "Catch"))
      read_catch(root, read);
    else if (named(root, "MatchingTests"))
      read_catch_list(root, read);
    else if (named(root, "testsuites") || named(root, "testsuite"))
      read_junit(root, read);
    else if (parsed)
      return unusable("<" + std::string(root.name()) + "> starts no Catch2 or JUnit XML report");
  }
  if (!parsed) {
    const auto before = std::string_view(bytes).substr(0, parsed.offset);
    read.problem_line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
    if (!read.tests.empty() && !named(document.document_element(), "Catch2TestRun") &&
        read.tests.back().run.result == outcome::passed)
      read.tests.back().run = {outcome::not_run, "the report ends in or after this test"};
    return unusable("this report is cut off or is not XML (" + std::string(parsed.description()) +
                    "); a program that prints must write its report with --out");
  }
  if (read.tests.empty()) return unusable("this report holds no test");
  return read;
}

} // namespace clausetrace
