#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

// Why recorded targets fail the clauses that they fail.
namespace clausetrace {
namespace {

verdict read_verdict(const std::vector<std::string>& fields, const location& where) {
  if (fields.size() != 3 || contains(fields, ""))
    throw input_error(where, "expected 3 fields separated by tabs: clause ids, kind, reason");
  const auto kind = parse_verdict_kind(lower_case(fields[1]));
  if (!kind)
    throw input_error(where,
                      "the kind '" + shorten(fields[1], 60) +
                          "' is none of their-fault, our-choice, not-applicable, unresolved");
  return {*kind, fields[2]};
}

void apply(model& traced, const target& judged, const std::string& id, const verdict& given,
           const location& where) {
  clause* subject = traced.find(id);
  if (!subject)
    return traced.report("needless-verdict", where,
                         "this verdict is on '" + id + "', but " + explain_unknown(traced, id));
  if ((given.kind == verdict_kind::their_fault && subject->basis == clause_basis::choice) ||
      (given.kind == verdict_kind::our_choice && subject->basis == clause_basis::required))
    return traced.report("unfair-verdict", where,
                         "'" + id + "' has the verdict " + to_string(given.kind) +
                             ", which does not fit its basis");

  // A result that is only outdated keeps its verdict for the next recording.
  const status result = subject->results.at(judged.name);
  if (result == status::failed) subject->verdicts[judged.name] = given;
  if (result == status::verified)
    traced.report("needless-verdict", where, judged.name + " passes '" + id + "'");
}

void judge_target(model& traced, target& judged, const std::string& file) {
  judged.judged = true;
  std::map<std::string, int> lines;
  const std::string shown = display_path(traced.root, file);
  for (const auto& [line, text] : read_versioned_rows(file, "clausetrace-verdicts", 1)) {
    const std::vector<std::string> fields = fields_of(text);
    const verdict given = read_verdict(fields, {file, line});
    for (const std::string_view id : words(fields[0], " ,")) {
      if (const auto [first, added] = lines.emplace(id, line); !added)
        throw input_error({file, line}, "'" + first->first + "' already has a verdict, on line " +
                                            std::to_string(first->second));
      apply(traced, judged, std::string(id), given, {shown, line});
    }
  }
  for (const clause& subject : traced.clauses)
    if (subject.results.at(judged.name) == status::failed && !lines.contains(subject.id))
      traced.report("missing-verdict", {shown},
                    judged.name + " fails '" + subject.id + "', and no verdict says why");
}

} // namespace

void read_verdicts(const project& setup, model& traced) {
  for (const std::string& folder : expand(setup.root, setup.recorded))
    for (target& where : traced.targets)
      if (const std::string file = folder + "/verdicts.tsv";
          where.recorded && where.name == file_name(folder) && is_file(file))
        judge_target(traced, where, file);
}

} // namespace clausetrace
