#include "present.hpp"

#include "citations.hpp"
#include "files.hpp"
#include "text.hpp"

namespace clausetrace {

void cited_text::tie(const std::string& id, const cited_code& extent) {
  for (int line = extent.first_line; line <= std::min(extent.last_line, line_count()); ++line)
    ids_[line - 1].insert(id);
}

const std::set<std::string>& cited_text::clauses_at(std::size_t offset) const {
  return ids_[line_of(offset) - 1];
}

present_project::present_project(const project& setup, model& traced)
    : setup(setup), traced(traced) {
  for (const clause& subject : traced.clauses)
    for (const citation& cited : subject.code)
      citations_.insert({cited.where.file, {subject.id, cited}});
}

const cited_text& present_project::code(const std::string& file) {
  if (const auto known = code_.find(file); known != code_.end()) return known->second;
  const std::string path = resolve(setup.root, file);
  cited_text& read =
      code_.try_emplace(file, is_file(path) ? read_text(path) : "", family_of(file)).first->second;
  if (setup.code.files.empty() && !file.starts_with('/'))
    for (const auto& [id, cited] : citations_in(setup, file, read.text()))
      if (add_citation(traced, id, cited)) read.tie(id, cited);
  for (auto [entry, end] = citations_.equal_range(file); entry != end; ++entry)
    read.tie(entry->second.first, entry->second.second);
  return read;
}

const std::string& present_project::key_of(std::size_t test) {
  std::string& key = keys_[test];
  if (key.empty())
    key = short_digest(full_name(traced.tests[test]) + '\n' + sources.body_of(traced.tests[test]));
  return key;
}

} // namespace clausetrace
