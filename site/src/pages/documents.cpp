#include "website.hpp"

#include "markup.hpp"

// The pages of the documents.
namespace clausetrace {
namespace {

constexpr std::size_t max_problems_shown = 60;
constexpr std::size_t fewest_sections_listed = 3;

view page_link(const page& target) { return {{"path", target.path}, {"name", target.title}}; }

std::vector<view> sections_of(const page& subject) {
  std::vector<view> sections;
  for (const heading& section : subject.headings)
    if (section.level == 2 && !section.id.empty())
      sections.push_back({{"id", section.id}, {"name", section.title}});
  if (sections.size() < fewest_sections_listed) sections.clear();
  return sections;
}

/// The errors in a page's file that no clause's status shows.
std::vector<view> problems_of(const page& subject, const std::vector<finding>& findings) {
  std::vector<view> problems;
  for (const finding& found : findings)
    if (found.level != severity::warning && found.where.file == subject.file &&
        !found.rule.ends_with("-clause") && problems.size() < max_problems_shown)
      problems.push_back({{"message", to_string(found)}});
  return problems;
}

} // namespace

std::string website::render_text(std::size_t index) {
  const std::string highlighted = highlight_listings(model_.pages[index].html);
  std::string_view rest = highlighted;
  std::string html;
  for (const clause* subject : clauses_on_page_[index]) {
    const std::string placeholder = "<!--clause:" + subject->id + "-->";
    const auto at = rest.find(placeholder);
    html.append(rest.substr(0, at == rest.npos ? 0 : at)).append(render_clause(*subject, false));
    if (at != rest.npos) rest.remove_prefix(at + placeholder.size());
  }
  return html.append(rest);
}

void website::write_document(std::size_t index, view values) {
  const page& subject = model_.pages[index];
  const place& listed = places_.at(subject.path);
  std::vector<view> trail = {{{"path", listed.part->path}, {"name", listed.part->title}}};
  if (listed.group->path != subject.path)
    trail.push_back({{"path", listed.group->path}, {"name", listed.group->title}});
  if (listed.position > 0 && subject.parent &&
      model_.pages[*subject.parent].path != listed.group->path)
    trail.push_back(page_link(model_.pages[*subject.parent]));

  std::vector<view> bases = bases_of(clauses_on_page_[index]);
  if (bases.size() < 2) bases.clear();
  values.set("title", breakable(subject.title))
      .set("html", render_text(index))
      .set("file", subject.file)
      .set("origin", repository_.address_of(subject.file))
      .list("trail", std::move(trail))
      .list("sections", sections_of(subject))
      .list("bases", std::move(bases))
      .list("problems", problems_of(subject, model_.findings));
  write_page(subject.path, subject.title, templates_.render("document", values),
             sidebar(subject.path));
}

void website::write_documents() {
  const std::vector<page>& pages = model_.pages;
  std::vector<std::vector<view>> children(pages.size());
  for (std::size_t index = 0; index < pages.size(); ++index)
    if (const auto parent = pages[index].parent) children[*parent].push_back(describe_page(index));

  for (const site_part& part : parts_) {
    std::vector<std::size_t> order;
    for (const chapter& group : part.chapters)
      order.insert(order.end(), group.pages.begin(), group.pages.end());
    for (std::size_t at = 0; at < order.size(); ++at) {
      view values{{"children", page_list(std::move(children[order[at]]))}};
      if (at > 0) values.list("previous", {page_link(pages[order[at - 1]])});
      if (at + 1 < order.size()) values.list("next", {page_link(pages[order[at + 1]])});
      write_document(order[at], std::move(values));
    }
  }
}

} // namespace clausetrace
