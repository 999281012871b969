#pragma once

// What the runtime tells the timeline. Call a hook only if `is_on()`.

#include "backend/interface.hpp"

#include <atomic>
#include <string_view>

namespace sycl::detail {
class call_site;
}

namespace refsycl::core {
class channel;
struct command_group;
class device;
struct device_memory;
class storage;
class task;
} // namespace refsycl::core

namespace refsycl::trace {

struct entry;

[[gnu::visibility("hidden")]] inline constinit std::atomic<bool> switched_on{false};

inline bool is_on() { return switched_on.load(std::memory_order_acquire); }

/// Switches the recording on if the environment asks for it. Called once, before any task runs.
[[gnu::cold]] void start();

/// While one exists, this thread's commands and builds are put down to a line of the program.
class submission_scope {
public:
  explicit submission_scope(const sycl::detail::call_site& where) : outer_(current) {
    current = &where;
  }
  submission_scope(const submission_scope&) = delete;
  submission_scope& operator=(const submission_scope&) = delete;
  ~submission_scope() { current = outer_; }

  static inline constinit thread_local const sycl::detail::call_site* current = nullptr;

private:
  const sycl::detail::call_site* outer_;
};

/// Who needs a buffer's contents: a command, or else the host.
struct user {
  const core::command_group* command = nullptr;
  const char* name = ""; ///< Of the host's use, such as "host accessor".
};

// Tasks. Each is described under the graph's mutex, after those that it depends on.

using dependency_list = std::span<const std::shared_ptr<core::task>>;

[[gnu::cold]] void describe_queue(core::channel& own);
[[gnu::cold]] void describe_command(core::task& action, const core::command_group& group);
[[gnu::cold]] void describe_transfer(core::task& copy, core::storage& contents,
                                     const core::device_memory* from, const core::device_memory* to,
                                     bool is_for_writing, const user& cause);
[[gnu::cold]] void describe_access(core::task& hold, core::storage& contents, const user& cause);
[[gnu::cold]] void describe_helper(core::task& subject, const char* name);

/// Also describes a task that nobody has.
[[gnu::cold]] void added(core::task& next, dependency_list dependencies, dependency_list needs);

/// The host's wait for a hold is over.
[[gnu::cold]] void access_begins(core::task& hold);

/// To be called before the task's dependents are free. It asks the driver for the times.
[[gnu::cold]] void ended(core::task& subject, bool has_failed);

/// What a thread does between one of the calls below and the end of the object's life.
class span {
public:
  span() = default;
  span(const span&) = delete;
  span& operator=(const span&) = delete;
  ~span() {
    if (entry_ != nullptr) finish();
  }

  [[gnu::cold]] void waits(const char* name, core::storage* contents = nullptr);
  [[gnu::cold]] void builds(const char* name, const core::device& target);
  /// A copy within the host's memory.
  [[gnu::cold]] void copies(core::storage& contents, std::size_t bytes, const char* from,
                            const char* to, const char* why);

private:
  [[gnu::cold]] void finish();

  entry* entry_ = nullptr;
  int exceptions_ = 0; ///< In flight at its start.
};

} // namespace refsycl::trace
