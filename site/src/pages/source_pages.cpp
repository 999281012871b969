#include "website.hpp"

#include "files.hpp"
#include "text.hpp"

#include <algorithm>

// The pages of whole source files, and their list.
namespace clausetrace {
namespace {

std::string folder_anchor(const std::string& folder) { return "in-" + digest(folder).substr(10); }

/// What a page adds to the lines of its file.
struct annotations {
  std::map<int, std::string> notes;     ///< By line: links to the clauses that it names.
  std::set<std::pair<int, int>> ranges; ///< The first and last lines of what links lead to.
  std::set<std::string_view> clauses;

  void add(const clause& subject, int line, int first, int last) {
    notes[line] += "<a href=\"../clause/" + subject.id + ".html\">" +
                   badge(to_string(subject.overall)) + " " + subject.id + "</a>";
    ranges.emplace(first, last);
    clauses.insert(subject.id);
  }

  /// The anchors of the ranges that start on a line. Ranges overlap, so no element can hold one.
  /// Each is an empty box behind its rows, which are all of one height.
  std::string anchors_at(int line) const {
    std::string html;
    for (auto range = ranges.lower_bound({line, 0}); range != ranges.end() && range->first == line;
         ++range) {
      const int last = range->second;
      const auto rows =
          last - line + 1 + std::distance(notes.lower_bound(line), notes.upper_bound(last));
      html += "<span class=\"range\" id=\"" + range_anchor(line, last) +
              "\" style=\"--rows:" + std::to_string(rows) + "\"></span>";
    }
    return html;
  }
};

} // namespace

void website::write_sources() {
  if (sources_.all().empty()) return;
  std::map<std::string, annotations> annotated;
  for (const clause& subject : model_.clauses) {
    for (const std::size_t index : subject.tests) {
      const location& where = model_.tests[index].where;
      const source_range lines = sources_.range_of(model_.tests[index]);
      annotated[where.file].add(subject, where.line, lines.first, lines.last);
    }
    for (const citation& cited : subject.code)
      annotated[cited.where.file].add(subject, cited.where.line, cited.first_line, cited.last_line);
  }

  std::map<std::string, std::vector<view>> folders;
  for (const auto& [file, source] : sources_.all()) {
    const annotations& added = annotated[file];
    std::string html;
    for (int line = 1; line <= std::ssize(source.lines); ++line) {
      html += added.anchors_at(line) + source.numbered_line(line, true);
      if (const auto found = added.notes.find(line); found != added.notes.end())
        html += "<span class=\"cites\">" + found->second + "</span>";
    }
    // The programs of breaches may be generated, in a folder that only the build has.
    const std::string folder = source.breached       ? "Wrong and corrected programs"
                               : contains(file, "/") ? file.substr(0, file.rfind('/') + 1)
                                                     : "./";
    view values{{"name", file_name(file)},
                {"page", source.page},
                {"folder", folder},
                {"anchor", folder_anchor(folder)},
                {"breached", source.breached ? source.breached->id : ""},
                {"clauses", added.clauses.empty() ? "" : counted(added.clauses.size(), "clause")}};
    folders[folder].push_back(values);
    values.set("code", html).set("repository", repository_.address_of(file));
    write_page(source.page, file_name(file), templates_.render("source", values));
  }

  view values{{"total", counted(sources_.all().size(), "file")}};
  values.list("folders", describe_each(folders, [](const auto& entry) {
                return view{{"folder", entry.first},
                            {"anchor", folder_anchor(entry.first)},
                            {"count", counted(entry.second.size(), "file")}}
                    .list("files", entry.second);
              }));
  write_page("source/index.html", "Source files", templates_.render("source-index", values));
}

} // namespace clausetrace
