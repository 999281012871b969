#include "dialects.hpp"

#include "files.hpp"
#include "text.hpp"

#include <algorithm>
#include <span>

namespace clausetrace {
namespace {

constexpr int max_xml_depth = 256;
constexpr std::size_t max_message_bytes = 2000;

struct depth_check : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node&) override { return depth() < max_xml_depth; }
};

/// Returns whether `root` starts a kind of report that is known.
bool read_root(pugi::xml_node root, report& read) {
  if (named(root, "Catch2TestRun") || named(root, "Catch"))
    read_catch(root, read);
  else if (named(root, "MatchingTests"))
    read_catch_list(root, read);
  else if (named(root, "testsuites") || named(root, "testsuite"))
    read_junit(root, read);
  else
    return false;
  return true;
}

} // namespace

std::string text_of(pugi::xml_node node) { return std::string(trim(node.text().get())); }

std::string as_message(std::string_view text) {
  return shorten(trim(valid_text(text)), max_message_bytes);
}

std::vector<std::string> bracketed(std::string_view text) {
  std::vector<std::string> tags;
  const auto pieces = split(text, '[');
  for (std::size_t i = 1; i < pieces.size(); ++i)
    if (const auto end = pieces[i].find(']'); end != std::string_view::npos)
      tags.emplace_back(pieces[i].substr(0, end));
  return tags;
}

test_run unknown_outcome(const std::string& evidence) {
  return {outcome::failed, as_message("clausetrace does not know the outcome " + evidence)};
}

void withdraw_passes(report& read, const std::string& reason, std::size_t first) {
  for (reported_test& test : std::span(read.tests).subspan(first))
    if (test.run.result == outcome::passed)
      test.run = {
          .result = outcome::not_run, .message = "it passed, but " + reason, .withdrawn = true};
}

std::string died_in(const std::string& test_name) {
  return "the program died in test '" + test_name + "', so no test after it ran";
}

void note_incomplete(report& read, const std::string& cause) {
  read.problems.push_back({"incomplete-report", "this report is incomplete: " + cause});
}

void reject_incomplete(report& read, const std::string& cause, std::size_t first) {
  note_incomplete(read, cause);
  withdraw_passes(read, "its report is incomplete", first);
}

void expose_empty_tests(report& read, long long assertions, std::size_t first) {
  const auto tests = std::span(read.tests).subspan(first);
  const auto has_passed = [](const auto& test) { return test.run.result == outcome::passed; };
  if (assertions >= std::count_if(tests.begin(), tests.end(), has_passed)) return;
  if (assertions > 0) {
    read.problems.push_back(
        {"hidden-empty-test", "more tests passed than assertions; run them with -w NoAssertions"});
    return withdraw_passes(read, "it may have asserted nothing", first);
  }
  for (reported_test& test : tests)
    if (has_passed(test)) test.run = {outcome::empty, "this test asserts nothing"};
}

report read_report(const std::string& file) {
  const std::string bytes = read_bytes(file);
  report read;
  const auto unusable = [&](const std::string& problem, int line = 1) {
    read.problems = {{"unusable-input", problem, line}};
    if (!read.ended_early) withdraw_passes(read, "its report cannot be used");
    return read;
  };
  if (trim(bytes).empty()) return unusable("this report is empty");

  // After an error pugixml keeps the tree that it had built so far.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
  if (depth_check walker; !document.traverse(walker))
    return unusable("this report is nested deeper than the limit of " +
                    std::to_string(max_xml_depth));

  for (const pugi::xml_node root : document.children()) {
    if (read_root(root, read) || !parsed) continue;
    read.foreign = root == document.first_child();
    return unusable("<" + std::string(root.name()) + "> starts no Catch2 or JUnit XML report");
  }
  if (!parsed) {
    read.ended_early = named(document.document_element(), "Catch2TestRun");
    const auto before = std::string_view(bytes).substr(0, parsed.offset);
    return unusable("this report is cut off or is not XML (" + std::string(parsed.description()) +
                        "); a program that prints must write its report with --out",
                    1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')));
  }
  if (read.tests.empty() && read.problems.empty()) return unusable("this report holds no test");
  return read;
}

} // namespace clausetrace
