#include "website.hpp"

#include "text.hpp"

#include <algorithm>

// The pages of the documents.
namespace clausetrace {
namespace {

constexpr std::size_t max_sidebar_links = 60;

std::string page_link(const page& target, const std::string& label, bool current) {
  return "<a href=\"../" + target.path + "\"" + (current ? " aria-current=\"page\">" : ">") +
         escape_html(label) + "</a>";
}

/// The part of a long list that lies around `position`.
std::pair<std::size_t, std::size_t> window(std::size_t size, std::size_t position) {
  const std::size_t first =
      size <= max_sidebar_links ? 0 : position - std::min(position, max_sidebar_links / 2);
  return {first, std::min(size, first + max_sidebar_links)};
}

} // namespace

std::string website::sidebar(std::size_t current) const {
  const auto position_in = [&](const chapter& part) -> std::size_t {
    return std::find(part.pages.begin(), part.pages.end(), current) - part.pages.begin();
  };
  const auto open = std::find_if(chapters_.begin(), chapters_.end(), [&](const chapter& part) {
    return position_in(part) < part.pages.size();
  });
  std::string html = "<ul>";
  for (auto [index, end] = window(chapters_.size(), open - chapters_.begin()); index < end;
       ++index) {
    const chapter& part = chapters_[index];
    const page& start = model_.pages[part.pages.front()];
    const bool is_folder = start.title != part.title;
    html += "<li>" + page_link(start, part.title, !is_folder && part.pages.front() == current);
    if (&part == &*open && part.pages.size() > 1) {
      html += "<ul>";
      for (auto [at, last] = window(part.pages.size(), position_in(part)); at < last; ++at)
        if (const page& inner = model_.pages[part.pages[at]]; at > 0 || is_folder)
          html += "<li>" + page_link(inner, inner.title, part.pages[at] == current) + "</li>";
      html += "</ul>";
    }
    html += "</li>";
  }
  return html + "</ul>";
}

void website::write_documents() {
  const std::vector<page>& pages = model_.pages;
  std::vector<std::vector<view>> children(pages.size());
  for (const page& part : pages)
    if (part.parent) children[*part.parent].push_back({{"path", part.path}, {"name", part.title}});

  for (std::size_t index = 0; index < pages.size(); ++index) {
    const page& part = pages[index];
    const std::string highlighted = highlight_listings(part.html);
    std::string_view rest = highlighted;
    std::string html;
    for (const clause* subject : clauses_on_page_[index]) {
      const std::string placeholder = "<!--clause:" + subject->id + "-->";
      const auto at = rest.find(placeholder);
      html.append(rest.substr(0, at == rest.npos ? 0 : at)).append(render_clause(*subject, false));
      if (at != rest.npos) rest.remove_prefix(at + placeholder.size());
    }
    html += rest;

    std::vector<view> sections, problems;
    for (const heading& section : part.headings)
      if (section.level == 2 && !section.id.empty())
        sections.push_back({{"id", section.id}, {"name", section.title}});
    if (sections.size() < 3) sections.clear();
    for (const finding& found : model_.findings)
      if (found.level != severity::warning && found.where.file == part.file &&
          !found.rule.ends_with("-clause") && problems.size() < max_sidebar_links)
        problems.push_back({{"message", to_string(found)}});

    const auto neighbour = [&](std::size_t other) {
      return other < pages.size() ? page_link(pages[other], pages[other].title, false) : "";
    };
    view values{{"title", part.title},
                {"html", html},
                {"up", neighbour(part.parent.value_or(pages.size()))},
                {"previous", neighbour(index - 1)},
                {"next", neighbour(index + 1)}};
    std::vector<view> bases = bases_of(clauses_on_page_[index]);
    if (bases.size() < 2) bases.clear();
    values.list("sections", sections)
        .list("bases", std::move(bases))
        .list("children", children[index])
        .list("problems", problems);
    write_page(part.path, part.title, templates_.render("document", values), sidebar(index));
  }
}

} // namespace clausetrace
