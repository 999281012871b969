#include "website.hpp"

#include "files.hpp"
#include "markup.hpp"
#include "text.hpp"

#include <algorithm>

// What leads from one page to the others: the header, the sidebar, and the lists of pages.
namespace clausetrace {
namespace {

/// No sidebar grows with the site: a longer list is cut to the part around the current page.
constexpr std::size_t max_sidebar_links = 60;

/// A part with no more pages than this shows them all.
constexpr std::size_t max_unfolded_pages = 32;

std::pair<std::size_t, std::size_t> window(std::size_t size, std::size_t position) {
  const std::size_t first =
      size <= max_sidebar_links ? 0 : position - std::min(position, max_sidebar_links / 2);
  return {first, std::min(size, first + max_sidebar_links)};
}

view link(const std::string& path, const std::string& name, const std::string& current) {
  return view{{"path", path}, {"label", breakable(name)}}.flag("current", path == current);
}

bool is_short(const site_part& part) {
  std::size_t pages = 0;
  for (const chapter& group : part.chapters) {
    pages += group.pages.size();
    if (pages > max_unfolded_pages) return false;
  }
  return true;
}

} // namespace

std::vector<report_page> website::find_reports() const {
  std::vector<report_page> pages;
  const auto add = [&](bool wanted, const char* path, const char* title, std::string about) {
    if (wanted) pages.push_back({path, title, std::move(about)});
  };
  add(true, "report/matrix.html", "Matrix", "Each clause on each target, with filters.");
  add(!model_.mutants.empty(), "report/mutants.html", "Mutants",
      "The clauses whose tests have killed no mutant, and the mutants that survive.");
  add(!model_.upstream.empty(), "report/upstream.html", "Sections",
      "The sections of " + standard() + ", and the clauses that cover each.");
  add(std::ranges::any_of(model_.clauses, &clause::undefined), "report/undefined.html",
      "Undefined behaviour",
      "The rules that bind a program, and what is reported when it breaks one.");
  add(model_.targets.size() > 1, "report/disagreements.html", "Disagreements",
      "Tests that pass on one target and fail on another, and why.");
  add(true, "report/findings.html", "Findings", "What the traceability check found.");
  add(!sources_.all().empty(), "source/index.html", "Source files",
      "The tests and the code that the clauses link to.");
  add(true, "report/words.html", "Words", "What verified, waived, recorded and the rest mean.");
  return pages;
}

void website::place_pages() {
  for (const site_part& part : parts_) {
    places_[part.path] = {&part};
    for (const chapter& group : part.chapters) {
      places_[group.path] = {&part, &group};
      for (std::size_t position = 0; position < group.pages.size(); ++position)
        places_[model_.pages[group.pages[position]].path] = {&part, &group, position};
    }
  }
}

const site_part* website::part_of(const std::string& path) const {
  const std::string folder = parent_folder(path);
  const clause* subject = folder == "clause" ? model_.find(file_stem(path)) : nullptr;
  if (const auto found = places_.find(subject ? model_.pages[subject->page].path : path);
      found != places_.end())
    return found->second.part;
  if (!is_one_of(folder, "api report source") || path == contents_path) return nullptr;
  const auto found = std::ranges::find(
      parts_, folder == "api" ? site_part::content::api : site_part::content::reports,
      &site_part::shows);
  return found == parts_.end() ? nullptr : &*found;
}

view website::frame_of(const std::string& path, const std::string& sidebar) const {
  const site_part* current = part_of(path);
  const bool has_tabs = sidebar.empty() && current && current->shows == site_part::content::reports;
  view values{{"part", current ? current->title : title_},
              {"sidebar", sidebar},
              {"repository", repository_.address()}};
  values.flag("menu", has_tabs || !sidebar.empty()).flag("sources", !sources_.all().empty());
  values.list("parts", describe_each(parts_, [&](const site_part& part) {
                return link(part.path, part.title, path).flag("within", &part == current);
              }));
  return values.list("tabs", describe_each(has_tabs ? reports_ : std::vector<report_page>{},
                                           [&](const report_page& report) {
                                             return link(report.path, report.title, path);
                                           }));
}

std::string website::sidebar(const std::string& path) const {
  const auto& [part, open, position] = places_.at(path);
  const bool unfolded = is_short(*part);
  std::vector<view> chapters;
  for (auto [index, end] = window(part->chapters.size(), open ? open - part->chapters.data() : 0);
       index < end; ++index) {
    const chapter& group = part->chapters[index];
    std::vector<view> pages;
    if (unfolded || &group == open)
      for (auto [at, last] = window(group.pages.size(), &group == open ? position : 0); at < last;
           ++at)
        if (const page& member = model_.pages[group.pages[at]]; member.path != group.path)
          pages.push_back(link(member.path, member.title, path));
    chapters.push_back(link(group.path, group.title, path).list("pages", std::move(pages)));
  }
  return templates_.render("sidebar", view{}.list("chapters", std::move(chapters)));
}

view website::describe_page(std::size_t index) const {
  const page& subject = model_.pages[index];
  const std::size_t clauses = clauses_on_page_[index].size();
  return {{"path", subject.path},
          {"name", subject.title},
          {"description", description_of(subject)},
          {"count", clauses ? counted(clauses, "clause") : ""}};
}

std::string website::page_list(std::vector<view> pages) const {
  return pages.empty() ? ""
                       : templates_.render("page-list", view{}.list("pages", std::move(pages)));
}

view website::describe_chapter(const chapter& group) const {
  std::vector<view> pages;
  for (const std::size_t index : group.pages)
    if (model_.pages[index].path != group.path) pages.push_back(describe_page(index));
  return {{"path", group.path},
          {"name", group.title},
          {"description", group.description},
          {"pages", page_list(std::move(pages))}};
}

view website::describe_part(const site_part& part) const {
  std::vector<view> pages;
  if (part.shows == site_part::content::reports)
    pages = describe_each(reports_, [](const report_page& report) {
      return view{
          {"path", report.path}, {"name", report.title}, {"description", report.description}};
    });
  return view{{"path", part.path},
              {"name", part.title},
              {"description", part.description},
              {"pages", page_list(std::move(pages))}}
      .flag("sole", part.path == contents_path)
      .list("chapters", describe_each(part.chapters, [&](const chapter& group) {
              return describe_chapter(group);
            }));
}

void website::write_lists() {
  for (const site_part& part : parts_) {
    if (part.shows != site_part::content::api && part.path != contents_path)
      write_page(part.path, part.title, templates_.render("list", describe_part(part)),
                 part.chapters.empty() ? "" : sidebar(part.path));
    for (const chapter& group : part.chapters) {
      if (!group.is_group) continue;
      view values = describe_chapter(group);
      values.set("part", part.title).set("part_path", part.path);
      write_page(group.path, group.title, templates_.render("list", values), sidebar(group.path));
    }
  }

  view contents;
  contents.list("parts", describe_each(parts_, [&](auto& part) { return describe_part(part); }))
      .list("retired",
            describe_each(model_.retired, [](auto& gone) { return view{{"id", gone.id}}; }));
  write_page(contents_path, "Contents", templates_.render("contents", contents));
}

} // namespace clausetrace
