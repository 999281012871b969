#include "website.hpp"

#include "files.hpp"
#include "markup.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <chrono>

#include <unistd.h>

namespace clausetrace {
namespace {

/// Lists what was written last time, so that nothing else is ever removed from the folder.
constexpr const char* manifest = ".clausetrace-files";

/// When each input last changed. New files show as changes of their folders or globs.
std::map<std::string, long long> snapshot(const project& setup, std::vector<std::string> files) {
  std::vector<std::string> patterns = setup.documents;
  for (const result_source& source : setup.results) {
    patterns.push_back(source.path);
    patterns.push_back(source.path + "/" + reports_in_folder);
  }
  patterns.insert(patterns.end(), setup.mutants.reports.begin(), setup.mutants.reports.end());
  if (!setup.mutants.recorded.empty()) patterns.push_back(setup.mutants.recorded);
  if (!setup.lock.empty()) patterns.push_back(setup.lock);
  for (std::string& path : expand(setup.root, patterns)) files.push_back(std::move(path));
  std::map<std::string, long long> times;
  for (const std::string& file : files) times[file] = modification_time(file);
  return times;
}

} // namespace

website::website(const project& setup, const model& traced, highlighter& colours, bool live_reload)
    : setup_(setup), model_(traced), colours_(colours), live_reload_(live_reload),
      templates_(setup.data_folder + "/templates"), out_(resolve(setup.root, setup.site.out)),
      title_(setup.site.title.empty() ? traced.pages.at(0).title : setup.site.title),
      repository_(setup), parts_(divide_into_parts(setup, traced)),
      clauses_on_page_(traced.pages.size()) {
  for (const clause& subject : traced.clauses) clauses_on_page_[subject.page].push_back(&subject);
  place_pages();
}

void website::write() {
  highlight_everything();
  reports_ = find_reports();
  for (const std::string& asset : expand(setup_.data_folder, "assets/*"))
    write_file("assets/" + file_name(asset), read_bytes(asset));
  write_file("trace.json", to_json(model_));
  write_search_index();
  write_home();
  write_lists();
  write_documents();
  write_clauses();
  write_sources();
  api_.write();
  write_matrix();
  write_disagreements();
  write_findings();
  write_upstream();
  write_undefined();
  write_mutants();
  write_page("report/words.html", "Words", words_.render_all());
  if (live_reload_) {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    write_file("assets/stamp.js", "clausetraceStamp(\"" + std::to_string(now) + "\");\n");
  }
  remove_leftovers();
}

void website::write_file(const std::string& path, std::string_view content) {
  written_.insert(path);
  replace_file(out_ + "/" + path, content);
}

void website::write_page(const std::string& path, const std::string& title,
                         const std::string& content, const std::string& sidebar) {
  view values = frame_of(path, sidebar);
  values.set("root", contains(path, "/") ? "../" : "./")
      .set("site", title_)
      .set("title", title)
      .set("notice", setup_.site.notice)
      .set("commit", model_.commit)
      .set("content", link_headings(content))
      .flag("live", live_reload_);
  write_file(path, valid_text(templates_.render("layout", values)));
}

void website::remove_leftovers() {
  const std::string list = out_ + "/" + manifest;
  if (is_file(list))
    for (const row& earlier : read_rows(list))
      if (!written_.contains(earlier.text) && !contains(earlier.text, ".."))
        remove_file(out_ + "/" + earlier.text);
  replace_file(list, join({written_.begin(), written_.end()}, "\n") + "\n");
}

void write_site(const project& setup, const model& traced) {
  highlighter colours;
  website(setup, traced, colours, false).write();
}

void preview(const project& setup, const std::function<void(const model&, double)>& rebuilt) {
  constexpr useconds_t poll_microseconds = 100'000;
  highlighter colours;
  std::vector<std::string> inputs;
  while (true) {
    const auto start = std::chrono::steady_clock::now();
    auto seen = snapshot(setup, inputs);
    model traced;
    try {
      traced = trace(setup);
      inputs = traced.inputs;
      // A file saved during the rebuild keeps its older time here, and so causes another.
      for (const std::string& file : inputs) seen.emplace(file, modification_time(file));
      website(setup, traced, colours, true).write();
    } catch (const input_error& error) {
      traced.report("unusable-input", error.where, error.what());
      seen.emplace(inputs.emplace_back(resolve(setup.root, error.where.file)),
                   modification_time(resolve(setup.root, error.where.file)));
    }
    rebuilt(traced,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    for (const auto& entry : seen) inputs.push_back(entry.first);
    while (snapshot(setup, inputs) == seen) usleep(poll_microseconds);
  }
}

} // namespace clausetrace
