#pragma once

#include <clausetrace/model.hpp>
#include <clausetrace/project.hpp>

namespace clausetrace {

/// The citations in the text of a file, each with the id that it names, known or not.
std::vector<std::pair<std::string, citation>>
citations_in(const project& setup, const std::string& file, std::string_view text);

/// Gives the citation to its clause. If there is none, reports that and returns false.
bool add_citation(model& traced, const std::string& id, const citation& cited);

} // namespace clausetrace
