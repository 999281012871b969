#include "website.hpp"

#include "text.hpp"

// The list of the clauses whose breach has undefined behaviour.
namespace clausetrace {

void website::write_undefined() {
  std::vector<view> groups;
  std::size_t total = 0;
  for (const auto& [part, clauses] : clauses_by_chapter()) {
    std::vector<view> items;
    for (const clause* subject : clauses) {
      if (!subject->undefined) continue;
      const std::span<const breach> examples = breaches_.of(*subject);
      const bool shown = !examples.empty();
      items.push_back(link_to(*subject)
                          .set("status", to_string(subject->overall))
                          .set("mark", explained_badge(to_string(subject->overall)))
                          .set("html", highlight_listings(subject->html))
                          .set("waived", subject->waived)
                          .set("programs", shown ? counted(examples.size(), "example") : "")
                          .set("headline", shown ? examples.front().headline : ""));
    }
    if (items.empty()) continue;
    total += items.size();
    view group{{"title", part->title},
               {"anchor", "chapter." + std::to_string(groups.size() + 1)},
               {"count", std::to_string(items.size())}};
    groups.push_back(group.list("items", std::move(items)));
  }
  if (groups.empty()) return;
  view values = breaches_.describe_checker();
  values.set("total", counted(total, "rule"))
      .set("shown", breaches_.all().empty() ? "" : std::to_string(breaches_.all().size()))
      .set("meaning", words_.meaning("undefined"))
      .list("groups", std::move(groups));
  write_page("report/undefined.html", "Undefined behaviour",
             templates_.render("undefined", values));
}

} // namespace clausetrace
