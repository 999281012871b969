#include "workspace.hpp"

#include <cstdlib>
#include <filesystem>

workspace::workspace() {
  // The name would trip a shell, a glob and a URL.
  setup.root = std::filesystem::temp_directory_path() / "trace [$(x)] #é XXXXXX";
  REQUIRE(mkdtemp(setup.root.data()));
  setup.root = std::filesystem::canonical(setup.root);
  setup.data_folder = CLAUSETRACE_DATA;
  setup.documents = {"spec.adoc"};
  write("spec.adoc", marked("rule"));
}

workspace::~workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(setup.root, ignored);
}

void workspace::write(const std::string& name, const std::string& content) const {
  replace_file(path(name), content);
}

model workspace::list(const std::string& text) const {
  write("spec.adoc", text);
  return read_specification(setup);
}

void workspace::add_report(const std::string& target, const std::string& xml) {
  const std::string name = "report" + std::to_string(setup.results.size()) + ".xml";
  write(name, xml);
  setup.results.push_back({target, name});
}

process_result workspace::run(const strings& command) const {
  strings whole = {"env", "-C", setup.root};
  whole.insert(whole.end(), command.begin(), command.end());
  return run_process(whole);
}

process_result workspace::cli(strings arguments) const {
  arguments.insert(arguments.begin(), CLAUSETRACE_PROGRAM);
  return run(arguments);
}

std::string marked(const std::string& id, const std::string& text) {
  return "[#" + id + ".clause]\n" + text + "\n\n";
}

std::string marked_all(std::string_view ids) {
  std::string text;
  for (const std::string_view id : words(ids)) text += marked(std::string(id));
  return text;
}

std::string catch_test(const std::string& name, const std::string& id, const std::string& ending,
                       int line) {
  return "<TestCase name=\"" + escape_html(name) + "\" tags=\"[clause:" + id +
         "]\" filename=\"test.cpp\" line=\"" + std::to_string(line) + "\">" + ending +
         "</TestCase>\n";
}

std::string catch_report(const std::string& tests) {
  return "<Catch2TestRun>\n" + tests + "</Catch2TestRun>\n";
}

strings findings(const model& traced) {
  strings all;
  for (const finding& found : traced.findings)
    all.push_back(to_string(found.where) + " " + found.rule);
  return all;
}

strings places(const model& traced) {
  strings all;
  for (const clause& one : traced.clauses) all.push_back(one.id + " " + to_string(one.where));
  return all;
}

std::string status_of(const model& traced, const std::string& id) {
  const clause* found = traced.find(id);
  return found ? to_string(found->overall) : "absent";
}

std::string with_status(const model& traced, status wanted) {
  strings ids;
  for (const clause& one : traced.clauses)
    if (one.overall == wanted) ids.push_back(one.id);
  return join(ids, " ");
}

std::string message_of(const model& traced, const std::string& id, const std::string& target) {
  return traced.tests.at(traced.find(id)->tests.at(0)).runs.at(target).message;
}

strings rules(const model& traced) {
  strings all;
  for (const finding& found : traced.findings) all.push_back(found.rule);
  return all;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const input_error& error) {
    return to_string(error.where) + " " + error.what();
  }
  return "accepted";
}
