#include "core/trace/recorder.hpp"

#include "base/clock.hpp"
#include "core/trace/hooks.hpp"
#include "core/trace/outputs.hpp"

#include <cerrno>
#include <set>

#include <pthread.h>
#include <unistd.h>

namespace refsycl::trace {
namespace {

struct recording {
  std::vector<output> outputs;
  std::mutex mutex{};
  record whole{};
  std::set<std::string> texts{};
};

/// Never destroyed: other threads may go on while the process exits.
constinit recording* the_recording = nullptr;

/// This priority comes after the program's static objects and after the runtime's own handler,
/// which finishes the commands. The record has their times by then, so no driver is needed.
[[gnu::destructor(101)]] void write_at_exit() {
  if (!switched_on.exchange(false)) return;
  const locked_record lock;
  settle(the_recording->whole);
  for (const output& next : the_recording->outputs) write_output(next, the_recording->whole);
}

} // namespace

void start() {
  std::vector<output> outputs = prepare_outputs();
  if (outputs.empty()) return;
  the_recording = new recording{std::move(outputs)};
  record& whole = the_recording->whole;
  whole.program = printable(program_invocation_short_name);
  whole.process = getpid();
  whole.origin = now();
  // The record is the parent's to write, and its mutex may be held by a thread that stays behind.
  pthread_atfork(nullptr, nullptr, [] { switched_on = false; });
  switched_on = true;
}

locked_record::locked_record() : lock_(the_recording->mutex) {}

entry& locked_record::add(category kind, std::string_view name) {
  auto& entries = the_recording->whole.entries;
  return entries.emplace_back(
      entry{.kind = kind, .name = name, .added = now(), .id = entries.size()});
}

std::string_view locked_record::keep(text_parts parts) {
  return *the_recording->texts.insert(printable(joined(parts))).first;
}

std::string_view locked_record::this_thread() {
  static constinit thread_local std::string_view track;
  if (track.empty())
    track = gettid() == getpid() ? "main thread" : keep({"thread ", decimal(gettid())});
  return track;
}

} // namespace refsycl::trace
