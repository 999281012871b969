#include "breaches.hpp"

#include "code_text.hpp"
#include "files.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

constexpr std::size_t max_report_bytes = 20'000;
constexpr std::size_t max_headline_bytes = 200;

/// By clause: the names ID.VARIANT that have a report.
std::multimap<std::string, std::string> find_variants(const project& setup) {
  std::multimap<std::string, std::string> variants;
  const std::string& pattern = setup.breaches.report;
  if (!contains(pattern, "ID")) return variants;
  const std::size_t prefix = file_name(pattern.substr(0, pattern.rfind("ID"))).size();
  const std::size_t suffix = pattern.size() - pattern.rfind("ID") - 2;
  for (const std::string& file : expand(setup.root, with_id(pattern, "*.*"))) {
    const std::string name = file_name(file.substr(0, file.size() - suffix)).substr(prefix);
    variants.emplace(name.substr(0, name.find('.')), name);
  }
  return variants;
}

/// The report of a breach, without the folders of the machine that made it.
std::string report_of_breach(const project& setup, const breach& subject, const std::string& file) {
  const std::string text =
      shorten(valid_text(read_text(resolve(setup.root, file))), max_report_bytes);
  const std::string ending = "/" + file_name(subject.program);
  std::string plain = replace_all(text, setup.root + "/", "");
  if (!subject.program.empty())
    for (auto at = plain.find(ending); at != plain.npos; at = plain.find(ending, at)) {
      const std::size_t start = plain.find_last_of(" \t\n('\"`", at) + 1;
      plain.erase(start, at + 1 - start);
      at = start;
    }
  return plain;
}

/// The first line of the program that a report names as FILE:LINE; 0 if it names none.
int offending_line(std::string_view report, const std::string& program) {
  const std::string opening = file_name(program) + ":";
  for (auto at = report.find(opening); at != report.npos; at = report.find(opening, at + 1))
    if (const int line = to_int(report.substr(at + opening.size()), 0); line > 0) return line;
  return 0;
}

/// The first line of a report, less the place before and the clause after what it says.
std::string headline(std::string_view report, const clause& subject) {
  constexpr std::string_view opening = "error: ";
  std::string_view line = report.substr(0, report.find('\n'));
  if (const auto at = line.find(opening); at != line.npos) line.remove_prefix(at + opening.size());
  return shorten(trim(replace_all(line, "[clause:" + subject.id + "]", "")), max_headline_bytes);
}

/// A report may open with its own command, after "$ " as in a terminal.
void add_report(breach& example, std::string_view report, const clause& subject) {
  if (constexpr std::string_view prompt = "$ "; report.starts_with(prompt)) {
    const std::string_view line = report.substr(0, report.find('\n'));
    example.command = trim(line.substr(prompt.size()));
    report.remove_prefix(std::min(line.size() + 1, report.size()));
  }
  example.report = report;
  example.headline = headline(report, subject);
}

/// A word for each line that holds code, which is the same where only a comment differs.
struct fingerprints {
  explicit fingerprints(const source_file& source) {
    const std::string masked = mask_comments(source.code.second);
    const auto masked_lines = split(masked, '\n');
    for (std::size_t index = 0; index < source.lines.size(); ++index) {
      const auto last = masked_lines[index].find_last_not_of(" \t");
      if (last == std::string_view::npos) continue;
      text += digest(trim(source.lines[index].substr(0, last + 1))) + " ";
      lines.push_back(static_cast<int>(index) + 1);
    }
  }

  std::string text;
  std::vector<int> lines;
};

/// The lines that the correction removes and adds.
std::string changed_lines(const source_file& wrong, const source_file& corrected) {
  const fingerprints before(wrong), after(corrected);
  auto old_line = before.lines.begin(), new_line = after.lines.begin();
  std::string html;
  for (const word_run& run : diff_words(before.text, after.text))
    for (std::size_t count = words(run.text).size(); count > 0; --count) {
      if (run.change == word_run::removed)
        html += "<del>" + wrong.numbered_line(*old_line, false) + "</del>";
      if (run.change == word_run::added)
        html += "<ins>" + corrected.numbered_line(*new_line, false) + "</ins>";
      old_line += run.change != word_run::added;
      new_line += run.change != word_run::removed;
    }
  return html;
}

} // namespace

