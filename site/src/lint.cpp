#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>

// Checks the extension documents against their template and the headers.
namespace clausetrace {
namespace {

/// The macros that the headers define, and where.
std::map<std::string, location> defined_macros(const project& setup) {
  std::map<std::string, location> macros;
  for (const std::string& file : expand(setup.root, setup.extensions.headers)) {
    const std::string text = read_text(file);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      const auto tokens = words(line, "# \t(");
      if (trim(line).starts_with('#') && tokens.size() >= 2 && tokens[0] == "define")
        macros.emplace(tokens[1], location{display_path(setup.root, file), number});
    }
  }
  return macros;
}

/// A document with the pages that were split off it.
struct whole_document {
  std::string title, html;
  std::vector<std::string> sections;
};

std::optional<whole_document> document_in(const model& traced, const std::string& file) {
  std::optional<whole_document> whole;
  for (std::size_t index = 0; index < traced.pages.size(); ++index) {
    const page& part = traced.pages[index];
    if (part.file != file) continue;
    if (!whole) whole.emplace().title = part.title;
    whole->sections.push_back(lower_case(part.title));
    for (const heading& section : part.headings)
      whole->sections.push_back(lower_case(section.title));
    whole->html += part.html;
    for (const clause& held : traced.clauses)
      if (held.page == index) whole->html += held.html;
  }
  return whole;
}

void check_extension(const project& setup, model& traced, const std::string& file,
                     const std::map<std::string, location>& macros) {
  const auto report = [&](const std::string& message) {
    traced.report("extension-document", {file}, message);
  };
  const auto document = document_in(traced, file);
  if (!document) return report("this extension is not among the documents");

  const std::string name = file_stem(file), macro = upper_case(name);
  if (!contains(document->title, name))
    report("the title '" + document->title + "' does not have the file's name, '" + name + "'");
  for (const std::string& section : setup.extensions.sections)
    if (!contains(document->sections, lower_case(section)))
      report("the section '" + section + "' is missing");
  const auto tokens = words(document->html, " \n\t<>,.;:()&");
  if (std::find(tokens.begin(), tokens.end(), macro) == tokens.end())
    report("the feature-test macro " + macro + " is never mentioned");

  if (setup.extensions.headers.empty()) return;
  const std::string state = file_name(parent_folder(file));
  const bool implemented = contains(setup.extensions.implemented, state);
  const auto definition = macros.find(macro);
  if (implemented && definition == macros.end())
    report("this extension is in '" + state + "', but no header defines " + macro);
  if (!implemented && definition != macros.end())
    report("this extension is in '" + state + "', but " + to_string(definition->second) +
           " defines " + macro);
}

} // namespace

void check_extensions(const project& setup, model& traced) {
  const std::map<std::string, location> macros = defined_macros(setup);
  std::set<std::string> documented;
  for (const std::string& file : expand(setup.root, setup.extensions.documents)) {
    check_extension(setup, traced, display_path(setup.root, file), macros);
    documented.insert(upper_case(file_stem(file)));
  }
  for (const auto& [macro, where] : macros)
    for (const std::string& prefix : setup.extensions.macro_prefixes)
      if (macro.starts_with(prefix) && !documented.contains(macro))
        traced.report("extension-document", where,
                      "no extension document is called " + lower_case(macro));
}

} // namespace clausetrace
