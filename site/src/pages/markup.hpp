#pragma once

#include <clausetrace/model.hpp>

// Reads and amends the HTML that Asciidoctor and the templates write. In it every `<` of the text
// is escaped, so each one that is left starts a tag.
namespace clausetrace {

/// The words of some HTML, on one line.
std::string plain_text(std::string_view html);

/// A line on a page: its `description`, or else how its first paragraph starts.
std::string description_of(const page& subject);

/// The text from one heading or defined term to the next.
struct passage {
  std::string id, title; ///< Both empty for the text before the first heading.
  std::string text;
  bool is_term = false;
};

std::vector<passage> passages_of(std::string_view html);

/// A title as HTML, in which a line may break after each underscore.
std::string breakable(std::string_view title);

/// Gives each heading that has an id a link to itself.
std::string link_headings(std::string_view html);

/// Makes links that were written for a page one folder deep work from the site's root.
std::string rebase_links(std::string_view html);

} // namespace clausetrace
