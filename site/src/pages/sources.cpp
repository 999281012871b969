#include "website.hpp"

#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

// Source code on the site: listings, excerpts and whole files.
namespace clausetrace {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{2} << 20;
constexpr int max_excerpt_lines = 60;

/// A report can name any file, and the site is published, so only source code is shown.
bool is_source_code(const std::string& file) {
  return is_one_of(lower_case(file.substr(file.rfind('.') + 1)),
                   "c cc cpp cxx c++ h hh hpp hxx ipp inc inl def cu cl m mm rs go java kt "
                   "scala cs swift py rb js mjs jsx ts tsx php sh lua zig f90 hs ml ex");
}

/// Passes the plain listings of a page through `replace`. One with callouts or markup stays as is.
template <class Replace>
std::string map_listings(std::string_view html, Replace replace) {
  constexpr std::string_view opening = " data-lang=\"";
  std::string result;
  for (auto at = html.find(opening); at != html.npos; at = html.find(opening)) {
    const auto name = at + opening.size(), name_end = html.find("\">", name);
    if (name_end == html.npos) break;
    const std::string language(html.substr(name, name_end - name));
    result += html.substr(0, name_end + 2);
    html.remove_prefix(name_end + 2);
    const std::string_view code = html.substr(0, html.find('<'));
    if (!html.substr(code.size()).starts_with("</code></pre>") || contains(code, "&#")) continue;
    const std::string text =
        replace_all(replace_all(replace_all(code, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
    result += replace(highlighter::listing{language, text});
    html.remove_prefix(code.size());
  }
  return result.append(html);
}

std::string numbered_line(int number, std::string_view html, bool with_id) {
  const std::string digits = std::to_string(number);
  return "<span class=\"line\"" + (with_id ? " id=\"L" + digits + "\"" : "") + " data-n=\"" +
         digits + "\">" + std::string(html) + "\n</span>";
}

} // namespace

void website::add_source(const std::string& file) {
  const std::string path = resolve(setup_.root, file);
  if (sources_.contains(file) || !is_source_code(file) || !is_file(path)) return;
  std::string text = read_text(path);
  if (text.size() > max_source_bytes) return;
  source_file& source = sources_[file];
  source.page = "source/" + slug(file_name(file)) + "_" + digest(file).substr(10) + ".html";
  source.code = {file.ends_with(".h") ? "cpp" : file_name(file), std::move(text)};
  source.lines = split(source.code.second, '\n');
  if (source.lines.size() > 1 && source.lines.back().empty()) source.lines.pop_back();
  colours_.request(source.code);
}

void website::highlight_everything() {
  const auto request = [&](const highlighter::listing& code) {
    colours_.request(code);
    return "";
  };
  for (const page& part : model_.pages) map_listings(part.html, request);
  for (const clause& subject : model_.clauses) {
    map_listings(subject.html, request);
    for (const std::size_t index : subject.tests) add_source(model_.tests[index].where.file);
    for (const citation& cited : subject.code) add_source(cited.where.file);
    add_source(breach_file(setup_.breaches.program, subject));
    add_source(breach_file(setup_.breaches.corrected, subject));
  }
  colours_.run(setup_);
  for (auto& [file, source] : sources_) {
    source.highlighted = split(colours_.html(source.code), '\n');
    source.highlighted.resize(source.lines.size());
  }
}

std::string website::highlight_listings(std::string_view html) const {
  return map_listings(html, [&](const highlighter::listing& code) { return colours_.html(code); });
}

view website::link_to(const location& where) const {
  view link{{"place", to_string(where)}};
  const auto source = sources_.find(where.file);
  if (source == sources_.end()) return link.set("source", "");
  const int line = std::clamp(where.line, 1, static_cast<int>(source->second.lines.size()));
  return link.set("source", "../" + source->second.page + "#L" + std::to_string(line));
}

std::string website::excerpt(const location& where) const {
  const auto found = sources_.find(where.file);
  if (found == sources_.end() || where.line < 1) return "";
  const source_file& source = found->second;
  const int last =
      std::min(end_of_entity(source.lines, where.line), where.line + max_excerpt_lines);
  // A compiler may give the last line of a wrapped test header.
  int first = where.line;
  while (first > 1 && first <= last && first + 3 > where.line &&
         trim(source.lines[first - 1]).starts_with('"'))
    --first;
  std::string html;
  for (int line = first; line <= last; ++line)
    html += numbered_line(line, source.highlighted[line - 1], false);
  return html;
}

void website::write_sources() {
  // By file and line: the marks that lead back to the clauses.
  std::map<std::string, std::map<int, std::string>> notes;
  const auto note = [&](const location& where, const clause& subject) {
    notes[where.file][where.line] += "<a href=\"../clause/" + subject.id + ".html\">" +
                                     badge(to_string(subject.overall)) + " " + subject.id + "</a>";
  };
  for (const clause& subject : model_.clauses) {
    for (const std::size_t index : subject.tests) note(model_.tests[index].where, subject);
    for (const citation& cited : subject.code) note(cited.where, subject);
  }

  for (const auto& [file, source] : sources_) {
    const std::map<int, std::string>& file_notes = notes[file];
    std::string html;
    int number = 0;
    for (const std::string_view line : source.highlighted) {
      html += numbered_line(++number, line, true);
      if (const auto found = file_notes.find(number); found != file_notes.end())
        html += "<span class=\"cites\">" + found->second + "</span>";
    }
    write_page(
        source.page, file_name(file),
        templates_.render("source", {{"name", file_name(file)}, {"file", file}, {"code", html}}));
  }
}

} // namespace clausetrace
