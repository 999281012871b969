#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

constexpr int newest_lock_format = 2;

/// What an entry holds. Format 2 adds `reviewed`, and leaves the other two as they were, so that
/// rewriting a file changes only the lines of the clauses that were accepted.
enum class entry_kind {
  accepted, ///< The words of a clause.
  reviewed, ///< Its words and structure.
  retired   ///< The last words of a clause that is gone.
};
constexpr std::string_view kind_labels[] = {"accepted:", "reviewed:", "retired:"};

struct lock_entry {
  entry_kind kind = entry_kind::reviewed;
  std::string text;
  int line = 1;
};
using lock_file = std::map<std::string, lock_entry>;

lock_file read_lock(const std::string& file) {
  lock_file entries;
  for (const auto& [line, raw] :
       read_versioned_rows(file, "clausetrace-lock", newest_lock_format)) {
    const std::string text = one_line(raw);
    const auto fields = words(text);
    const auto* label = std::ranges::find(kind_labels, fields.size() < 3 ? "" : fields[1]);
    if (label == std::end(kind_labels) || !is_clause_id(fields[0]))
      throw input_error(
          {file, line},
          "expected an id, then 'reviewed:', 'accepted:' or 'retired:', then a wording");
    const lock_entry entry{static_cast<entry_kind>(label - kind_labels),
                           text.substr(fields[2].data() - text.data()), line};
    if (!entries.emplace(fields[0], entry).second)
      throw input_error({file, line}, "a second entry for '" + std::string(fields[0]) + "'");
  }
  return entries;
}

void write_lock(const std::string& file, const lock_file& entries) {
  std::string text = "# The wording that each clause had when its tests were last reviewed.\n"
                     "# 'clausetrace accept' writes this file.\n"
                     "clausetrace-lock " +
                     std::to_string(newest_lock_format) + "\n";
  for (const auto& [id, entry] : entries)
    text +=
        join({id, std::string(kind_labels[static_cast<int>(entry.kind)]), entry.text}, " ") + '\n';
  replace_file(file, text);
}

lock_file read_existing_lock(const std::string& file) {
  if (!is_file(file))
    throw input_error({file}, "there is no such lock file; 'clausetrace accept' writes it");
  return read_lock(file);
}

lock_entry reviewed_entry(const clause& current) {
  return {entry_kind::reviewed, one_line(current.wording)};
}

/// Whether the clause still reads as a live entry says, as far as the entry can tell.
bool matches(const lock_entry& entry, const clause& current) {
  return entry.text ==
         one_line(entry.kind == entry_kind::reviewed ? current.wording : current.text);
}

std::string without_marks(std::string_view wording) {
  constexpr std::string_view opening = "⟦", closing = "⟧";
  std::string text;
  for (auto start = wording.find(opening); start != wording.npos; start = wording.find(opening)) {
    const auto end = wording.find(closing, start);
    if (end == wording.npos) break;
    text += wording.substr(0, start);
    wording.remove_prefix(end + closing.size());
  }
  return one_line(text.append(wording));
}

/// The plain words of an entry. It always has some, since a line without any cannot be read.
std::string words_of(const lock_entry& entry) {
  const std::string text = entry.kind == entry_kind::reviewed ? without_marks(entry.text) : "";
  return text.empty() ? entry.text : text;
}

void report_reuse(model& traced, const clause& reused) {
  traced.report("retired-id", reused.where,
                "the id '" + reused.id + "' is retired and is never used again; choose a new one");
}

} // namespace

void apply_lock(const project& setup, model& traced) {
  if (setup.lock.empty()) return;
  const std::string file = resolve(setup.root, setup.lock);
  const lock_file entries = read_existing_lock(file);

  for (clause& current : traced.clauses) {
    const auto entry = entries.find(current.id);
    if (entry == entries.end()) {
      current.accepted_text = "";
    } else if (entry->second.kind == entry_kind::retired) {
      report_reuse(traced, current);
      current.accepted_text = "";
    } else if (!matches(entry->second, current)) {
      current.accepted_text = entry->second.text;
      current.accepted_with_marks = entry->second.kind == entry_kind::reviewed;
    }
  }
  for (const auto& [id, entry] : entries) {
    if (traced.find(id)) continue;
    traced.retired.push_back({id, words_of(entry)});
    if (entry.kind != entry_kind::retired)
      traced.report("removed-clause", {display_path(setup.root, file), entry.line},
                    "clause '" + id +
                        "' is gone; restore it, or retire it with 'clausetrace accept'");
  }
}

std::string mark_rewording(const clause& subject, const diff_markup& markup) {
  return mark_changes(*subject.accepted_text,
                      subject.accepted_with_marks ? subject.wording : subject.text, markup);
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
    if (entry.kind == entry_kind::retired) report_reuse(spec, current);
    changes += entry.kind != entry_kind::reviewed || !matches(entry, current);
    entry = reviewed_entry(current);
  }
  for (auto& [id, entry] : entries) {
    if (entry.kind == entry_kind::retired || spec.find(id) || !chosen(id)) continue;
    entry = {entry_kind::retired, words_of(entry)};
    spec.retired.push_back({id, entry.text});
    ++changes;
  }
  // An error may hide clauses, and retiring those could not be undone.
  if (spec.exit_status() != 0) return 0;
  write_lock(file, entries);
  return changes;
}

std::size_t upgrade_lock(const project& setup, const model& spec) {
  const std::string file = resolve(setup.root, setup.lock);
  lock_file entries = read_existing_lock(file);
  if (spec.exit_status() != 0) return 0;
  std::size_t changes = 0;
  for (auto& [id, entry] : entries) {
    const clause* current = spec.find(id);
    if (entry.kind != entry_kind::accepted || !current || !matches(entry, *current)) continue;
    entry = reviewed_entry(*current);
    ++changes;
  }
  write_lock(file, entries);
  return changes;
}

std::size_t count_words_only_entries(const project& setup) {
  return std::ranges::count(read_existing_lock(resolve(setup.root, setup.lock)),
                            entry_kind::accepted,
                            [](const auto& entry) { return entry.second.kind; });
}

} // namespace clausetrace
