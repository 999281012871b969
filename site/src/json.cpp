#include "files.hpp"
#include "json_file.hpp"
#include "text.hpp"

// The model as JSON, and its findings as SARIF.
namespace clausetrace {
namespace {

using json = nlohmann::ordered_json;

constexpr int format_version = 1;
constexpr const char* sarif_base = "PROJECTROOT";

std::string dump(const json& value) {
  return value.dump(1, ' ', false, json::error_handler_t::replace) + "\n";
}

const char* level_of(severity level) { return level == severity::warning ? "warning" : "error"; }

json& place(json& object, const location& where) {
  object["file"] = where.file;
  object["line"] = where.line;
  return object;
}

/// The member that holds the results of a target.
const char* results_key(const target& where) { return where.recorded ? "recorded" : "results"; }

json describe(const model& traced, const test& subject) {
  json entry;
  entry["name"] = subject.name;
  if (!subject.class_name.empty()) entry["class"] = subject.class_name;
  place(entry, subject.where)["results"] = json::object();
  for (const target& where : traced.targets) {
    const auto run = subject.runs.find(where.name);
    if (run == subject.runs.end()) continue;
    entry[results_key(where)][where.name] = to_string(run->second.result);
    if (!run->second.message.empty()) entry["messages"][where.name] = run->second.message;
  }
  return entry;
}

json describe(const mutant_tally& counts) {
  json entry = {{"killed", counts.killed}, {"survived", counts.survived}};
  if (counts.equivalent > 0) entry["equivalent"] = counts.equivalent;
  if (counts.outdated > 0) entry["outdated"] = counts.outdated;
  return entry;
}

json describe(const model& traced, const clause& subject) {
  json entry;
  entry["id"] = subject.id;
  entry["text"] = subject.text;
  entry["wording"] = subject.wording;
  entry["hash"] = digest(subject.text);
  place(entry, subject.where)["upstream"] = subject.upstream;
  if (subject.basis) entry["basis"] = to_string(*subject.basis);
  entry["undefined"] = subject.undefined;
  if (!subject.waived.empty()) entry["waived"] = subject.waived;
  entry["status"] = to_string(subject.overall);
  if (subject.accepted_text) entry["accepted_text"] = *subject.accepted_text;
  entry["results"] = json::object();
  for (const target& where : traced.targets)
    entry[results_key(where)][where.name] = to_string(subject.results.at(where.name));
  for (const auto& [name, given] : subject.verdicts)
    entry["verdicts"][name] = {{"kind", to_string(given.kind)}, {"reason", given.reason}};
  entry["tests"] = json::array();
  for (const std::size_t index : subject.tests)
    entry["tests"].push_back(describe(traced, traced.tests[index]));
  for (const citation& cited : subject.code) {
    json& code = place(entry["code"].emplace_back(), cited.where);
    code["first_line"] = cited.first_line;
    code["last_line"] = cited.last_line;
    code["evidence"] = to_string(cited.executed);
    code["kind"] = cited.only_declares ? "declaration" : "body";
    if (!cited.name.empty()) code["name"] = cited.name;
  }
  if (!subject.code.empty()) entry["evidence"] = to_string(subject.executed);
  if (!subject.mutants.empty()) entry["mutants"] = describe(subject.mutant_counts);
  return entry;
}

json describe(const target& where) {
  json entry;
  entry["recorded"] = where.recorded;
  for (const auto& [key, value] : {std::pair{"not_run", &where.not_run},
                                   {"device", &where.device},
                                   {"driver", &where.driver},
                                   {"commit", &where.commit},
                                   {"date", &where.date}})
    if (!value->empty()) entry[key] = *value;
  return entry;
}

json artifact_location(const std::string& file) {
  if (file.starts_with('/')) return {{"uri", "file://" + escape_uri(file)}};
  return {{"uri", escape_uri(file)}, {"uriBaseId", sarif_base}};
}

status read_status(const nlohmann::json& name) {
  const auto known = parse_status(name.get<std::string>());
  if (!known) throw std::invalid_argument("unknown status " + name.dump());
  return *known;
}

location read_place(const nlohmann::json& entry) {
  return {entry.value("file", ""), entry.value("line", 1)};
}

void read_clause(const nlohmann::json& entry, model& read) {
  clause subject;
  subject.id = entry.at("id");
  subject.text = entry.at("text");
  subject.wording = entry.value("wording", "");
  subject.where = read_place(entry);
  subject.overall = read_status(entry.at("status"));
  subject.basis = parse_basis(entry.value("basis", ""));
  const nlohmann::json results = entry.value("results", nlohmann::json::object());
  for (const auto& result : results.items())
    subject.results[result.key()] = read_status(result.value());
  for (const nlohmann::json& tagged : entry.value("tests", nlohmann::json::array())) {
    subject.tests.push_back(read.tests.size());
    read.tests.push_back(
        {tagged.at("name"), read_place(tagged), {}, {}, tagged.value("class", "")});
  }
  if (const auto counts = entry.find("mutants"); counts != entry.end())
    for (const auto& [key, count] : {std::pair{"killed", &subject.mutant_counts.killed},
                                     {"survived", &subject.mutant_counts.survived},
                                     {"equivalent", &subject.mutant_counts.equivalent},
                                     {"outdated", &subject.mutant_counts.outdated}})
      *count = counts->value(key, std::size_t{0});
  read.add(std::move(subject));
}

} // namespace

std::string to_json(const model& traced) {
  json top;
  top["format"] = format_version;
  if (!traced.commit.empty()) top["commit"] = traced.commit;
  top["targets"] = json::array();
  top["target_details"] = json::object();
  for (const target& where : traced.targets) {
    if (!where.recorded) top["targets"].push_back(where.name);
    top["target_details"][where.name] = describe(where);
  }
  json clauses = json::array(), retired = json::array(), findings = json::array();
  for (const clause& subject : traced.clauses) clauses.push_back(describe(traced, subject));
  for (const retired_clause& gone : traced.retired)
    retired.push_back({{"id", gone.id}, {"text", gone.text}});
  for (const finding& found : traced.findings) {
    json entry = {{"rule", found.rule}, {"level", level_of(found.level)}};
    place(entry, found.where)["message"] = found.message;
    findings.push_back(std::move(entry));
  }
  if (!traced.mutants.empty()) {
    const mutation_score score = score_mutants(traced);
    json& totals = top["mutants"] = describe(score.mutants);
    totals["verified_clauses"] = score.verified;
    totals["guarded_clauses"] = score.guarded;
  }
  top["retired"] = std::move(retired);
  top["findings"] = std::move(findings);
  top["clauses"] = std::move(clauses);
  return dump(top);
}

model read_model(const std::string& file) try {
  const nlohmann::json top = read_json(file);
  if (top.at("format") != format_version)
    throw std::invalid_argument("it has format " + top.at("format").dump() + ", not 1");
  model read;
  for (const nlohmann::json& entry : top.at("clauses")) read_clause(entry, read);
  for (const nlohmann::json& entry : top.value("retired", nlohmann::json::array()))
    read.retired.push_back({entry.at("id"), entry.at("text")});
  return read;
} catch (const input_error&) {
  throw;
} catch (const std::exception& error) {
  throw input_error({file}, "this is no model of clausetrace: " + shorten(error.what(), 300));
}

std::string to_sarif(const model& traced) {
  json rules = json::array(), results = json::array();
  for (const rule& known : all_rules()) {
    json& entry = rules.emplace_back();
    entry["id"] = known.name;
    entry["shortDescription"]["text"] = known.summary;
    entry["defaultConfiguration"]["level"] = level_of(known.level);
  }
  for (const finding& found : traced.findings) {
    json& entry = results.emplace_back();
    entry["ruleId"] = found.rule;
    entry["level"] = level_of(found.level);
    entry["message"]["text"] = found.message;
    json& physical = entry["locations"][0]["physicalLocation"];
    physical["artifactLocation"] = artifact_location(found.where.file);
    physical["region"]["startLine"] = std::max(found.where.line, 1);
  }
  json log;
  log["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
  log["version"] = "2.1.0";
  log["runs"][0]["tool"]["driver"] = {{"name", "clausetrace"}, {"rules", std::move(rules)}};
  json& base = log["runs"][0]["originalUriBaseIds"][sarif_base];
  if (!traced.root.empty())
    base["uri"] = "file://" + escape_uri(traced.root) + (traced.root.ends_with('/') ? "" : "/");
  base["description"]["text"] = "The folder of the project file, or else the working folder";
  log["runs"][0]["results"] = std::move(results);
  return dump(log);
}

} // namespace clausetrace
