#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Traces the clauses of an AsciiDoc specification to tests, results and code.
namespace clausetrace {

/// A place in a file. The path is relative to the project's root if it lies below it.
struct location {
  std::string file;
  int line = 1;
};

/// `file:line`
std::string to_string(const location& where);

/// Input that cannot be used at all.
class input_error : public std::runtime_error {
public:
  input_error(location where, const std::string& message)
      : std::runtime_error(message), where(std::move(where)) {}
  location where;
};

/// The severities, with the exit status that each causes as its value.
enum class severity { warning = 0, error = 1, fatal = 2 };

/// A kind of finding.
struct rule {
  std::string_view name;
  severity level;
  std::string_view summary;
};

const std::vector<rule>& all_rules();
const rule* find_rule(std::string_view name);

struct finding {
  std::string rule;
  severity level;
  location where;
  std::string message;
};

/// `file:line: error: message [rule]`
std::string to_string(const finding& found);

/// What the tests say of a clause, on one target or on all.
enum class status { verified, waived, skipped, untested, stale, failed };
inline constexpr status all_statuses[] = {status::verified, status::waived, status::skipped,
                                          status::untested, status::stale,  status::failed};

/// How one test ended, from best to worst. `outdated` is a recorded result of a test that has
/// changed since.
enum class outcome { passed, skipped, not_run, outdated, empty, failed };

/// Whether the tests of a clause execute the code that cites it.
enum class evidence { unknown, executed, not_executed };

/// Who demands a rule: the upstream standard, or this specification where that one leaves it open.
enum class clause_basis { required, choice };

/// Why a recorded target fails a clause. Only `their_fault` counts against that target.
enum class verdict_kind { their_fault, our_choice, not_applicable, unresolved };
inline constexpr verdict_kind all_verdict_kinds[] = {
    verdict_kind::their_fault, verdict_kind::our_choice, verdict_kind::not_applicable,
    verdict_kind::unresolved};

struct verdict {
  verdict_kind kind = verdict_kind::unresolved;
  std::string reason;
};

std::string to_string(clause_basis value);
std::string to_string(verdict_kind value);
std::optional<clause_basis> parse_basis(std::string_view name);
std::optional<verdict_kind> parse_verdict_kind(std::string_view name);

std::string to_string(status value);
std::string to_string(outcome value);
std::string to_string(evidence value);
std::optional<status> parse_status(std::string_view name);
std::optional<outcome> parse_outcome(std::string_view name);

/// One test on one target.
struct test_run {
  outcome result = outcome::not_run;
  std::string message;    ///< The failed assertion, or why the test was skipped.
  location where{};       ///< Of that assertion; the file is empty if unknown.
  bool expected = false;  ///< It failed, and its runner had been told to expect that.
  bool withdrawn = false; ///< It passed in a report that cannot be trusted, and counts as not run.
};

struct test {
  std::string name;
  location where;
  std::vector<std::string> clauses;     ///< The ids in its tags, known or not.
  std::map<std::string, test_run> runs; ///< By target.
  std::string class_name{}; ///< JUnit's `classname`, which tells tests of one name apart.
  bool has_source = true;   ///< If not, `where` is the report that named the test.
};

/// `class.name`, or the name alone for a test that has no class.
std::string full_name(const test& subject);

/// A place where the tests run: a device, a platform, another implementation.
struct target {
  std::string name;
  bool recorded = false; ///< Ran elsewhere and earlier; decides no clause's status.
  std::string not_run{}; ///< Why it did not run; empty if it did.
  std::string device{}, driver{}, commit{}, date{};
  bool judged = false; ///< A file of verdicts stands beside its recording.
};

/// The statement or entity that a citation belongs to, with the comment above it. Of a long class
/// it is only the head.
struct cited_code {
  int first_line = 0, last_line = 0;
  std::string name{};         ///< Its own, or that of the function around it; may be empty.
  bool only_declares = false; ///< A function without a body, or the whole of a long class or file.
  int end_of_following = 0;   ///< How far coverage is measured, if that is beyond `last_line`.
};

/// A place in the code that names a clause.
struct citation : cited_code {
  location where;
  evidence executed = evidence::unknown;
};

/// What became of a mutant, in the order in which a clause lists them. One that is `outdated` was
/// tried on code or tests that have changed since.
enum class fate { survived, outdated, killed, equivalent };
std::string to_string(fate value);

/// The lines that a mutant changes: what it replaces, and the rest of them on either side.
struct mutated_code {
  std::string before, original, after;
};

/// A deliberate fault in code that cites a clause.
struct mutant {
  location where;
  std::string function, mutator, description;
  std::optional<std::string> replacement;
  fate overall = fate::outdated;      ///< Killed if a test of any of its clauses killed it.
  std::optional<mutated_code> code{}; ///< Absent, as is the line, once that code has changed.
};

/// A mutant as the tests of one clause leave it.
struct judged_mutant {
  fate result = fate::outdated;
  std::string why;
  std::optional<std::size_t> killer{}; ///< An index into model::tests.
  std::size_t index = 0;               ///< Into model::mutants.
};

struct mutant_tally {
  std::size_t survived = 0, outdated = 0, killed = 0, equivalent = 0;

