#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <regex>

namespace examples {
namespace {

constexpr const char* in_examples = "--chdir=" EXAMPLES;

const char* chosen_level() { return std::getenv("OTHER_VARIANTS") != nullptr ? "O2" : "O0"; }

std::string clause_of(const std::string& name) { return name.substr(0, name.find('.')); }

std::string line_of(const std::string& file, int number) {
  std::ifstream source{std::filesystem::path{EXAMPLES} / file};
  std::string line;
  while (number-- > 0) std::getline(source, line);
  return line;
}

void check_report(const std::string& name, const support::child_result& result) {
  static const std::regex headline{
      R"(^([^:\n]+):(\d+)(?::\d+)?: error: .* \[clause:([a-z0-9-]+)\]\n)"};
  INFO(result.output);
  CHECK(exited_with(result, 1));
  std::smatch parts;
  REQUIRE(std::regex_search(result.output, parts, headline));
  CHECK(parts[3] == clause_of(name));
  CHECK(parts[1] == name + ".cpp");
  CHECK(line_of(parts[1], std::stoi(parts[2])).ends_with("// breach"));
}

void check_silent(const support::child_result& result) {
  INFO(result.output);
  CHECK(result.output.empty());
  CHECK(exited_with(result, 0));
}

/// The site has the clause beside the report, so the link to it is left out. A report that takes
/// some settings opens with the command that has them.
void save(const std::string& name, const std::string& report,
          const std::vector<std::string>& settings = {}) {
  std::filesystem::create_directories(REPORTS);
  std::ofstream file{std::filesystem::path{REPORTS} / (name + ".txt")};
  if (!settings.empty()) {
    file << "$ refsycl-c++ --check " << name << ".cpp -o app && ";
    for (const std::string& setting : settings) file << setting << ' ';
    file << "./app\n";
  }
  file << std::regex_replace(report, std::regex{R"(  \S+\.html\n)"}, "");
}

} // namespace

support::child_result run(const std::vector<std::string>& names, std::vector<std::string> settings,
                          const std::string& level) {
  settings.insert(settings.begin(), in_examples);
  settings.push_back(PROGRAMS "/check-examples-" + level);
  settings.insert(settings.end(), names.begin(), names.end());
  return support::run_program(settings);
}

bool exited_with(const support::child_result& result, int status) {
  return WIFEXITED(result.status) && WEXITSTATUS(result.status) == status;
}

std::string check_both_forms(const std::string& name,
                             const std::vector<std::string>& more_settings) {
  using variants = std::vector<std::pair<const char*, int>>;
  std::string report;
  for (const auto& [level, seed] : std::getenv("OTHER_VARIANTS") != nullptr
                                       ? variants{{"O2", 0}, {"O2", 1}, {"O0", 2}}
                                       : variants{{"O0", 0}}) {
    CAPTURE(level, seed);
    std::vector settings = more_settings;
    settings.push_back("REFSYCL_CHECK_SEED=" + std::to_string(seed));
    const auto wrong = run({name}, settings, level);
    check_report(name, wrong);
    if (seed == 0 && level == std::string{"O0"}) save(name, wrong.output, more_settings);
    report = wrong.output;

    check_silent(run({name + ".fixed"}, settings, level));
  }
  return report;
}

std::set<std::string> clauses_reported(const std::string& name, std::vector<std::string> settings) {
  static const std::regex citation{R"(\[clause:([a-z0-9-]+)\])"};
  settings.emplace_back("REFSYCL_CHECK_CONTINUE=1");
  const auto result = run({name}, settings, chosen_level());
  INFO(result.output);
  CHECK(exited_with(result, 1));
  return {std::sregex_token_iterator{result.output.begin(), result.output.end(), citation, 1},
          std::sregex_token_iterator{}};
}

void check_reported_alone(const std::string& name, const std::vector<std::string>& settings) {
  CHECK(clauses_reported(name, settings) == std::set{clause_of(name)});
}

void check_valid(const std::string& name) { check_silent(run({name}, {}, chosen_level())); }

void check_both_forms_apart(const std::string& name) {
  const auto compile_and_run = [](const std::string& stem) {
    const std::string program = EXAMPLES "/" + stem;
    const auto compiled = support::run_program(
        {in_examples, DRIVER, "--check", "-fno-caret-diagnostics", stem + ".cpp", "-o", program});
    return compiled.succeeded() ? support::run_program({in_examples, program}) : compiled;
  };
  const auto wrong = compile_and_run(name);
  check_report(name, wrong);
  save(name, wrong.output);
  check_silent(compile_and_run(name + ".fixed"));
}

} // namespace examples
