#include "files.hpp"
#include "highlighter.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <nlohmann/json.hpp>

#include <future>
#include <thread>

// The C++ end of the Ruby scripts.
namespace clausetrace {
namespace {

using json = nlohmann::ordered_json;

json ask_ruby(const project& setup, const std::string& script, const json& request) {
  return json::parse(
      run_ruby(setup, script, request.dump(-1, ' ', false, json::error_handler_t::replace)));
}

std::vector<std::string> document_files(const project& setup) {
  for (const std::string& pattern : setup.documents)
    if (!contains(pattern, "*") && expand(setup.root, pattern).empty())
      throw input_error({pattern}, "there is no such document");
  std::vector<std::string> files = expand(setup.root, setup.documents);
  if (files.empty()) throw input_error({join(setup.documents, " ")}, "there is no such document");
  for (const std::string& file : files)
    if (!is_file(file)) throw input_error({file}, "a document is a file, and this is none");
  return files;
}

/// A library is a file of the project if there is one, else a name for Ruby to look up.
std::vector<std::string> libraries(const project& setup) {
  std::vector<std::string> names = setup.libraries;
  for (std::string& name : names)
    if (const std::string file = resolve(setup.root, name); is_file(file)) name = file;
  return names;
}

location place_of(const project& setup, const json& entry) {
  return {display_path(setup.root, entry.at("file")), entry.value("line", 1)};
}

page read_page(const project& setup, const json& entry) {
  page read;
  read.path = entry.at("path");
  read.title = entry.at("title");
  read.file = place_of(setup, entry).file;
  read.html = entry.at("html");
  read.description = entry.at("description");
  if (const int parent = entry.at("parent"); parent >= 0) read.parent = parent;
  for (const json& item : entry.at("headings"))
    read.headings.push_back({item.at("id"), item.at("title"), item.at("level")});
  return read;
}

void add_clause(const project& setup, const json& entry, model& spec) {
  clause read;
  read.id = entry.at("id");
  read.text = entry.at("text");
  read.wording = entry.at("wording");
  read.where = place_of(setup, entry);
  read.upstream = entry.at("upstream");
  read.undefined = entry.at("undefined");
  read.waived = entry.at("waived");
  read.html = entry.at("html");
  read.page = entry.at("page");
  if (const json& basis = entry.at("basis"); !basis.is_null()) {
    read.basis = parse_basis(basis.get<std::string>());
    if (!read.basis)
      spec.report("malformed-marker", read.where,
                  "the basis of '" + read.id + "' is '" + shorten(basis.get<std::string>(), 60) +
                      "'; write basis=required or basis=choice");
  } else if (!read.upstream.empty()) {
    read.basis = clause_basis::required;
  }
  if (!read.waived.empty()) read.overall = status::waived;
  if (read.text.empty())
    spec.report("malformed-marker", read.where, "clause '" + read.id + "' has no text");
  if (const clause* first = spec.find(read.id))
    spec.report("duplicate-id", read.where,
                "the id '" + read.id + "' is used twice: here and at " + to_string(first->where));
  else
    spec.add(std::move(read));
}

api_entity read_entity(const json& entry) {
  api_entity read;
  for (const auto& [key, text] : {std::pair{"name", &read.name},
                                  {"scope", &read.scope},
                                  {"kind", &read.kind},
                                  {"page", &read.page},
                                  {"anchor", &read.anchor},
                                  {"summary", &read.summary},
                                  {"summary_html", &read.summary_html},
                                  {"header", &read.header}})
    *text = entry.at(key);
  read.clauses = entry.at("clauses");
  read.mentions = entry.at("mentions");
  read.examples = entry.at("examples");
  for (const json& group : entry.at("groups"))
    read.overloads.push_back({group.at("signatures"), group.at("notes"), group.at("html"),
                              group.at("throws"), group.at("clauses"),
                              group.at("topic").get<std::size_t>()});
  if (!read.overloads.empty()) read.topic = read.overloads.front().topic;
  return read;
}

/// Whether Asciidoctor's finding only repeats one of ours about two clauses.
bool repeats_duplicate(const model& spec, const std::string& message) {
  const std::string quoted = "'" + message.substr(message.rfind(' ') + 1) + "'";
  return std::any_of(spec.findings.begin(), spec.findings.end(), [&](const finding& found) {
    return found.rule == "duplicate-id" && contains(found.message, quoted);
  });
}

} // namespace

model read_specification(const project& setup) {
  const std::vector<std::string> files = document_files(setup);
  const json answer = ask_ruby(setup, "extract.rb",
                               {{"root", setup.root},
                                {"documents", files},
                                {"home", resolve(setup.root, setup.site.introduction)},
                                {"attributes", setup.attributes},
                                {"requires", libraries(setup)},
                                {"normative", setup.lint.normative},
                                {"outputs", setup.examples.output},
                                {"programs", setup.examples.program},
                                {"namespace", setup.api.outermost}});
  if (const auto refusal = answer.find("refusal"); refusal != answer.end())
    throw input_error(place_of(setup, *refusal), refusal->at("message"));

  model spec;
  spec.root = resolve(".", setup.root);
  spec.inputs = answer.at("files");
  for (const json& entry : answer.at("pages")) spec.pages.push_back(read_page(setup, entry));
  for (const json& entry : answer.at("clauses")) add_clause(setup, entry, spec);
  for (const json& entry : answer.at("api")) spec.api.push_back(read_entity(entry));
  for (const json& entry : answer.at("findings")) {
    const std::string rule = entry.at("rule"), message = entry.at("message");
    if (rule != "duplicate-anchor" || !repeats_duplicate(spec, message))
      spec.report(rule, place_of(setup, entry), message);
  }
  if (spec.clauses.empty())
    for (const std::string& file : files)
      spec.report("unusable-input", {display_path(setup.root, file)},
                  "this document has no clause; mark a paragraph with [#some-id.clause]");
  settle_findings(setup, spec);
  return spec;
}

void highlighter::request(const listing& code) {
  if (!done_.contains(code)) pending_.push_back(code);
}

void highlighter::run(const project& setup) {
  if (pending_.empty()) return;
  // Rouge is slow, so a large site's listings are dealt out to several processes.
  constexpr std::size_t least_share = 100, most_processes = 8;
  const std::size_t count = std::clamp<std::size_t>(
      std::min<std::size_t>(std::thread::hardware_concurrency(), pending_.size() / least_share), 1,
      most_processes);
  std::vector<json> jobs(count, json::array());
  for (std::size_t i = 0; i < pending_.size(); ++i)
    jobs[i % count].push_back({{"language", pending_[i].first}, {"text", pending_[i].second}});
  std::vector<std::future<json>> running;
  running.reserve(count);
  for (const json& share : jobs)
    running.push_back(
        std::async(std::launch::async, [&] { return ask_ruby(setup, "highlight.rb", share); }));
  for (std::size_t first = 0; first < count; ++first) {
    const json answer = running[first].get();
    for (std::size_t i = first; i < pending_.size(); i += count)
      done_[pending_[i]] = answer.at(i / count);
  }
  pending_.clear();
}

} // namespace clausetrace