  void add(fate result);
  std::size_t of(fate result) const;
};

struct clause {
  std::string id;
  std::string text;
  location where;
  std::vector<std::string> upstream;
  bool undefined = false;
  std::string waived; ///< The reason, if the clause is declared untestable.
  std::string html;
  std::size_t page = 0;

  std::optional<std::string> accepted_text; ///< The lock file's wording, where it differs.
  status overall = status::untested;
  std::map<std::string, status> results; ///< By target, live or recorded.
  std::vector<std::size_t> tests;        ///< Indices into model::tests.
  std::vector<citation> code;
  evidence executed = evidence::unknown;

  /// `text` with marks for its structure, such as a superscript or a table's cells. Empty in a
  /// model that was read from a file which lacks it.
  std::string wording;
  bool accepted_with_marks = false; ///< `accepted_text` is an earlier `wording`, not a `text`.

  std::optional<clause_basis> basis;
  std::map<std::string, verdict> verdicts; ///< By recorded target, for those that fail it.

  std::vector<judged_mutant> mutants; ///< Those in its cited code, by fate and then by place.
  mutant_tally mutant_counts;         ///< Also in a model that was read from a file.
};

/// An id that was once a clause's, with its last wording.
struct retired_clause {
  std::string id;
  std::string text;
};

struct heading {
  std::string id;
  std::string title;
  int level = 2;
};

/// A document, or a part of one. Its HTML holds `<!--clause:ID-->` where a clause belongs.
struct page {
  std::string path; ///< In the site.
  std::string title;
  std::string file;
  std::optional<std::size_t> parent;
  std::string html;
  std::vector<heading> headings;
  std::string description{}; ///< Its attribute of that name, as plain text.
};

/// A statement of the standard that is in no clause.
struct omission {
  std::string statement, reason;
};

/// A section of the standard that the clauses derive from.
struct upstream_section {
  std::string number, anchor, title;
  std::string reason; ///< Why no clause covers it.
  std::vector<omission> omissions{};
};

/// Declarations of one name that share a description. All but `notes` and `clauses` is HTML.
struct api_overloads {
  std::vector<std::string> signatures;
  std::vector<std::string> notes; ///< What stands for what in the signatures.
  std::string html;
  std::vector<std::string> throws;
  std::vector<std::string> clauses;
  std::optional<std::size_t> topic; ///< The page whose synopsis has them.
};

/// A class, function or other name of the API reference.
struct api_entity {
  std::string name;  ///< Qualified.
  std::string scope; ///< What qualifies it.
  std::string kind;
  std::string page;   ///< In the site; shared by a class and its members, which follow it.
  std::string anchor; ///< Empty for the entity that the page is about.
  std::string summary, summary_html;
  std::string header; ///< The one to include, if it is not the project's usual one.
  std::vector<api_overloads> overloads;
  std::vector<std::string> clauses;  ///< Those of all its overloads.
  std::vector<std::string> mentions; ///< The clauses whose text names it.
  std::vector<std::string> examples;
  std::optional<std::size_t> topic; ///< That of its first overloads.
  location declaration;             ///< The file is empty if it is not known.
};

/// The address of an entity's entry, from a page that lies one folder deep.
std::string href_of(const api_entity& entity);

/// Where the body of something that a header declares is.
struct definition {
  location declaration, body;
  int body_last_line = 0;
};

/// Everything that is known about a project. Every output is rendered from it.
struct model {
  std::string commit;
  std::vector<target> targets; ///< The live ones first.
  std::vector<clause> clauses; ///< In the order of the documents.
  std::vector<retired_clause> retired;
  std::vector<test> tests;
  std::vector<page> pages; ///< Each after its parent.
  std::vector<upstream_section> upstream;
  std::vector<api_entity> api;
  std::vector<definition> definitions;
  std::vector<finding> findings;
  std::vector<std::string> inputs; ///< Every file that Asciidoctor read.
  std::map<std::string, std::size_t, std::less<>> index_of_clause;
  std::string root;               ///< The absolute folder from which the relative paths start.
  std::vector<mutant> mutants;    ///< Those that are tied to a clause.
  std::size_t untied_mutants = 0; ///< How many more lie in code that cites none.

  clause* find(std::string_view id);
  const clause* find(std::string_view id) const;
  void add(clause added);
  void report(std::string_view rule, location where, std::string message);
  /// 0 if all is well, 1 after an error, 2 if some input could not be used.
  int exit_status() const;
};

/// How far the tests would catch a breach.
struct mutation_score {
  std::size_t verified = 0, guarded = 0; ///< Verified clauses, and those with a killed mutant.
  mutant_tally mutants;                  ///< Each counts once, however many clauses it has.
};

mutation_score score_mutants(const model& traced);

} // namespace clausetrace
