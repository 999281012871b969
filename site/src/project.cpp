#include "files.hpp"
#include "text.hpp"

#include <toml++/toml.h>

#include <algorithm>

namespace clausetrace {
namespace {

/// Takes values out of a TOML table, so that what remains in the end is unknown.
class table_reader {
public:
  table_reader(toml::table table, std::string file, std::string build_folder)
      : table_(std::move(table)), file_(std::move(file)), build_(std::move(build_folder)) {}

  void take(const char* key, std::string& value) {
    if (const toml::node* node = table_.get(key)) value = text(*node, key);
    table_.erase(key);
  }

  void take(const char* key, std::vector<std::string>& values) {
    const toml::node* node = table_.get(key);
    if (!node) return;
    values.clear();
    if (const toml::array* array = node->as_array())
      for (const toml::node& element : *array) values.push_back(text(element, key));
    else
      values.push_back(text(*node, key));
    table_.erase(key);
  }

  void take_format() {
    const toml::node* node = table_.get("format");
    if (!node) throw input_error({file_}, "the key 'format' is missing; write format = 1");
    if (node->is_string()) fail(*node, "'format' takes a number; write format = 1, without quotes");
    if (node->value<int>() != 1) fail(*node, "this release reads format = 1 only");
    table_.erase("format");
  }

  /// Calls `read` with a reader of the table `key`, if there is one.
  template <class Read>
  void take_table(const char* key, Read read) {
    toml::node* node = table_.get(key);
    if (!node) return;
    if (!node->is_table()) fail(*node, "'" + std::string(key) + "' must be a table");
    table_reader inner(std::move(*node->as_table()), file_, build_);
    table_.erase(key);
    read(inner);
    inner.finish();
  }

  /// Calls `read` with a reader of each `[[key]]`.
  template <class Read>
  void take_tables(const char* key, Read read) {
    toml::node* node = table_.get(key);
    if (!node) return;
    if (!node->is_array_of_tables())
      fail(*node, "'" + std::string(key) + "' takes tables, each under a heading in [[ ]]");
    for (toml::node& element : *node->as_array()) {
      if (!element.as_table()->contains("title"))
        fail(element, "each of the " + std::string(key) + " needs a 'title'");
      table_reader inner(std::move(*element.as_table()), file_, build_);
      read(inner);
      inner.finish();
    }
    table_.erase(key);
  }

  std::vector<std::string> keys_in_file_order() const {
    std::vector<std::pair<toml::source_position, std::string>> placed;
    for (const auto& [key, node] : table_) placed.emplace_back(key.source().begin, key.str());
    std::sort(placed.begin(), placed.end());
    std::vector<std::string> keys;
    keys.reserve(placed.size());
    for (auto& entry : placed) keys.push_back(std::move(entry.second));
    return keys;
  }

  void finish() const {
    for (const auto& [key, node] : table_) fail(node, "unknown key '" + std::string(key) + "'");
  }

private:
  [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
    throw input_error({file_, static_cast<int>(node.source().begin.line)}, message);
  }

  std::string text(const toml::node& node, const std::string& key) const {
    if (!node.is_string()) fail(node, "'" + key + "' takes text in quotes");
    return replace_all(node.as_string()->get(), "{build}", build_);
  }

