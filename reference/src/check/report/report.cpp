#include "check/report/report.hpp"

#include "check/device/commands.hpp"
#include "check/report/clause_table.hpp"
#include "check/report/options.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <fstream>
#include <set>

namespace refsycl::check {
namespace {

constexpr int log_format = 1;
constexpr int breach_status = 1;

constinit std::size_t reports = 0;

/// Runs after the program's own destructors and exit handlers.
[[gnu::destructor]] void fail_at_exit() {
  if (reports == 0) return;
  std::fprintf(stderr, "refsycl: %zu %s of the specification\n", reports,
               reports == 1 ? "breach" : "breaches");
  std::fflush(nullptr);
  stop();
}

bool is_first_on_path(clause rule, site where) {
  static auto* const paths = new std::set<std::pair<const char*, site>>;
  return paths->emplace(rule.id(), where).second;
}

bool is_first_on_line(clause rule, site where) {
  static auto* const lines = new std::set<std::pair<std::string, std::string>>;
  return lines->emplace(rule.id(), locate(where).file_and_line()).second;
}

std::string text_of(clause rule) {
  for (const auto& [id, text] : cited_clauses())
    if (id == rule.id()) return std::string{text};
  return {};
}

/// Whether a hook that is still running was given this site. All unwound paths end alike, in the
/// unwinder, so that end says nothing.
bool is_being_made(site where, site unwound) {
  const auto caller_of = [](site path) {
    return site_table::entries[static_cast<std::uint32_t>(path)].caller;
  };
  for (site path = caller_of(unwound); path != site::unknown; path = caller_of(path))
    if (innermost_address(path) == innermost_address(where)) return true;
  return false;
}

/// A path of instrumented calls has a gap where the runtime calls back, as a buffer's destructor
/// does, and unwinding has none. What is left with no line is put down to its command's submission.
site with_source_line(site where) {
  const auto has_line = [](site path) { return locate(path).line != 0; };
  const bool is_on_device = std::this_thread::get_id() == device().thread;
  if (const site unwound = is_on_device ? site::unknown : current_site();
      (is_being_made(where, unwound) || !has_line(where)) && has_line(unwound))
    return unwound;
  const command* const owner = is_on_device ? device().running : this_thread.host_task;
  return owner != nullptr && !has_line(where) && has_line(owner->submitted) ? owner->submitted
                                                                            : where;
}

void append_to_log(const nlohmann::ordered_json& record) {
  const std::string& path = current_options().log;
  std::ofstream log{path, std::ios::app};
  // One write, so that the lines of several processes do not mix.
  log << record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n" << std::flush;
  if (!log) std::fprintf(stderr, "refsycl: cannot append to REFSYCL_CHECK_LOG, %s\n", path.c_str());
}

} // namespace

void report(clause rule, const std::string& summary, site where, const details& more) {
  if (in_probe) std::_Exit(0);
  const outside_kernel reporting;
  if (!is_first_on_path(rule, where)) return;
  where = with_source_line(where);
  if (!is_first_on_line(rule, where)) return;
  ++reports;

  const options& chosen = current_options();
  const source_location place = locate(where);
  const std::string text = text_of(rule),
                    link = std::string{REFSYCL_CLAUSE_LINK} + rule.id() + ".html";
  const auto lines = more ? more() : std::vector<std::string>{};

  std::string message = place.file_and_line();
  if (place.column != 0) message += ":" + std::to_string(place.column);
  message += ": error: " + summary + " [clause:" + rule.id() + "]\n  " + text + "\n";
  for (const auto& line : lines) message += "  " + line + "\n";
  if (chosen.seed != 0)
    message += "  REFSYCL_CHECK_SEED=" + std::to_string(chosen.seed) + " repeats this run\n";
  message += "  " + link + "\n";
  std::fflush(stdout);
  std::fputs(message.c_str(), stderr);

  if (!chosen.log.empty())
    append_to_log({{"format", log_format},
                   {"clause", rule.id()},
                   {"summary", summary},
                   {"file", place.file},
                   {"line", place.line},
                   {"column", place.column},
                   {"text", text},
                   {"details", lines},
                   {"seed", chosen.seed},
                   {"link", link}});
  if (!chosen.carry_on) stop();
}

void stop() { std::_Exit(in_probe ? 0 : breach_status); }

} // namespace refsycl::check
