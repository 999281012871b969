#pragma once

#include <clausetrace/model.hpp>
#include <clausetrace/project.hpp>

// How the pages of the documents are grouped and ordered on the site.
namespace clausetrace {

/// The path of the first page, and of the document that is its introduction.
inline constexpr const char* home_path = "index.html";
inline constexpr const char* contents_path = "report/contents.html";

/// Pages that are listed and counted together: a page with those below it, or a group of documents.
struct chapter {
  std::string title, description;
  std::string path; ///< Of its first page, or of the list of a group.
  std::vector<std::size_t> pages;
  bool is_group = false;
};

/// One entry of the main navigation.
struct site_part {
  enum class content { documents, api, reports };

  std::string title, description;
  std::string path; ///< Of the list of its pages.
  content shows = content::documents;
  std::vector<chapter> chapters{};
};

/// The parts that the project names, then what those leave out. Every page but the introduction is
/// in exactly one chapter. Throws input_error if a part names a document that is not published.
std::vector<site_part> divide_into_parts(const project& setup, const model& traced);

/// The index of the page with which a document starts. Throws input_error if there is none.
std::size_t page_of_document(const project& setup, const model& traced, const std::string& file);

} // namespace clausetrace
