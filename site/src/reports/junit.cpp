#include "dialects.hpp"
#include "junit_outcome.hpp"

#include "text.hpp"

#include <algorithm>

// JUnit XML: its suites, the tags of its tests, and the signs that a report is incomplete.
namespace clausetrace {
namespace {

using pugi::xml_node;

void add_tags(const std::string& key, std::string_view value, std::vector<std::string>& tags) {
  const bool holds_ids = key == "clause" || key == "clauses";
  if (!holds_ids && key != "tag" && key != "tags") return;
  for (const std::string_view word : words(value, " ,;[]\t\r\n"))
    tags.push_back((holds_ids && !word.starts_with("clause:") ? "clause:" : "") +
                   std::string(word));
}

reported_test describe(xml_node node) {
  reported_test test{.name = node.attribute("name").value(),
                     .where = {node.attribute("file").value(), node.attribute("line").as_int(1)},
                     .tags = {},
                     .run = junit_run(node),
                     .class_name = node.attribute("classname").value()};
  test.flaky = test.run.result == outcome::passed && node.find_child(is_failed_try);
  test.tags = bracketed(test.class_name + test.name);
  // CTest has no classes, and repeats the name.
  if (test.class_name == test.name) test.class_name.clear();
  add_tags("clause", node.attribute("clause").value(), test.tags);
  for (const xml_node properties : node.children("properties"))
    for (const xml_node property : properties.children("property"))
      add_tags(property.attribute("name").value(),
               property.attribute("value").as_string(property.child_value()), test.tags);
  return test;
}

bool is_from_catch(xml_node suite) {
  return std::string_view(suite.attribute("hostname").value()) == "tbd";
}

/// In `tests`, Catch2 and doctest count assertions, and pytest counts subtests too.
bool counts_test_cases(xml_node suite) {
  return !is_from_catch(suite) && !suite.attribute("doctest_version") &&
         std::string_view(suite.attribute("name").value()) != "pytest";
}

/// What --gtest_list_tests writes: the suites of a report, but no outcomes and no totals of them.
bool is_google_test_list(xml_node root) {
  return std::string_view(root.attribute("name").value()) == "AllTests" &&
         !root.attribute("failures") && !root.select_node(".//testcase[@status or *]");
}

class junit_reader {
public:
  explicit junit_reader(report& read) : read_(read) {}

  void read_all(xml_node root) {
    const std::size_t first = read_.tests.size();
    read_suite(root);
    if (!run_problem_.empty()) reject_incomplete(read_, run_problem_, first);
  }

private:
  /// What a suite shows, to be compared with what it counts.
  struct totals {
    long long tests = 0, failures = 0;
  };

  totals read_suite(xml_node suite) {
    const std::size_t first = read_.tests.size(), known_problems = read_.problems.size();
    totals shown;
    std::string problem;
    for (const xml_node child : suite.children()) {
      totals inner;
      if (named(child, "testcase")) {
        inner = read_case(child, problem);
      } else if (is_junit_failure(child)) {
        inner.failures = 1;
        problem = failure_outside_tests(suite, junit_message(child));
      } else {
        inner = read_suite(child);
      }
      shown.tests += inner.tests;
      shown.failures += inner.failures;
    }
    // The totals of an outer suite would only repeat the problem of an inner one.
    if (problem.empty() && read_.problems.size() == known_problems)
      problem = compare_totals(suite, shown);
    if (!problem.empty())
      reject_incomplete(read_, problem, first);
    else if (is_from_catch(suite))
      expose_empty_tests(read_, suite.attribute("tests").as_llong(shown.tests), first);
    return shown;
  }

  /// A case with no name is no test. It is how GoogleTest and Surefire report what failed around
  /// the tests, and what pytest leaves of a test that was interrupted.
  totals read_case(xml_node node, std::string& suite_problem) {
    reported_test test = describe(node);
    const xml_node suite = node.parent();
    const bool failed = test.run.result == outcome::failed;
    // Runners leave expected failures out of their totals.
    totals shown{1, 0};
    if (failed && !test.run.expected)
      shown.failures =
          std::max<long long>(1, std::count_if(node.begin(), node.end(), is_junit_failure));
    if (test.name.empty() && failed) {
      const bool is_global =
          std::string_view(suite.attribute("name").value()) == "NonTestSuiteFailure";
      (is_global ? run_problem_ : suite_problem) = failure_outside_tests(suite, test.run.message);
    } else if (!node.attribute("name")) {
      run_problem_ = "the run was interrupted in a test that has no name here";
    } else if (is_from_catch(suite) && contains(text_of(node.child("error")), "\nSIG")) {
      run_problem_ = died_in(test.name);
    }
    if (!test.name.empty() || !test.tags.empty()) read_.tests.push_back(std::move(test));
    return shown;
  }

  static std::string failure_outside_tests(xml_node suite, const std::string& message) {
    return "suite '" + std::string(suite.attribute("name").value()) +
           "' failed outside its tests: " + shorten(one_line(message), 300);
  }

  static std::string compare_totals(xml_node suite, const totals& shown) {
    const auto mismatch = [&](long long declared, long long found, const char* noun) {
      return "suite '" + std::string(suite.attribute("name").value()) + "' counts " +
             counted(declared, noun) + " and shows " + std::to_string(found);
    };
    const long long tests = suite.attribute("tests").as_uint();
    const long long failures =
        0LL + suite.attribute("failures").as_uint() + suite.attribute("errors").as_uint();
    if (tests > shown.tests && counts_test_cases(suite))
      return mismatch(tests, shown.tests, "test");
    if (failures <= shown.failures) return "";
    return mismatch(failures, shown.failures, "failure") +
           (is_from_catch(suite) ? "; Catch2 names a test that asserts nothing only with -r xml"
                                 : "");
  }

  report& read_;
  std::string run_problem_; ///< What casts doubt on every suite.
};

} // namespace

void read_junit(xml_node root, report& read) {
  if (!is_google_test_list(root)) return junit_reader(read).read_all(root);
  for (const pugi::xpath_node& found : root.select_nodes("testsuite/testcase")) {
    reported_test& test = read.tests.emplace_back(describe(found.node()));
    test.class_name = found.node().parent().attribute("name").value();
    test.run = {};
    test.only_listed = true;
  }
}

} // namespace clausetrace
