#include "schema.hpp"

#include "files.hpp"
#include "json_file.hpp"
#include "text.hpp"

#include <limits>

namespace clausetrace {
namespace {

/// A value of the report, with the path that leads to it for the messages.
class report_node {
public:
  report_node(const nlohmann::json& value, std::string path)
      : value_(value), path_(std::move(path)) {}

  [[noreturn]] void fail(const std::string& predicate) const {
    throw std::invalid_argument((path_.empty() ? "it" : shorten(path_, 200)) + " " + predicate);
  }

  /// Null if it is absent.
  report_node operator[](const char* key) const {
    static const nlohmann::json absent;
    if (!is_absent() && !value_.is_object()) fail("must be an object");
    const auto found = value_.find(key);
    return {found == value_.end() ? absent : *found, path_.empty() ? key : path_ + "." + key};
  }

  bool is_absent() const { return value_.is_null(); }

  report_node required() const {
    if (is_absent()) fail("is missing");
    return *this;
  }

  /// Some tools write numbers for ids and versions.
  std::string text() const {
    if (value_.is_number()) return value_.dump();
    if (!is_absent() && !value_.is_string()) fail("must be a string");
    return is_absent() ? "" : value_.get<std::string>();
  }

  int position() const {
    const double number = required().value_.is_number() ? value_.get<double>() : -1;
    if (number < 0) fail("must be a number from 1");
    return static_cast<int>(std::min<double>(number, std::numeric_limits<int>::max()));
  }

  std::vector<report_node> elements() const {
    if (!is_absent() && !value_.is_array()) fail("must be an array");
    std::vector<report_node> found;
    for (const nlohmann::json& element : value_)
      found.emplace_back(element, path_ + "[" + std::to_string(found.size()) + "]");
    return found;
  }

  std::vector<std::pair<std::string, report_node>> members() const {
    if (!is_absent() && !value_.is_object()) fail("must be an object");
    std::vector<std::pair<std::string, report_node>> found;
    for (const auto& member : value_.items())
      found.emplace_back(member.key(),
                         report_node(member.value(), path_ + "['" + member.key() + "']"));
    return found;
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> found;
    for (const report_node& element : elements()) found.push_back(element.text());
    return found;
  }

private:
  const nlohmann::json& value_;
  std::string path_;
};

reported_position parse_position(const report_node& node) {
  const reported_position read{node.required()["line"].position(), node["column"].position()};
  if (read.line < 1) node["line"].fail("must be a number from 1");
  return read;
}

reported_mutant parse_mutant(const report_node& node) {
  const std::string statuses =
      "Killed Survived NoCoverage CompileError RuntimeError Timeout Ignored Pending";
  reported_mutant read;
  read.id = node["id"].text();
  read.status = node["status"].required().text();
  if (!is_one_of(read.status, statuses))
    node["status"].fail("is '" + shorten(read.status, 40) + "', which is none of " +
                        replace_all(statuses, " ", ", "));
  read.reason = one_line(node["statusReason"].text());
  read.mutator = one_line(node["mutatorName"].text());
  read.description = one_line(node["description"].text());
  if (!node["replacement"].is_absent()) read.replacement = plain_lines(node["replacement"].text());
  read.start = parse_position(node["location"].required()["start"]);
  read.end = parse_position(node["location"]["end"]);
  read.killed_by = node["killedBy"].texts();
  read.covered_by = node["coveredBy"].texts();
  return read;
}

reported_test_file parse_test_file(const std::string& path, const report_node& node) {
  reported_test_file read{path, plain_lines(node["source"].text()), {}};
  for (const report_node& entry : node["tests"].elements()) {
    named_test named{entry["name"].required().text(), path};
    if (const report_node line = entry["location"]["start"]["line"]; !line.is_absent())
      named.line = line.position();
    read.tests.emplace_back(entry["id"].required().text(), std::move(named));
  }
  return read;
}

} // namespace

mutation_report parse_mutation_report(const std::string& file) try {
  const auto whole = read_json(file);
  const report_node top(whole, "");
  // Some releases of Mull write no version.
  const std::string version = top["schemaVersion"].text();
  if (!version.empty() && !is_one_of(split(version, '.').front(), "1 2"))
    top["schemaVersion"].fail("is '" + shorten(version, 40) + "', and this release reads 1 and 2");

  mutation_report read;
  read.root = top["projectRoot"].text();
  read.counts_bytes = lower_case(top["framework"]["name"].text()) == "mull";
  for (const auto& [path, node] : top["files"].required().members()) {
    mutated_file& added = read.files.emplace_back();
    added.path = path;
    added.source = plain_lines(node["source"].text());
    for (const report_node& entry : node["mutants"].required().elements())
      added.mutants.push_back(parse_mutant(entry));
  }
  for (const auto& [path, node] : top["testFiles"].members())
    read.test_files.push_back(parse_test_file(path, node));
  return read;
} catch (const input_error&) {
  throw;
} catch (const std::exception& error) {
  throw input_error({file}, "this is no usable mutation report: " + shorten(error.what(), 400));
}

} // namespace clausetrace
