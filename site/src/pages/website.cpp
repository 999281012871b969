#include "website.hpp"

#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <chrono>

#include <unistd.h>

namespace clausetrace {
namespace {

/// Lists what was written last time, so that nothing else is ever removed from the folder.
constexpr const char* manifest = ".clausetrace-files";

/// "extensions/supported" becomes "Extensions: supported".
std::string folder_title(const std::string& folder) {
  if (folder.empty() || folder.starts_with('/')) return "Documents";
  return upper_case(folder.substr(0, 1)) + replace_all(folder.substr(1), "/", ": ");
}

std::vector<chapter> find_chapters(const std::vector<page>& pages) {
  std::vector<chapter> chapters;
  std::vector<std::size_t> chapter_of(pages.size());
  const auto is_lone_document = [&](std::size_t index) {
    return !pages[index].parent && (index + 1 == pages.size() || !pages[index + 1].parent);
  };
  for (std::size_t index = 0; index < pages.size(); ++index) {
    const page& current = pages[index];
    if (current.parent && pages[*current.parent].parent) {
      chapter_of[index] = chapter_of[*current.parent];
    } else if (index > 0 && is_lone_document(index) && is_lone_document(index - 1) &&
               parent_folder(current.file) == parent_folder(pages[index - 1].file)) {
      chapter_of[index] = chapter_of[index - 1];
      chapters.back().title = folder_title(parent_folder(current.file));
    } else {
      chapter_of[index] = chapters.size();
      chapters.push_back({current.title, {}});
    }
    chapters[chapter_of[index]].pages.push_back(index);
  }
  return chapters;
}

std::string script_string(std::string_view text) {
  return '"' + replace_all(replace_all(one_line(valid_text(text)), "\\", "\\\\"), "\"", "\\\"") +
         '"';
}

/// When each input last changed. New files show as changes of their folders or globs.
std::map<std::string, long long> snapshot(const project& setup, std::vector<std::string> files) {
  std::vector<std::string> patterns = setup.documents;
  for (const result_source& source : setup.results) {
    patterns.push_back(source.path);
    patterns.push_back(source.path + "/" + reports_in_folder);
  }
  if (!setup.lock.empty()) patterns.push_back(setup.lock);
  for (std::string& path : expand(setup.root, patterns)) files.push_back(std::move(path));
  std::map<std::string, long long> times;
  for (const std::string& file : files) times[file] = modification_time(file);
  return times;
}

} // namespace

std::string badge(const std::string& state, const std::string& label) {
  return "<span class=\"badge " + state + "\">" +
         escape_html(label.empty() ? replace_all(state, "-", " ") : label) + "</span>";
}

website::website(const project& setup, const model& traced, highlighter& colours, bool live_reload)
    : setup_(setup), model_(traced), colours_(colours), live_reload_(live_reload),
      templates_(setup.data_folder + "/templates"), out_(resolve(setup.root, setup.site.out)),
      title_(setup.site.title.empty() ? traced.pages.at(0).title : setup.site.title),
      chapters_(find_chapters(traced.pages)), clauses_on_page_(traced.pages.size()) {
  for (const clause& subject : traced.clauses) clauses_on_page_[subject.page].push_back(&subject);
  navigation_ = reports();
}

std::vector<view> website::reports() const {
  std::vector<view> links;
  const auto add = [&](bool wanted, const char* path, const std::string& name, const char* about) {
    if (wanted) links.push_back({{"path", path}, {"name", name}, {"about", about}});
  };
  add(true, "report/contents.html", "Contents", "Every page of the text.");
  add(true, "report/matrix.html", "Matrix", "Each clause on each target, with filters.");
  add(!model_.api.empty(), "api/index.html", "API", "The interface, linked to its clauses.");
  add(!model_.upstream.empty(), "report/upstream.html", "Sections",
      "The sections of the standard, and the clauses that cover each.");
  add(std::any_of(model_.clauses.begin(), model_.clauses.end(), std::mem_fn(&clause::undefined)),
      "report/undefined.html", "Undefined", "The rules whose breach is undefined behaviour.");
  add(model_.targets.size() > 1, "report/disagreements.html", "Disagreements",
      "Tests that pass on one target and fail on another.");
  add(true, "report/findings.html", "Findings", "What the traceability check found.");
  return links;
}

void website::write() {
  highlight_everything();
  for (const std::string& asset : expand(setup_.data_folder, "assets/*"))
    write_file("assets/" + file_name(asset), read_bytes(asset));
  write_file("trace.json", to_json(model_));
  write_search_index();
  write_index();
  write_contents();
  write_documents();
  write_clauses();
  write_sources();
  api_.write();
  write_matrix();
  write_disagreements();
  write_findings();
  write_upstream();
  write_undefined();
  write_words();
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
  view values{{"root", contains(path, "/") ? "../" : "./"},
              {"site", title_},
              {"title", title},
              {"notice", setup_.site.notice},
              {"commit", model_.commit},
              {"content", content},
              {"sidebar", sidebar}};
  std::vector<view> links = navigation_;
  for (view& link : links) link.flag("current", link.texts.front().second == path);
  values.flag("live", live_reload_).list("links", std::move(links));
  write_file(path, valid_text(templates_.render("layout", values)));
}

void website::write_search_index() {
  std::string script = "clausetraceIndex([\n";
  const auto add = [&](const std::string& kind, const std::string& path, const std::string& name,
                       const std::string& text) {
    script +=
        "[" +
        join({script_string(kind), script_string(path), script_string(name), script_string(text)},
             ",") +
        "],\n";
  };
  for (const page& part : model_.pages) {
    add("page", part.path, part.title, "");
    for (const heading& section : part.headings)
      add("section", part.path + "#" + section.id, section.title, part.title);
  }
  for (const clause& subject : model_.clauses)
    add(to_string(subject.overall), "clause/" + subject.id + ".html", subject.id, subject.text);
  std::set<std::string_view> names;
  for (const api_entity& entity : model_.api)
    if (names.insert(entity.name).second)
      add("API", entity.page + "#" + entity.anchor, entity.name, entity.summary);
  write_file("assets/search-index.js", script + "]);\n");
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
