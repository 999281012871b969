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

bool is_first_report(clause rule, site where) {
  static auto* const paths = new std::set<std::pair<const char*, site>>;
  static auto* const lines = new std::set<std::pair<std::string, std::string>>;
  return paths->emplace(rule.id(), where).second &&
         lines->emplace(rule.id(), locate(where).file_and_line()).second;
}

std::string text_of(clause rule) {
  for (const auto& [id, text] : cited_clauses())
    if (id == rule.id()) return std::string{text};
  return {};
}

/// What the runtime does for a command, on a thread of its own, is put down to the submission.
site with_source_line(site where) {
  const bool is_on_device = std::this_thread::get_id() == device().thread;
  const command* const owner = is_on_device ? device().running : this_thread.host_task;
  return owner == nullptr || locate(where).line != 0 || locate(owner->submitted).line == 0
             ? where
             : owner->submitted;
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
  where = with_source_line(where);
  if (!is_first_report(rule, where)) return;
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
