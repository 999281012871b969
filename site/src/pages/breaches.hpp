#pragma once

#include "sources.hpp"

#include <span>

namespace clausetrace {

/// One way to break an undefined clause. Each part may be missing, and is then empty.
struct breach {
  std::string program, corrected;
  std::string command{}, report{}; ///< What was run, and what it printed.
  std::string headline{};          ///< What the first line of the report says.
};

/// What happens to the programs that break undefined clauses.
class breach_examples {
public:
  /// Throws input_error if the document about the tool is not published.
  breach_examples(const project& setup, const model& traced, source_files& sources,
                  templates& pages);

  /// Finds the breaches, and adds their programs to the sources.
  void publish();

  /// By clause.
  const std::map<std::string, std::vector<breach>>& all() const { return found_; }
  std::span<const breach> of(const clause& subject) const;

  std::string render(const breach& subject) const;

  /// The tool that made the reports, and the page about it.
  view describe_checker() const { return {{"tool", setup_.breaches.tool}, {"guide", guide_}}; }

private:
  std::string link_report(std::string_view report, const breach& subject) const;

  const project& setup_;
  const model& model_;
  source_files& sources_;
  templates& templates_;
  std::string guide_;
  std::map<std::string, std::vector<breach>> found_;
};

} // namespace clausetrace
