#include "sources.hpp"

#include "files.hpp"
#include "languages.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{2} << 20;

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

source_file* source_files::add(const std::string& file) {
  if (const auto known = files_.find(file); known != files_.end()) return &known->second;
  const std::string path = resolve(setup_.root, file);
  if (!is_file(path)) return nullptr;
  std::string text = read_text(path);
  if (text.size() > max_source_bytes) return nullptr;
  source_file& source = files_[file];
  source.page = "source/" + slug(file_name(file)) + "_" + digest(file).substr(10) + ".html";
  const bool is_cpp = is_one_of(file.substr(file.rfind('.') + 1), "h def inc inl ipp");
  source.code = {is_cpp ? "cpp" : file_name(file), std::move(text)};
  source.lines = split(source.code.second, '\n');
  if (source.lines.size() > 1 && source.lines.back().empty()) source.lines.pop_back();
  colours_.request(source.code);
  return &source;
}

source_file* source_files::add_code(const std::string& file) {
  return family_of(file) == language_family::unknown ? nullptr : add(file);
}

void source_files::add_test(const std::string& file) {
  if (files_.contains(file)) return;
  source_file* source = add_code(file);
  if (!source) return;
  for (const auto& [line, included] : find_includes(setup_.root, file, *source)) {
    add_test(included);
    if (files_.contains(included)) source->helpers.push_back(included);
  }
}

void source_files::finish() {
  for (auto& [file, source] : files_) {
    source.highlighted = split(colours_.html(source.code), '\n');
    source.highlighted.resize(source.lines.size());
    for (const auto& [line, included] : find_includes(setup_.root, file, source))
      if (const auto found = files_.find(included); found != files_.end())
        source.included_pages[line] = found->second.page;
  }
}

const source_file* source_files::find(const std::string& file) const {
  const auto found = files_.find(file);
  return found == files_.end() ? nullptr : &found->second;
}

source_range source_files::range_of(const test& subject) const {
  const location& where = subject.where;
  const source_file* source = find(where.file);
  if (!source) return {where.file};
  const std::vector<std::string_view>& lines = source->lines;
  const int line = std::clamp(where.line, 1, static_cast<int>(lines.size()));
  if (family_of(where.file) == language_family::indented)
    return {where.file, line, end_of_indented_block(lines, line)};
  // A compiler may give the last line of a wrapped test header.
  int first = line;
  while (first > 1 && first + 3 > line && trim(lines[first - 1]).starts_with('"')) --first;
  return {where.file, first, end_of_entity(lines, line)};
}

std::string source_files::href_of_line(const location& where) const {
  const source_file* source = find(where.file);
  if (!source) return "";
  const int line = std::clamp(where.line, 1, static_cast<int>(source->lines.size()));
  return "../" + source->page + "#L" + std::to_string(line);
}

std::string source_files::href_of_range(const source_range& lines) const {
  const source_file* source = find(lines.file);
  return source ? "../" + source->page + "#" + range_anchor(lines.first, lines.last) : "";
}

view source_files::link_to(const location& where) const {
  return {{"place", to_string(where)}, {"source", href_of_line(where)}};
}

std::string source_files::excerpt(const source_range& lines, int most_lines) const {
  const source_file* source = find(lines.file);
  if (!source) return "";
  const int last = std::min(lines.last, static_cast<int>(source->lines.size()));
  const int last_shown = std::min(last, lines.first + most_lines - 1);
  std::string html;
  for (int line = lines.first; line <= last_shown; ++line)
    html += source->numbered_line(line, false);
  return templates_.render("excerpt",
                           {{"code", html},
                            {"source", href_of_range(lines)},
                            {"more", last > last_shown ? counted(last - last_shown, "line") : ""}});
}

} // namespace clausetrace
