#include "website.hpp"

#include "text.hpp"

// The colours of all code on the site, which the highlighter gives in one batch.
namespace clausetrace {
namespace {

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

} // namespace

void website::highlight_everything() {
  const auto request = [&](const highlighter::listing& code) {
    colours_.request(code);
    return "";
  };
  for (const page& part : model_.pages) map_listings(part.html, request);
  for (const clause& subject : model_.clauses) {
    map_listings(subject.html, request);
    for (const std::size_t index : subject.tests) sources_.add_test(model_.tests[index].where.file);
  }
  for (const clause& subject : model_.clauses)
    for (const citation& cited : subject.code) sources_.add_code(cited.where.file);
  breaches_.publish();
  for (const std::string& file : api_.example_files()) sources_.add(file);
  colours_.run(setup_);
  sources_.finish();
}

std::string website::highlight_listings(std::string_view html) const {
  return map_listings(
      html, [&](const highlighter::listing& code) { return api_.link_names(colours_.html(code)); });
}

} // namespace clausetrace
