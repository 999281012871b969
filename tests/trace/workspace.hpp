#pragma once

#include "files.hpp"
#include "text.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace clausetrace;
using Catch::Matchers::ContainsSubstring;
using strings = std::vector<std::string>;

/// A project in a temporary folder, which starts with the one clause `rule` in spec.adoc.
class workspace {
public:
  workspace();
  workspace(const workspace&) = delete;
  ~workspace();

  std::string path(const std::string& name) const { return setup.root + "/" + name; }
  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const { return read_bytes(path(name)); }

  /// Reads `text` as spec.adoc.
  model list(const std::string& text) const;

  /// Writes a report and makes it one of the target's.
  void add_report(const std::string& target, const std::string& xml);

  /// Runs a program in the folder.
  process_result run(const strings& command) const;

  /// Runs clausetrace in the folder.
  process_result cli(strings arguments) const;

  project setup;
};

/// A clause as AsciiDoc.
std::string marked(const std::string& id, const std::string& text = "Some rule holds.");

/// A clause for each of the ids, which are separated by spaces.
std::string marked_all(std::string_view ids);

/// A test of a Catch2 3 report, in test.cpp. `ending` is its content.
std::string catch_test(const std::string& name, const std::string& id, const std::string& ending,
                       int line = 1);
std::string catch_report(const std::string& tests);
inline constexpr const char* passes = R"(<OverallResult success="true" skips="0"/>)";
inline constexpr const char* skips = R"(<Skip>no</Skip><OverallResult success="true" skips="1"/>)";
inline constexpr const char* fails = R"(<Failure>wrong</Failure><OverallResult success="false"/>)";

/// Each finding as "file:line rule", in the model's order.
strings findings(const model& traced);

/// Each clause as "id file:line".
strings places(const model& traced);

std::string status_of(const model& traced, const std::string& id);

/// The ids of the clauses that have this status, joined by spaces.
std::string with_status(const model& traced, status wanted);

/// The message of a clause's first test.
std::string message_of(const model& traced, const std::string& id, const std::string& target);

/// The rule of each finding, in the model's order.
strings rules(const model& traced);

/// The message of the input_error that `action` throws, after its place.
std::string refusal(const std::function<void()>& action);
