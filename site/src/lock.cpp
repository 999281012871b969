#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

struct lock_entry {
  bool retired = false;
  std::string text;
  int line = 1;
};
using lock_file = std::map<std::string, lock_entry>;

lock_file read_lock(const std::string& file) {
  lock_file entries;
  for (const auto& [line, raw] : read_versioned_rows(file, "clausetrace-lock")) {
    const std::string text = one_line(raw);
    const auto fields = words(text);
    if (fields.size() < 3 || !is_clause_id(fields[0]) ||
        (fields[1] != "accepted:" && fields[1] != "retired:"))
      throw input_error({file, line}, "expected 'ID accepted: WORDING' or 'ID retired: WORDING'");
    const lock_entry entry{fields[1] == "retired:", text.substr(fields[2].data() - text.data()),
                           line};
    if (!entries.emplace(fields[0], entry).second)
      throw input_error({file, line}, "a second entry for '" + std::string(fields[0]) + "'");
  }
  return entries;
}

void write_lock(const std::string& file, const lock_file& entries) {
  std::string text = "# The wording that each clause had when its tests were last reviewed.\n"
                     "# 'clausetrace accept' writes this file.\n"
                     "clausetrace-lock 1\n";
  for (const auto& [id, entry] : entries)
    text.append(id).append(entry.retired ? " retired: " : " accepted: ").append(entry.text) += '\n';
  replace_file(file, text);
}

void report_reuse(model& traced, const clause& reused) {
  traced.report("retired-id", reused.where,
                "the id '" + reused.id + "' is retired and is never used again; choose a new one");
}

} // namespace

void apply_lock(const project& setup, model& traced) {
  if (setup.lock.empty()) return;
  const std::string file = resolve(setup.root, setup.lock);
  if (!is_file(file))
    throw input_error({file}, "there is no such lock file; 'clausetrace accept' writes it");
  const lock_file entries = read_lock(file);

  for (clause& current : traced.clauses) {
    const auto entry = entries.find(current.id);
    if (entry == entries.end()) {
      current.accepted_text = "";
    } else if (entry->second.retired) {
      report_reuse(traced, current);
      current.accepted_text = "";
    } else if (entry->second.text != one_line(current.text)) {
      current.accepted_text = entry->second.text;
    }
  }
  for (const auto& [id, entry] : entries) {
    if (traced.find(id)) continue;
    traced.retired.push_back({id, entry.text});
    if (!entry.retired)
      traced.report("removed-clause", {display_path(setup.root, file), entry.line},
                    "clause '" + id +
                        "' is gone; restore it, or retire it with 'clausetrace accept'");
  }
}

std::size_t accept(const project& setup, model& spec, const std::vector<std::string>& ids) {
  const std::string file = resolve(setup.root, setup.lock);
  lock_file entries = is_file(file) ? read_lock(file) : lock_file{};
  for (const std::string& id : ids)
    if (!spec.find(id) && !entries.contains(id))
      throw input_error({file}, "cannot accept '" + id + "': " + explain_unknown(spec, id));
  const auto chosen = [&](const std::string& id) { return ids.empty() || contains(ids, id); };

  std::size_t changes = 0;
  for (const clause& current : spec.clauses) {
    if (!chosen(current.id)) continue;
    lock_entry& entry = entries[current.id];
    if (entry.retired) report_reuse(spec, current);
    changes += entry.text != one_line(current.text);
    entry.text = one_line(current.text);
  }
  for (auto& [id, entry] : entries) {
    if (entry.retired || spec.find(id) || !chosen(id)) continue;
    entry.retired = true;
    spec.retired.push_back({id, entry.text});
    ++changes;
  }
  // An error may hide clauses, and retiring those could not be undone.
  if (spec.exit_status() != 0) return 0;
  write_lock(file, entries);
  return changes;
}

} // namespace clausetrace
