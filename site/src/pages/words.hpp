#pragma once

#include "templates.hpp"

namespace clausetrace {

/// What the site's own words mean, as HTML. The sentences are in the template "meaning".
class vocabulary {
public:
  vocabulary(templates& pages, std::string standard, bool has_mutants)
      : templates_(pages), standard_(std::move(standard)), has_mutants_(has_mutants) {}

  /// The sentence that explains a word such as "waived".
  const std::string& meaning(const std::string& word) const;

  /// Some words with their meanings. `root` leads from the page to the site's top.
  std::string legend(const std::vector<std::string>& listed, const std::string& root = "../") const;

  /// The content of the page that has them all.
  std::string render_all() const;

private:
  std::vector<view> describe(const std::vector<std::string>& listed) const;

  templates& templates_;
  std::string standard_;
  bool has_mutants_;
  mutable std::map<std::string, std::string> meanings_; ///< Every clause asks for some.
};

/// The coloured and labelled mark of a status or outcome, such as "verified" or "not-run".
std::string badge(const std::string& state, const std::string& label = "");

/// A badge that links to the meaning of its word.
std::string explained_badge(const std::string& state, const std::string& label = "");

} // namespace clausetrace
