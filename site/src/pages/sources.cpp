#include "website.hpp"

#include "files.hpp"
#include "languages.hpp"
#include "text.hpp"

#include <algorithm>

// Source code on the site: which files are published, and listings and excerpts of them.
namespace clausetrace {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{2} << 20;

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

/// By line: the files below the root that a source file includes with quotes. They are looked for
/// beside it, and then in each folder above it, where include paths usually point.
std::map<int, std::string> find_includes(const std::string& root, const std::string& file,
                                         const source_file& source) {
  constexpr std::string_view opening = "#include \"";
  std::map<int, std::string> found;
  for (int number = 1; number <= std::ssize(source.lines); ++number) {
    const std::string_view line = trim(source.lines[number - 1]);
    if (!line.starts_with(opening)) continue;
    const std::string name(split(line, '"')[1]);
    for (std::string folder = file; !folder.empty() && !found.contains(number);) {
      folder.resize(contains(folder, "/") ? folder.rfind('/') : 0);
      const std::string path = resolve(resolve(root, folder), name),
                        shown = display_path(root, path);
      if (!shown.starts_with('/') && is_file(path)) found[number] = shown;
    }
  }
  return found;
}

} // namespace

std::string range_anchor(int first, int last) {
  return "L" + std::to_string(first) + "-L" + std::to_string(last);
}

std::string source_file::numbered_line(int number, bool with_id, const std::string& style) const {
  const std::string digits = std::to_string(number);
  std::string html(highlighted[number - 1]);
  if (const auto included = included_pages.find(number); included != included_pages.end())
    html = "<a href=\"../" + included->second + "\">" + html + "</a>";
  return "<span class=\"line" + (style.empty() ? "" : " " + style) +
         (with_id ? "\" id=\"L" + digits : "") + "\" data-n=\"" + digits + "\">" + html +
         "\n</span>";
}

source_file* website::add_source(const std::string& file) {
  if (const auto known = sources_.find(file); known != sources_.end()) return &known->second;
  const std::string path = resolve(setup_.root, file);
  // A report can name any file, and the site is published, so only source code is shown.
  if (family_of(file) == language_family::unknown || !is_file(path)) return nullptr;
  std::string text = read_text(path);
  if (text.size() > max_source_bytes) return nullptr;
  source_file& source = sources_[file];
  source.page = "source/" + slug(file_name(file)) + "_" + digest(file).substr(10) + ".html";
  const bool is_cpp = is_one_of(file.substr(file.rfind('.') + 1), "h def inc inl ipp");
  source.code = {is_cpp ? "cpp" : file_name(file), std::move(text)};
  source.lines = split(source.code.second, '\n');
  if (source.lines.size() > 1 && source.lines.back().empty()) source.lines.pop_back();
  colours_.request(source.code);
  return &source;
}

void website::add_test_source(const std::string& file) {
  if (sources_.contains(file)) return;
  source_file* source = add_source(file);
  if (!source) return;
  for (const auto& [line, included] : find_includes(setup_.root, file, *source)) {
    add_test_source(included);
    if (sources_.contains(included)) source->helpers.push_back(included);
  }
}

void website::highlight_everything() {
  const auto request = [&](const highlighter::listing& code) {
    colours_.request(code);
    return "";
  };
  for (const page& part : model_.pages) map_listings(part.html, request);
  for (const clause& subject : model_.clauses) {
    map_listings(subject.html, request);
    for (const std::size_t index : subject.tests) add_test_source(model_.tests[index].where.file);
  }
  for (const clause& subject : model_.clauses)
    for (const citation& cited : subject.code) add_source(cited.where.file);
  find_breaches();
  for (const std::string& file : api_.example_files()) add_source(file);
  colours_.run(setup_);
  for (auto& [file, source] : sources_) {
    source.highlighted = split(colours_.html(source.code), '\n');
    source.highlighted.resize(source.lines.size());
    for (const auto& [line, included] : find_includes(setup_.root, file, source))
      if (const auto found = sources_.find(included); found != sources_.end())
        source.included_pages[line] = found->second.page;
  }
}

std::string website::highlight_listings(std::string_view html) const {
  return map_listings(
      html, [&](const highlighter::listing& code) { return api_.link_names(colours_.html(code)); });
}

source_range website::range_of(const test& subject) const {
  const location& where = subject.where;
  const auto found = sources_.find(where.file);
  if (found == sources_.end()) return {where.file};
  const std::vector<std::string_view>& lines = found->second.lines;
  const int line = std::clamp(where.line, 1, static_cast<int>(lines.size()));
  if (family_of(where.file) == language_family::indented)
    return {where.file, line, end_of_indented_block(lines, line)};
  // A compiler may give the last line of a wrapped test header.
  int first = line;
  while (first > 1 && first + 3 > line && trim(lines[first - 1]).starts_with('"')) --first;
  return {where.file, first, end_of_entity(lines, line)};
}

std::string website::href_of_line(const location& where) const {
  const auto source = sources_.find(where.file);
  if (source == sources_.end()) return "";
  const int line = std::clamp(where.line, 1, static_cast<int>(source->second.lines.size()));
  return "../" + source->second.page + "#L" + std::to_string(line);
}

std::string website::href_of_range(const source_range& lines) const {
  const auto source = sources_.find(lines.file);
  return source == sources_.end()
             ? ""
             : "../" + source->second.page + "#" + range_anchor(lines.first, lines.last);
}

view website::link_to(const location& where) const {
  return {{"place", to_string(where)}, {"source", href_of_line(where)}};
}

std::string website::excerpt(const source_range& lines, int most_lines) const {
  const auto found = sources_.find(lines.file);
  if (found == sources_.end()) return "";
  const int last = std::min(lines.last, static_cast<int>(found->second.lines.size()));
  const int last_shown = std::min(last, lines.first + most_lines - 1);
  std::string html;
  for (int line = lines.first; line <= last_shown; ++line)
    html += found->second.numbered_line(line, false);
  return templates_.render("excerpt",
                           {{"code", html},
                            {"source", href_of_range(lines)},
                            {"more", last > last_shown ? counted(last - last_shown, "line") : ""}});
}

} // namespace clausetrace