breach_examples::breach_examples(const project& setup, const model& traced, source_files& sources,
                                 templates& pages)
    : setup_(setup), model_(traced), sources_(sources), templates_(pages) {
  const std::string& file = setup.breaches.document;
  if (file.empty()) return;
  const auto guide = std::ranges::find(traced.pages, display_path(setup.root, file), &page::file);
  if (guide == traced.pages.end())
    throw input_error({file},
                      "[breaches] names this document, but it is not among the 'documents'");
  guide_ = guide->path;
}

std::span<const breach> breach_examples::of(const clause& subject) const {
  const auto found = found_.find(subject.id);
  return found == found_.end() ? std::span<const breach>{} : found->second;
}

void breach_examples::publish() {
  const auto variants = find_variants(setup_);
  for (const clause& subject : model_.clauses) {
    if (!subject.undefined) continue;
    const auto add = [&](const std::string& name) {
      const auto file = [&](const std::string& pattern) {
        const std::string path = resolve(setup_.root, with_id(pattern, name));
        return is_file(path) ? display_path(setup_.root, path) : "";
      };
      const auto shown = [&](const std::string& pattern) {
        source_file* source = sources_.add(file(pattern));
        if (source) source->breached = &subject;
        return source ? file(pattern) : "";
      };
      breach found{shown(setup_.breaches.program), shown(setup_.breaches.corrected)};
      found.command = replace_all(setup_.breaches.command, "{program}", file_name(found.program));
      if (const std::string report = file(setup_.breaches.report); !report.empty())
        add_report(found, report_of_breach(setup_, found, report), subject);
      if (!found.program.empty() || !found.corrected.empty() || !found.report.empty())
        found_[subject.id].push_back(std::move(found));
    };
    add(subject.id);
    for (auto [variant, end] = variants.equal_range(subject.id); variant != end; ++variant)
      add(variant->second);
  }
}

std::string breach_examples::link_report(std::string_view report, const breach& subject) const {
  constexpr std::string_view tag = "[clause:";
  const std::string place = file_name(subject.program) + ":";
  std::string html;
  while (!report.empty()) {
    std::size_t length = 1;
    std::string href;
    if (report.starts_with(tag)) {
      const std::size_t end = report.find_first_of("[]", tag.size());
      const std::string id(report.substr(tag.size(), end - tag.size()));
      if (end != report.npos && report[end] == ']' && model_.find(id)) {
        length = end + 1;
        href = "../clause/" + id + ".html";
      }
    } else if (!subject.program.empty() && report.starts_with(place)) {
      length = std::min(report.find_first_not_of("0123456789", place.size()), report.size());
      if (const int line = to_int(report.substr(place.size()), 0); line > 0)
        href = sources_.href_of_line({subject.program, line});
    }
    if (!href.empty()) html += "<a href=\"" + href + "\">";
    html += escape_html(report.substr(0, length)) + (href.empty() ? "" : "</a>");
    report.remove_prefix(length);
  }
  return html;
}

std::string breach_examples::render(const breach& subject) const {
  view values = describe_checker();
  values.set("command", subject.command)
      .list("report", describe_each(words(subject.report, "\n"), [&](std::string_view line) {
              return view{{"html", link_report(line, subject)}};
            }));
  if (!subject.program.empty()) {
    const source_file& wrong = sources_.all().at(subject.program);
    const int offending = offending_line(subject.report, subject.program);
    std::string html;
    for (int line = 1; line <= std::ssize(wrong.lines); ++line)
      html += wrong.numbered_line(line, false, line == offending ? "offending" : "");
    values.set("program", html)
        .set("program_name", file_name(subject.program))
        .set("program_page", wrong.page)
        .set("offending", offending > 0 && offending <= std::ssize(wrong.lines)
                              ? std::to_string(offending)
                              : "");
    if (!subject.corrected.empty())
      values.set("changed", changed_lines(wrong, sources_.all().at(subject.corrected)));
  }
  if (!subject.corrected.empty())
    values.set("corrected_page", sources_.all().at(subject.corrected).page);
  return templates_.render("breach", values);
}

} // namespace clausetrace
