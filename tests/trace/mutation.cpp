#include "mutation.hpp"

using nlohmann::json;

mutation_workspace::mutation_workspace() {
  write("spec.adoc", marked_all("push pop"));
  write("code.cpp", R"(int unrelated() { return 7; }

// @clause{push}
void push(int value) {
  if (size >= limit) fail("is full");
  items[size++] = value;
}

// @clause{pop}
int pop() {
  // @clause{push}
  size -= 1;
  return items[size];
}
)");
  write("test.cpp", R"(TEST_CASE("pushes", "[clause:push]") {
  CHECK(pushed(1) == 1);
}
TEST_CASE("pops", "[clause:pop]") {
  CHECK(popped(2) == 2);
}
)");
  add_report("host", catch_report(catch_test("pushes", "push", passes) +
                                  catch_test("pops", "pop", passes, 4)));
  setup.code.files = {"code.cpp"};
  report = json::parse(R"({"schemaVersion": "2", "thresholds": {"high": 80, "low": 60},
    "files": {"code.cpp": {"language": "cpp", "mutants": []}},
    "testFiles": {"test.cpp": {"tests": [{"id": "push", "name": "pushes"},
                                         {"id": "pop", "name": "pops"}]}}})");
  report["files"]["code.cpp"]["source"] = read("code.cpp");
  report["testFiles"]["test.cpp"]["source"] = read("test.cpp");
}

void mutation_workspace::mutate(const std::string& original, const std::string& replacement,
                                const json& more) {
  const std::string code = read("code.cpp");
  const auto position = [&](std::size_t offset) {
    const auto lines = split(std::string_view(code).substr(0, offset), '\n');
    return json{{"line", lines.size()}, {"column", lines.back().size() + 1}};
  };
  const std::size_t start = code.find(original);
  REQUIRE(start != npos);
  json& mutants = report["files"]["code.cpp"]["mutants"];
  json added{
      {"id", std::to_string(mutants.size())},
      {"mutatorName", "Patch"},
      {"replacement", replacement},
      {"status", "Survived"},
      {"location", {{"start", position(start)}, {"end", position(start + original.size())}}}};
  if (!more.is_null()) added.update(more);
  mutants.push_back(added);
}

model mutation_workspace::traced() {
  write("mutation.json", report.dump());
  setup.mutants.reports = {"mutation.json"};
  return trace(setup);
}

std::size_t mutation_workspace::record_report(const strings& ids) {
  write("mutation.json", report.dump());
  setup.mutants = {{"mutation.json"}, "mutants.tsv"};
  std::vector<finding> found;
  const std::size_t count = record_mutants(setup, ids, found);
  setup.mutants.reports.clear();
  return count;
}

void mutation_workspace::edit(const std::string& file, std::string_view from,
                              std::string_view to) const {
  REQUIRE(contains(read(file), from));
  write(file, replace_all(read(file), from, to));
}

json killed_by(const strings& ids) { return {{"status", "Killed"}, {"killedBy", ids}}; }

std::string fates(const model& traced, const std::string& id) {
  strings all;
  for (const judged_mutant& one : traced.find(id)->mutants) all.push_back(to_string(one.result));
  return join(all, " ");
}