  toml::table table_;
  std::string file_, build_;
};

toml::table parse(const std::string& file) {
  try {
    return toml::parse(read_text(file));
  } catch (const toml::parse_error& error) {
    throw input_error({file, static_cast<int>(error.source().begin.line)},
                      std::string(error.description()));
  }
}

void read_group(table_reader& table, document_group& group) {
  table.take("title", group.title);
  table.take("description", group.description);
  table.take("documents", group.documents);
}

part_setup read_part(table_reader& table, const std::string& file) {
  part_setup part;
  read_group(table, part);
  table.take_tables("groups",
                    [&](table_reader& inner) { read_group(inner, part.groups.emplace_back()); });
  table.take("shows", part.shows);
  const bool has_documents = !part.documents.empty() || !part.groups.empty();
  if (has_documents ? !part.shows.empty() : !is_one_of(part.shows, "api reports"))
    throw input_error({file}, "the part '" + part.title +
                                  "' needs either documents, or shows = \"api\" or \"reports\"");
  return part;
}

} // namespace

project read_project(const std::string& file, const std::string& build_folder) {
  project setup;
  setup.root = parent_folder(resolve(".", file));
  const std::string build = build_folder.empty() ? "build" : resolve(".", build_folder);
  setup.site.out = build + "/site";

  table_reader top(parse(file), file, build);
  top.take_format();
  top.take("documents", setup.documents);
  top.take("attributes", setup.attributes);
  top.take("require", setup.libraries);
  top.take("lock", setup.lock);
  top.take("recorded", setup.recorded);
  top.take_table("results", [&](table_reader& table) {
    for (const std::string& target : table.keys_in_file_order()) {
      std::vector<std::string> paths;
      table.take(target.c_str(), paths);
      for (const std::string& path : paths) setup.results.push_back({target, path});
    }
  });
  top.take_table("site", [&](table_reader& table) {
    table.take("title", setup.site.title);
    table.take("summary", setup.site.summary);
    table.take("notice", setup.site.notice);
    table.take("out", setup.site.out);
    table.take("repository", setup.site.repository);
    table.take("introduction", setup.site.introduction);
    table.take("start", setup.site.start);
    table.take_tables(
        "parts", [&](table_reader& part) { setup.site.parts.push_back(read_part(part, file)); });
  });
  top.take_table("lint", [&](table_reader& table) {
    table.take("normative", setup.lint.normative);
    table.take("informative", setup.lint.informative);
    table.take("deny", setup.lint.deny);
  });
  top.take_table("code", [&](table_reader& table) {
    table.take("files", setup.code.files);
    table.take("patterns", setup.code.patterns);
    table.take("coverage", setup.code.coverage);
    table.take("doxygen-xml", setup.code.doxygen_xml);
    table.take("hidden-scopes", setup.code.hidden_scopes);
  });
  top.take_table("mutants", [&](table_reader& table) {
    table.take("reports", setup.mutants.reports);
    table.take("recorded", setup.mutants.recorded);
  });
  top.take_table("upstream", [&](table_reader& table) {
    table.take("name", setup.upstream.name);
    table.take("url", setup.upstream.url);
    table.take("sections", setup.upstream.sections);
    table.take("omissions", setup.upstream.omissions);
    table.take("method", setup.upstream.method);
  });
  top.take_table("extensions", [&](table_reader& table) {
    table.take("documents", setup.extensions.documents);
    table.take("sections", setup.extensions.sections);
    table.take("headers", setup.extensions.headers);
    table.take("macro-prefixes", setup.extensions.macro_prefixes);
    table.take("implemented", setup.extensions.implemented);
  });
  top.take_table("breaches", [&](table_reader& table) {
    table.take("program", setup.breaches.program);
    table.take("report", setup.breaches.report);
    table.take("corrected", setup.breaches.corrected);
    table.take("tool", setup.breaches.tool);
    table.take("command", setup.breaches.command);
    table.take("document", setup.breaches.document);
  });
  top.take_table("examples", [&](table_reader& table) {
    table.take("program", setup.examples.program);
    table.take("output", setup.examples.output);
  });
  top.take_table("api", [&](table_reader& table) {
    table.take("namespace", setup.api.outermost);
    table.take("header", setup.api.header);
  });
  top.finish();

  for (const std::string& pattern : setup.code.patterns)
    if (!contains(pattern, "ID") || pattern.starts_with("ID"))
      throw input_error({file}, "the pattern '" + pattern + "' needs some text, then ID");
  return setup;
}

std::vector<std::string> init(const std::string& data_folder, const std::string& folder) {
  const std::string starter = resolve(data_folder, "starter");
  std::vector<std::string> names;
  for (const std::string& file : expand(starter, "**/*.*"))
    names.push_back(display_path(starter, file));
  if (names.empty()) throw input_error({starter}, "the installation lacks its starter files");
  if (is_file(folder + "/clausetrace.toml"))
    throw input_error({folder + "/clausetrace.toml"}, "a project is already here");
  std::erase_if(names, [&](const std::string& name) { return is_file(resolve(folder, name)); });
  for (const std::string& name : names)
    replace_file(resolve(folder, name), read_bytes(resolve(starter, name)));
  return names;
}

} // namespace clausetrace
