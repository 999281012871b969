#include "website.hpp"

#include <algorithm>

// What the check found.
namespace clausetrace {

void website::write_findings() {
  std::vector<view> items = describe_each(model_.findings, [&](const finding& found) {
    const bool warns = found.level == severity::warning;
    return sources_.link_to(found.where)
        .set("badge", warns ? badge("stale", "warning") : badge("failed", "error"))
        .set("message", found.message)
        .set("rule", found.rule);
  });
  std::reverse(items.begin(), items.end());
  write_page("report/findings.html", "Findings",
             templates_.render("findings", view{}.list("items", std::move(items))));
}

} // namespace clausetrace
