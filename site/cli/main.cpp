#include <clausetrace/clausetrace.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <filesystem>
#include <iostream>

namespace {

using namespace clausetrace;
namespace fs = std::filesystem;

constexpr const char* default_config = "clausetrace.toml";

struct arguments {
  std::vector<std::string> documents, attributes, libraries, results, recorded, coverage, deny, ids;
  std::vector<std::string> mutants;
  std::string config, build_folder, lock, json, sarif, out, doxygen_xml, repository;
  std::string old_model, new_model, format = "text", folder = ".";
  target details;
  bool exit_zero = false, upgrade = false;
};

/// Beside the program in a build tree, as in an installation.
std::string data_folder() {
  return fs::canonical("/proc/self/exe").parent_path().parent_path() / "share/clausetrace";
}

std::string absolute(const std::string& path) {
  return (fs::current_path() / path).lexically_normal();
}

std::vector<result_source> result_sources(const std::vector<std::string>& values) {
  std::vector<result_source> sources;
  for (const std::string& value : values) {
    const auto equals = value.find('=');
    std::error_code ignored;
    if (equals == value.npos || equals == 0 || value.find('/') < equals ||
        fs::exists(value, ignored))
      sources.push_back({"default", absolute(value)});
    else
      sources.push_back({value.substr(0, equals), absolute(value.substr(equals + 1))});
  }
  return sources;
}

/// The project file, unless documents are named, with the command line laid over it.
project make_project(const arguments& given) {
  project setup;
  setup.root = fs::current_path();
  if (!given.config.empty()) {
    setup = read_project(given.config, given.build_folder);
  } else if (given.documents.empty()) {
    if (!fs::exists(default_config))
      throw input_error({default_config}, "there is no such file; name the documents, or start a "
                                          "project with 'clausetrace init' (see --help)");
    setup = read_project(default_config, given.build_folder);
  }
  setup.data_folder = data_folder();

  const auto replace_path = [](std::string& value, const std::string& path) {
    if (!path.empty()) value = absolute(path);
  };
  const auto replace_paths = [](auto& values, const std::vector<std::string>& paths) {
    if (!paths.empty()) values.clear();
    for (const std::string& path : paths) values.push_back(absolute(path));
  };
  const auto append = [](auto& values, const std::vector<std::string>& more) {
    values.insert(values.end(), more.begin(), more.end());
  };
  replace_paths(setup.documents, given.documents);
  replace_paths(setup.recorded, given.recorded);
  replace_paths(setup.code.coverage, given.coverage);
  replace_paths(setup.mutants.reports, given.mutants);
  replace_path(setup.code.doxygen_xml, given.doxygen_xml);
  replace_path(setup.lock, given.lock);
  replace_path(setup.site.out, given.out);
  append(setup.attributes, given.attributes);
  append(setup.libraries, given.libraries);
  append(setup.lint.deny, given.deny);
  if (!given.results.empty()) setup.results = result_sources(given.results);
  if (!given.repository.empty()) setup.site.repository = given.repository;
  if (!given.documents.empty()) { // These name the documents that were just replaced.
    setup.site.introduction.clear();
    setup.site.start.clear();
    setup.site.parts.clear();
    setup.breaches.document.clear();
  }
  return setup;
}

int print_findings(const model& traced) {
  std::string lines;
  for (const finding& found : traced.findings) lines += to_string(found) + '\n';
  std::cerr << lines;
  return traced.exit_status();
}

void print_mutation_score(const model& traced) {
  if (traced.mutants.empty() && traced.untied_mutants == 0) return;
  const mutation_score score = score_mutants(traced);
  const mutant_tally& counts = score.mutants;
  std::cout << "verified clauses with a killed mutant: " << score.guarded << " of "
            << score.verified << "\nmutants killed, of those not equivalent: " << counts.killed
            << " of " << counts.killed + counts.survived;
  const char* separator = "; not counted: ";
  for (const auto& [count, label] : {std::pair{counts.equivalent, " equivalent"},
                                     {counts.outdated, " outdated"},
                                     {traced.untied_mutants, " in code that cites no clause"}})
    if (count > 0) std::cout << std::exchange(separator, ", ") << count << label;
  std::cout << '\n';
}

void print_summary(const model& traced) {
  std::cout << traced.clauses.size() << (traced.clauses.size() == 1 ? " clause" : " clauses");
  const char* separator = ": ";
  for (const status kind : all_statuses)
    if (const auto count = std::count_if(traced.clauses.begin(), traced.clauses.end(),
                                         [&](const clause& one) { return one.overall == kind; }))
      std::cout << std::exchange(separator, ", ") << count << ' ' << to_string(kind);
  std::cout << '\n';
  print_mutation_score(traced);
}

/// For the commands that come before a build, and so before any example has run.
model read_without_outputs(project setup) {
  setup.examples.output.clear();
  return read_specification(setup);
}

int run_list(const arguments& given) {
  const project setup = make_project(given);
  model spec = read_without_outputs(setup);
  add_citations(setup, spec);
  std::cout << to_json(spec);
  if (!given.sarif.empty()) replace_file(given.sarif, to_sarif(spec));
  return print_findings(spec);
}

int run_accept(const arguments& given) {
  const project setup = make_project(given);
  if (setup.lock.empty()) throw input_error({"clausetrace"}, "accept needs --lock FILE");
  model spec = read_without_outputs(setup);
  const std::size_t changes =
      given.upgrade ? upgrade_lock(setup, spec) : accept(setup, spec, given.ids);
  const int status = print_findings(spec);
  if (status != 0) {
    std::cerr << "the lock file is unchanged; mend the errors first\n";
    return status;
  }
  for (const retired_clause& gone : spec.retired)
    std::cout << "retired for good: " << gone.id << '\n';
  std::cout << "entries changed in the lock file: " << changes << '\n';
  if (const std::size_t count = count_words_only_entries(setup))
    std::cout << "entries that hold only words, and miss a change of structure: " << count
              << (given.upgrade ? " (their clauses are reworded or gone)\n"
                                : " ('clausetrace accept --upgrade' renews them)\n");
  return 0;
}

int run_check(const arguments& given, bool with_site) {
  const project setup = make_project(given);
  if (setup.results.empty() && !with_site)
    throw input_error({"clausetrace"}, "check needs --results [TARGET=]FILE");
  const model traced = trace(setup);
  if (!given.json.empty()) replace_file(given.json, to_json(traced));
  if (!given.sarif.empty()) replace_file(given.sarif, to_sarif(traced));
  const int status = print_findings(traced);
  print_summary(traced);
  if (with_site) {
    write_site(setup, traced);
    std::cout << "site: " << (fs::path(setup.root) / setup.site.out / "index.html").string()
              << '\n';
  }
  return given.exit_zero ? 0 : status;
}

int run_preview(const arguments& given) {
  const project setup = make_project(given);
  std::cout << "open " << (fs::path(setup.root) / setup.site.out / "index.html").string() << '\n';
  preview(setup, [](const model& traced, double seconds) {
    print_findings(traced);
    print_summary(traced);
    std::cout << "rebuilt in " << std::fixed << std::setprecision(1) << seconds
              << " s; waiting for a change (Ctrl-C stops)\n"
              << std::flush;
  });
}

int run_record(const arguments& given) {
  project setup;
  setup.root = fs::current_path();
  setup.results = result_sources(given.results);
  std::vector<finding> findings;
  const std::size_t count = record(setup, given.details, given.out, &findings);
  // A run that went wrong is worth recording too.
  for (finding& found : findings) {
    found.level = severity::warning;
    std::cerr << to_string(found) << '\n';
  }
  std::cout << "tests recorded in " << given.out << ": " << count << '\n';
  return 0;
}

int run_record_mutants(const arguments& given) {
  project setup = make_project(given);
  setup.examples.output.clear();
  if (!given.out.empty()) setup.mutants.recorded = absolute(given.out);
  for (const auto& [missing, option] : {std::pair{setup.mutants.reports.empty(), "--mutants FILE"},
                                        {setup.results.empty(), "--results [TARGET=]FILE"},
                                        {setup.mutants.recorded.empty(), "--out FILE"}})
    if (missing) throw input_error({"clausetrace"}, std::string("record-mutants needs ") + option);
  std::vector<finding> findings;
  const std::size_t count = record_mutants(setup, given.ids, findings);
  for (const finding& found : findings) std::cerr << to_string(found) << '\n';
  std::cout << "mutants recorded in " << (given.out.empty() ? setup.mutants.recorded : given.out)
            << ": " << count << '\n';
  return 0;
}

int run_diff(const arguments& given) {
  const model before = read_model(given.old_model);
  const diff_report report =
      diff(before, read_model(given.new_model),
           given.format == "markdown" ? diff_format::markdown : diff_format::text);
  std::cout << report.text;
  return report.worse ? 1 : 0;
}

int run_init(const arguments& given) {
  for (const std::string& file : init(data_folder(), given.folder))
    std::cout << "wrote " << file << '\n';
  std::cout << "next: cmake -B build && cmake --build build --target site\n";
  return 0;
}

/// Adds a command that reads documents.
CLI::App* add_reader(CLI::App& app, arguments& given, const char* name, const char* purpose) {
  CLI::App* command = app.add_subcommand(name, purpose);
  command->add_option("DOC", given.documents,
                      "AsciiDoc files; without any, clausetrace.toml is read");
  command->add_option("-c,--config", given.config, "The project file");
  command->add_option("--build-dir", given.build_folder, "What {build} means in the project file");
  command->add_option("-a,--attribute", given.attributes, "NAME=VALUE for Asciidoctor")
      ->allow_extra_args(false);
  command->add_option("-r,--require", given.libraries, "A Ruby library for Asciidoctor")
      ->allow_extra_args(false);
  command->add_option("--deny", given.deny, "A rule whose warnings count as errors")
      ->allow_extra_args(false);
  return command;
}

/// Adds a command that reads documents, and the reports of tests and of mutants.
CLI::App* add_report_reader(CLI::App& app, arguments& given, const char* name,
                            const char* purpose) {
  CLI::App* command = add_reader(app, given, name, purpose);
  command->add_option("--results", given.results,
                      "[TARGET=]FILE, a folder or a glob of XML reports");
  command->add_option("--mutants", given.mutants, "Mutation reports in JSON, or a glob of them");
  return command;
}

/// Adds a command that reads every kind of input.
CLI::App* add_tracer(CLI::App& app, arguments& given, const char* name, const char* purpose) {
  CLI::App* command = add_report_reader(app, given, name, purpose);
  command->add_option("--lock", given.lock, "The accepted wording");
  command->add_option("--recorded", given.recorded, "Folders that 'record' wrote");
  command->add_option("--coverage", given.coverage, "LCOV tracefiles with one TN: for each test");
  command->add_option("--doxygen-xml", given.doxygen_xml, "The folder of Doxygen's XML output");
  return command;
}

int run(int argc, char** argv) {
  arguments given;
  CLI::App app("Traces the clauses of an AsciiDoc specification to tests and their results.\n"
               "Exit status: 0 all is well, 1 findings, 2 input that cannot be used.\n",
               "clausetrace");
  app.set_version_flag("--version", "clausetrace " CLAUSETRACE_VERSION);
  app.require_subcommand(0, 1);

  app.add_subcommand("init", "Start a project")->add_option("FOLDER", given.folder, "Where");
  CLI::App* list = add_reader(app, given, "list", "Print the clauses as JSON");
  CLI::App* accept = add_reader(app, given, "accept", "Note the wording as reviewed");
  accept->add_option("--lock", given.lock, "The file to write");
  accept->add_option("--clause", given.ids, "Only this clause")->allow_extra_args(false);
  accept
      ->add_flag("--upgrade", given.upgrade,
                 "Accept no new words; add the structure to entries of format 1")
      ->excludes("--clause");
  CLI::App* check = add_tracer(app, given, "check", "Check clauses against results (the default)");
  CLI::App* site = add_tracer(app, given, "site", "Check, and write the website");
  CLI::App* preview = add_tracer(app, given, "preview", "Write the website again on each save");
  for (CLI::App* command : {list, check, site})
    command->add_option("--sarif", given.sarif, "Write the findings as SARIF");
  for (CLI::App* command : {check, site})
    command->add_option("--json", given.json, "Write the model");
  for (CLI::App* command : {site, preview}) {
    command->add_option("--out", given.out, "The folder");
    command->add_option("--repository", given.repository, "The repository's web address");
  }
  site->add_flag("--exit-zero", given.exit_zero, "Succeed whenever the site was written");

  CLI::App* record = app.add_subcommand("record", "Keep one target's results in the repository");
  record->add_option("--results", given.results, "Its XML reports, or their folder")->required();
  record->add_option("--out", given.out, "The folder, named after the target")->required();
  record->add_option("--device", given.details.device, "What the tests ran on")->required();
  record->add_option("--driver", given.details.driver, "Its driver or compiler")->required();
  record->add_option("--commit", given.details.commit, "The commit that was tested");
  record->add_option("--date", given.details.date, "The day of the run");

  CLI::App* record_mutants = add_report_reader(app, given, "record-mutants",
                                               "Keep the results of mutants in the repository");
  record_mutants->add_option("--out", given.out, "The file to write");
  record_mutants->add_option("--clause", given.ids, "Replace only the mutants of this clause")
      ->allow_extra_args(false);

  CLI::App* diff = app.add_subcommand("diff", "Compare two models");
  diff->add_option("OLD", given.old_model, "The earlier JSON model")->required();
  diff->add_option("NEW", given.new_model, "The later one")->required();
  diff->add_option("--format", given.format, "text or markdown")
      ->check(CLI::IsMember({"text", "markdown"}));

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.got_subcommand("init")) return run_init(given);
  if (*list) return run_list(given);
  if (*accept) return run_accept(given);
  if (*preview) return run_preview(given);
  if (*record) return run_record(given);
  if (*record_mutants) return run_record_mutants(given);
  if (*diff) return run_diff(given);
  return run_check(given, site->parsed());
}

} // namespace

int main(int argc, char** argv) {
  try {
    const int status = run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const input_error& error) {
    std::cerr << to_string(finding{"unusable-input", severity::fatal, error.where, error.what()})
              << '\n';
  } catch (const std::exception& error) {
    std::cerr << "clausetrace: error: " << error.what() << '\n';
  }
  return 2;
}
