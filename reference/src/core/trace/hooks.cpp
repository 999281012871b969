#include "core/trace/hooks.hpp"

#include "core/plan/queue.hpp"
#include "core/trace/recorder.hpp"

#include <sycl/detail/runtime/call_site.hpp>

#include <algorithm>

namespace refsycl::trace {
namespace {

// Guarded by the record's mutex.
constinit std::size_t queue_count = 0, buffer_count = 0;

std::string_view current_source(locked_record& whole) {
  const auto* const where = submission_scope::current;
  if (where == nullptr || where->file == nullptr) return {};
  std::string_view file = where->file;
  if (file.starts_with("./")) file.remove_prefix(2); // As clang names a header beside its source.
  return whole.keep({file, ":", decimal(where->line)});
}

/// A device as `refsycl-ls` shows it: "[opencl:0] NAME".
std::string device_label(const core::device& target) {
  std::string_view api;
  for (const backend::provider& next : backend::providers())
    if (next.id == target.platform.id) api = next.name;
  return joined({"[", api, ":", decimal(target.index), "] ", target.properties().name});
}

/// Each compiler spells a lambda in its own way, and at length, so its line stands for it.
std::string_view kernel_label(locked_record& whole, std::string_view spelling) {
  const auto has = [&](std::string_view part) { return spelling.find(part) != spelling.npos; };
  if (!has("(lambda at ") && !has("<lambda(") && !has("(lambda)")) return whole.keep({spelling});
  const std::string_view source = current_source(whole);
  if (source.empty()) return whole.keep({spelling});
  return whole.keep({"kernel at ", source});
}

std::string_view command_label(locked_record& whole, const core::command_group& group) {
  if (group.kernel_name != nullptr) return kernel_label(whole, group.kernel_name);
  if (group.is_host_task) return "host task";
  if (group.is_barrier) return "barrier";
  return group.has_command ? group.operation.name : "empty command group";
}

/// Numbers the buffer at its first use: "buffer 1 (64 bytes, first used at FILE:LINE)".
std::string_view buffer_label(locked_record& whole, core::storage& contents) {
  if (contents.trace_label.empty()) {
    const std::string_view source = current_source(whole);
    contents.trace_label =
        whole.keep({contents.is_image ? "image " : "buffer ", decimal(++buffer_count), " (",
                    decimal(contents.source().bytes), " bytes",
                    source.empty() ? "" : ", first used at ", source, ")"});
  }
  return contents.trace_label;
}

entry& add_transfer(locked_record& whole, core::storage& contents, std::string_view direction) {
  const std::string_view buffer = buffer_label(whole, contents);
  entry& next = whole.add(category::transfer,
                          whole.keep({buffer.substr(0, buffer.find(" (")), " to ", direction}));
  next.buffer = buffer;
  return next;
}

/// A host task gets the track of the thread that runs it.
void attach(locked_record& whole, core::task& subject, entry& next) {
  subject.trace_entry = &next;
  core::channel* const carrier = subject.planned().channel.get();
  if (carrier == nullptr) return;
  if (carrier->trace_track.empty())
    carrier->trace_track = whole.keep({"transfers: ", device_label(carrier->device)});
  next.track = carrier->trace_track;
  next.is_estimate = !carrier->is_timed;
}

} // namespace

void describe_queue(core::channel& own) {
  locked_record whole;
  own.trace_track = whole.keep({"queue ", decimal(++queue_count), ": ", device_label(own.device)});
}

void describe_command(core::task& action, const core::command_group& group) {
  locked_record whole;
  for (const auto& need : group.requirements) buffer_label(whole, *need.storage);
  const category kind = group.kernel_name != nullptr ? category::kernel
                        : group.is_host_task         ? category::host_task
                                                     : category::command;
  entry& next = whole.add(kind, command_label(whole, group));
  next.source = current_source(whole);
  next.queue = group.queue.channel->trace_track;
  if (kind == category::command) next.bytes = group.operation.bytes;
  attach(whole, action, next);
}

void describe_transfer(core::task& copy, core::storage& contents, core::place from, core::place to,
                       bool is_for_writing, const user& cause) {
  locked_record whole;
  entry& next = add_transfer(whole, contents, to != nullptr ? "device" : "host");
  next.from = from != nullptr ? whole.keep({device_label(*from->device)}) : "host";
  next.to = to != nullptr ? whole.keep({device_label(*to->device)}) : "host";
  next.bytes = std::get<core::copy_step>(copy.planned().steps.front()).bytes;
  next.why = cause.name;
  if (cause.command != nullptr) {
    next.source = current_source(whole);
    next.why = whole.keep(
        {command_label(whole, *cause.command), is_for_writing ? " updates it" : " reads it"});
  }
  attach(whole, copy, next);
}

void describe_access(core::task& hold, core::storage& contents, const user& cause) {
  locked_record whole;
  entry& next = whole.add(category::access, cause.name);
  next.buffer = buffer_label(whole, contents);
  next.track = whole.keep({"buffers held by ", whole.this_thread()});
  attach(whole, hold, next);
}

void describe_helper(core::task& subject, const char* name) {
  locked_record whole;
  entry& next = whole.add(category::runtime, name);
  next.source = current_source(whole);
  attach(whole, subject, next);
}

void added(core::task& next, dependency_list dependencies, dependency_list needs) {
  if (next.trace_entry == nullptr)
    describe_helper(next, next.planned().channel ? "internal copy" : "internal host task");
  const locked_record whole;
  std::vector<std::size_t>& after = next.trace_entry->after;
  for (const dependency_list list : {dependencies, needs})
    for (const auto& earlier : list)
      if (earlier->trace_entry != nullptr) after.push_back(earlier->trace_entry->id);
  std::sort(after.begin(), after.end());
  after.erase(std::unique(after.begin(), after.end()), after.end());
}

void access_begins(core::task& hold) {
  const locked_record whole;
  if (hold.trace_entry != nullptr) hold.trace_entry->start = now();
}

void ended(core::task& subject, bool has_failed) {
  entry* const done = subject.trace_entry;
  if (done == nullptr) return;
  backend::timestamps times;
  try {
    if (!done->is_estimate) times = subject.measured_times();
  } catch (const sycl::exception&) { // NOLINT(bugprone-empty-catch): the times are then estimated
  }

  locked_record whole;
  const std::uint64_t latest = now();
  if (done->kind == category::access) times = {done->start, latest};
  done->is_estimate = times.end == 0;
  if (done->is_estimate) times = {done->added, latest};
  // A device's clock is converted with some error, which must not change a duration.
  done->start = std::max(times.start, done->added);
  done->end = done->start + (std::max(times.end, times.start) - times.start);
  if (done->track.empty()) done->track = whole.this_thread();
  done->result = subject.was_cancelled() ? outcome::cancelled
                 : has_failed            ? outcome::failed
                                         : outcome::done;
}

void span::waits(const char* name, core::storage* contents) {
  locked_record whole;
  entry_ = &whole.add(category::wait, name);
  if (contents != nullptr) entry_->buffer = buffer_label(whole, *contents);
  exceptions_ = std::uncaught_exceptions();
}

void span::builds(const char* name, const core::device& target) {
  locked_record whole;
  entry_ = &whole.add(category::build, whole.keep({"build ", kernel_label(whole, name)}));
  entry_->source = current_source(whole);
  entry_->to = whole.keep({device_label(target)});
  exceptions_ = std::uncaught_exceptions();
}

void span::copies(core::storage& contents, std::size_t bytes, const char* from, const char* to,
                  const char* why) {
  locked_record whole;
  entry_ = &add_transfer(whole, contents, to);
  entry_->bytes = bytes;
  entry_->from = from;
  entry_->to = to;
  entry_->why = why;
  exceptions_ = std::uncaught_exceptions();
}

void span::finish() {
  if (!is_on()) return;
  locked_record whole;
  entry_->start = entry_->added;
  entry_->end = now();
  entry_->track = whole.this_thread();
  entry_->result = std::uncaught_exceptions() > exceptions_ ? outcome::failed : outcome::done;
}

} // namespace refsycl::trace
