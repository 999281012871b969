#include "parts.hpp"

#include "files.hpp"
#include "markup.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

using page_list = std::vector<std::size_t>;

input_error unpublished(const std::string& file) {
  return {{file}, "[site] names this document, but it is not among the 'documents'"};
}

/// "extensions/supported" becomes "Extensions: supported".
std::string folder_title(const std::string& folder) {
  if (folder.empty() || folder.starts_with('/')) return "Documents";
  return upper_case(folder.substr(0, 1)) + replace_all(folder.substr(1), "/", ": ");
}

/// Hands out each document once, to the first part or group that names it.
class divider {
public:
  divider(const project& setup, const std::vector<page>& pages)
      : root_(setup.root), pages_(pages), taken_(pages.size()) {
    for (std::size_t index = 0; index < pages.size(); ++index) {
      if (!pages[index].parent) starts_.emplace(pages[index].file, index);
      taken_[index] = pages[index].path == home_path;
    }
  }

  site_part documents_part(const part_setup& wanted) {
    site_part part{wanted.title, wanted.description, list_path(wanted.title)};
    part.chapters = find_chapters(take(wanted.documents));
    for (const document_group& group : wanted.groups)
      if (page_list members = take(group.documents); !members.empty())
        part.chapters.push_back(
            {group.title, group.description, list_path(group.title), std::move(members), true});
    return part;
  }

  std::vector<chapter> remaining_chapters() {
    page_list left;
    for (std::size_t index = 0; index < pages_.size(); ++index)
      if (!taken_[index]) left.push_back(index);
    return find_chapters(left);
  }

  std::string list_path(const std::string& title) {
    const std::string name = slug(title);
    const int number = ++list_names_[name];
    return "part/" + name + (number > 1 || name.empty() ? "_" + std::to_string(number) : "") +
           ".html";
  }

private:
  page_list take(const std::vector<std::string>& patterns) {
    page_list found;
    for (const std::string& pattern : patterns) {
      if (!is_glob(pattern) && !starts_.contains(display_path(root_, pattern)))
        throw unpublished(pattern);
      for (const std::string& file : expand(root_, pattern)) {
        const auto start = starts_.find(display_path(root_, file));
        if (start == starts_.end() || taken_[start->second]) continue;
        std::size_t index = start->second;
        do {
          taken_[index] = true;
          found.push_back(index++);
        } while (index < pages_.size() && pages_[index].parent);
      }
    }
    return found;
  }

  bool is_lone_document(std::size_t index) const {
    return !pages_[index].parent && (index + 1 == pages_.size() || !pages_[index + 1].parent);
  }

  /// A document and each page right below it start a chapter, but documents of one page that share
  /// a folder form a group.
  std::vector<chapter> find_chapters(const page_list& members) {
    std::vector<chapter> chapters;
    for (const std::size_t index : members) {
      const page& current = pages_[index];
      const std::string folder = parent_folder(current.file);
      const bool is_nested = current.parent && pages_[*current.parent].parent;
      const bool joins_folder = !chapters.empty() && is_lone_document(index) &&
                                is_lone_document(chapters.back().pages.back()) &&
                                parent_folder(pages_[chapters.back().pages.back()].file) == folder;
      if (!is_nested && !joins_folder)
        chapters.push_back({current.title, description_of(current), current.path, {}});
      chapter& last = chapters.back();
      if (joins_folder && !last.is_group)
        last = {folder_title(folder), "", list_path(folder_title(folder)), last.pages, true};
      last.pages.push_back(index);
    }
    return chapters;
  }

  const std::string& root_;
  const std::vector<page>& pages_;
  std::vector<bool> taken_;
  std::map<std::string, std::size_t> starts_; ///< The first page of each document, by its file.
  std::map<std::string, int> list_names_;
};

} // namespace

std::size_t page_of_document(const project& setup, const model& traced, const std::string& file) {
  const auto found = std::ranges::find(traced.pages, display_path(setup.root, file), &page::file);
  if (found == traced.pages.end()) throw unpublished(file);
  return found - traced.pages.begin();
}

std::vector<site_part> divide_into_parts(const project& setup, const model& traced) {
  using content = site_part::content;
  divider pages(setup, traced.pages);
  std::vector<site_part> parts;
  const auto add_generated = [&](content shows, const std::string& title, std::string about) {
    if (std::ranges::count(parts, shows, &site_part::shows) > 0) return;
    if (shows == content::reports)
      parts.push_back({title, std::move(about), pages.list_path(title), shows});
    else if (!traced.api.empty())
      parts.push_back({title, std::move(about), "api/index.html", shows});
  };

  for (const part_setup& wanted : setup.site.parts)
    if (!wanted.shows.empty())
      add_generated(wanted.shows == "api" ? content::api : content::reports, wanted.title,
                    wanted.description);
    else if (site_part part = pages.documents_part(wanted); !part.chapters.empty())
      parts.push_back(std::move(part));

  if (std::vector<chapter> rest = pages.remaining_chapters(); !rest.empty()) {
    site_part others{"Contents", "Every page of the text.", contents_path};
    if (std::ranges::count(parts, content::documents, &site_part::shows) > 0)
      others = {"More", "The other documents.", pages.list_path("More")};
    others.chapters = std::move(rest);
    parts.insert(others.path == contents_path ? parts.begin() : parts.end(), std::move(others));
  }
  add_generated(content::api, "API", "The interface, linked to its clauses.");
  add_generated(content::reports, "Evidence", "What the tests say of each clause.");
  return parts;
}

} // namespace clausetrace
