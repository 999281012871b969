#include "website.hpp"

#include "files.hpp"
#include "text.hpp"

// What happens to a program that breaks an undefined clause.
namespace clausetrace {

std::string website::breach_file(const std::string& pattern, const clause& subject) const {
  if (!subject.undefined || pattern.empty()) return "";
  const auto at = pattern.rfind("ID");
  const std::string file = display_path(
      setup_.root, at == pattern.npos ? pattern : std::string(pattern).replace(at, 2, subject.id));
  return is_file(resolve(setup_.root, file)) ? file : "";
}

void website::write_undefined() {
  const auto program = [&](const std::string& pattern, const clause& subject) {
    const auto source = sources_.find(breach_file(pattern, subject));
    return source == sources_.end() ? "" : colours_.html(source->second.code);
  };
  std::vector<view> items;
  for (const clause& subject : model_.clauses) {
    if (!subject.undefined) continue;
    const std::string report = breach_file(setup_.breaches.report, subject);
    const std::string printed = report.empty() ? "" : read_text(resolve(setup_.root, report));
    items.push_back(link_to(subject)
                        .set("status", to_string(subject.overall))
                        .set("html", highlight_listings(subject.html))
                        .set("mark", basis_mark(subject))
                        .set("waived", subject.waived)
                        .set("program", program(setup_.breaches.program, subject))
                        .set("report", shorten(replace_all(printed, setup_.root + "/", ""), 20'000))
                        .set("corrected", program(setup_.breaches.corrected, subject)));
  }
  if (!items.empty())
    write_page("report/undefined.html", "Undefined behaviour",
               templates_.render("undefined", view{}.list("items", std::move(items))));
}

} // namespace clausetrace
